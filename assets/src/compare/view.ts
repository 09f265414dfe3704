// Shows a comparison as elements, or writes it as Markdown.

import { element } from "../dom";
import type { Release } from "./data";
import type { Row, Section } from "./rows";

/** Returns the releases that made a row's change. */
export type Behind = (row: Row) => Release[];

/** Beyond this many, a row names the first and last releases behind it. */
const releasesNamed = 5;

export function sectionElement(section: Section, behind: Behind): HTMLElement {
  const { severity, title, size } = section;
  const badge = element("span", { class: `count ${severity}` }, size.toLocaleString("en"));
  const made = element("section", { class: `severity ${severity}` }, element("h2", {}, `${title} `, badge));
  const fill = (parent: HTMLElement) => {
    for (const { subject, rows } of section.groups) {
      const heading = element("h3", {}, element("a", { href: subject.href }, subject.name));
      if (subject.kind === "function") heading.append(" ", element("span", { class: "tag" }, "function"));
      const items = element("ul");
      for (const row of rows) items.append(rowElement(row, behind(row)));
      parent.append(element("div", { class: "group", "data-token": subject.token }, heading, items));
    }
  };
  if (severity === "docs") {
    // Across a major version there are tens of thousands, so they are made only when asked for.
    const fold = element("details", { class: "fold" }, element("summary", {}, "Show the docs changes"));
    fold.addEventListener("toggle", () => fill(fold), { once: true });
    made.append(fold);
  } else {
    fill(made);
  }
  return made;
}

function rowElement(row: Row, releases: Release[]): HTMLElement {
  const { path, sides, kind, severity, before = "", after = "" } = row;
  const what = element("div", { class: "what" });
  if (path) {
    what.append(element("code", { class: "path" }, row.track.local ?? path), " ");
    if (row.track.local) what.append(element("code", { class: "wire" }, path), " ");
    what.append(element("span", { class: "sides" }, sides), " ");
  }
  what.append(...row.text.map((part, i) => (i % 2 === 0 ? part : element("code", {}, part))));
  const links: (HTMLElement | string)[] = releases.map(({ href, version }) =>
    element("a", { href: `${href}#${encodeURI(row.subject.token)}` }, version),
  );
  if (links.length > releasesNamed) links.splice(2, links.length - 4, `and ${links.length - 4} more`);
  const item = element("li", { class: `change ${severity}` }, what, element("div", { class: "links" }, ...links));
  Object.assign(item.dataset, { sides, path, kind, severity, before, after });
  if (kind === "deprecated" && after) item.append(element("div", { class: "detail" }, after));
  return item;
}

function code(text: string): string {
  const line = text.replace(/\s+/g, " ");
  let fence = "`";
  while (line.includes(fence)) fence += "`";
  return fence.length > 1 ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** Docs changes are counted, not listed: their words are on the release pages. */
export function markdown(provider: string, verdict: string, sections: Section[], behind: Behind): string {
  const lines = [`## ${provider}`, "", verdict];
  for (const { severity, title, size, groups } of sections) {
    if (severity === "docs") continue;
    lines.push("", `### ${title} (${size})`, "");
    for (const { subject, rows } of groups) {
      lines.push(`- ${code(subject.token)}`);
      for (const row of rows) {
        const place = row.path ? `${row.sides} ${code(row.path)}: ` : "";
        const sentence = row.text.map((part, i) => (i % 2 === 0 ? part : code(part))).join("");
        const versions = behind(row).map(({ version }) => version);
        lines.push(`  - ${place}${sentence}${versions.length > 0 ? ` (${versions.join(", ")})` : ""}`);
      }
    }
  }
  return `${lines.join("\n")}\n`;
}
