// Writes a report as Markdown, in the form of `annals diff --format markdown`. What came from a package stays text.

import { list } from "../text";
import type { Entity, Index, Sentence } from "./data";
import { type Citation, type NoteSection, quotation } from "./notes";
import { inOrder, type Report } from "./report";
import type { Row } from "./rows";
import { describe, when } from "./sentences";

/** Docs changes and chores are not listed: their words are on the release pages. */
export function markdown(report: Report): string {
  const { provider, wording } = report.pair.index;
  const summary = [report.verdict, report.aboutNotes, report.rest?.summary, report.caveat].filter(Boolean).join(" ");
  const lines = [`## ${provider}`, "", prose(summary)];
  for (const section of inOrder(report)) {
    if ("tone" in section) {
      if (!section.folded) lines.push(...noteSectionLines(report.pair.index, section));
      continue;
    }
    const { id, severity, title, size, groups } = section;
    if (id === "docs") continue;
    lines.push("", `### ${title} (${size.toLocaleString("en")})`, "");
    for (const group of groups) {
      if (group.divider) lines.push("", `**${group.divider}:**`, "");
      lines.push(`- ${heading(group)}`);
      for (const row of group.rows) lines.push(...rowLines(report, row, !severity));
    }
  }
  if (report.requirements.length > 0) {
    lines.push("", `### ${wording.requirements}`, "", ...report.requirements.map((change) => `- ${sentence(change)}`));
  }
  return `${lines.join("\n")}\n`;
}

/** A resource has its token too, since previews and stacks call it by that. */
function heading({ name, subject }: { name: string; subject?: Entity }): string {
  if (!subject) return name;
  return subject.kind === "resource" ? `${code(name)} (${code(subject.token)})` : code(name);
}

function rowLines(report: Report, row: Row, tagged: boolean): string[] {
  let text = describe(report.pair, row).map(sentence).join("");
  if (row.doubt) text += ` (${report.pair.index.wording.stack.doubts[row.doubt]})`;
  if (row.path.wire) text = `${`${row.sides} ${code(row.path.local)}`.trim()}: ${text}`;
  if (tagged) text = `**${row.severity}** ${text}`;
  if (row.quote) text += ` — ${row.lead ? `${row.lead}“${prose(row.quote)}”` : prose(row.quote)}`;
  if (row.otherEntities.length > 0) {
    const names = list([row, ...row.otherEntities].map(({ name }) => code(name)));
    return [`  - ${text}`, "    <details><summary>Which</summary>", "", `    ${names}`, "", "    </details>"];
  }
  const versions = report.behind(row).map((release) => when(report.pair.index, release));
  return [`  - ${text}${versions.length > 0 ? ` (${versions.join(", ")})` : ""}`];
}

function noteSectionLines(index: Index, { title, size, groups }: NoteSection): string[] {
  const lines = ["", `### ${title} (${size.toLocaleString("en")})`, ""];
  for (const { subjects, notes } of groups) {
    const names = subjects.map((subject) => heading({ name: subject.names[0], subject }));
    lines.push(`- ${list(names) || index.wording.notes.general}`, ...notes.map((note) => noteLine(index, note)));
  }
  return lines;
}

/** A note keeps its words and its code. Its own Markdown is not trusted, so it is written anew from its elements. */
function noteLine(index: Index, note: Citation): string {
  const { title, author, source, href, release } = note;
  const file = href ? `[${prose(source)}](<${href}>)` : prose(source);
  const words = `${title ? `${prose(title)}: ` : ""}${oneLine(inline(quotation(note)))}`;
  return `  - “${words}” (${when(index, release)}; ${prose(author)}, ${file})`;
}

function inline(parent: Node): string {
  let written = "";
  let text = "";
  // Neighbouring texts are escaped as one, or a mention or an address could be put together from them.
  const visit = (node: Node) => {
    if (node.nodeName === "CODE") {
      // Two spans with nothing between them would run their fences together.
      written += escaped(text || " ") + code(node.textContent ?? "");
      text = "";
    } else if (node instanceof Text) {
      text += node.data;
    } else {
      node.childNodes.forEach(visit);
    }
  };
  visit(parent);
  return written + escaped(text);
}

function sentence(parts: Sentence): string {
  return parts.map((part, i) => (i % 2 === 0 ? part : code(part))).join("");
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function code(text: string): string {
  const line = oneLine(text);
  let fence = "`";
  while (line.includes(fence)) fence += "`";
  return fence.length > 1 || line === "" ? `${fence} ${line} ${fence}` : fence + line + fence;
}

function prose(text: string): string {
  return escaped(oneLine(text));
}

/** GitHub finds mentions, issue numbers and bare links in spite of escapes. A word joiner stops it, and is not seen. */
function escaped(text: string): string {
  return text.replace(/[\\`*_[\]<>&|~$!]/g, "\\$&").replace(/@|#|:(?=\/\/)|www(?=\.)|[Gg][Hh]-/g, "$&&NoBreak;");
}
