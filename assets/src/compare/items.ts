// Shows a row or a note as elements, as templates/cards.html does for a release.

import { element } from "../dom";
import { type Item, topicNamed } from "./cards";
import type { Index, Sentence } from "./data";
import { type Citation, quotation } from "./notes";
import type { Report } from "./report";
import type { Row } from "./rows";
import { describe, when } from "./sentences";

/** Beyond this many, a row names the first and last releases behind it. */
const releasesNamed = 5;

/** Makes a fold's content only when it is opened: across a major version there are tens of thousands of docs changes. */
export function lazily(details: HTMLElement, content: () => HTMLElement[]): HTMLElement {
  details.addEventListener("toggle", () => details.append(...content()), { once: true });
  return details;
}

export function fold(summary: string, content: () => HTMLElement[], className = "fold"): HTMLElement {
  return lazily(element("details", { class: className }, element("summary", {}, summary)), content);
}

export function itemElement(report: Report, { topic, row, notes }: Item): HTMLElement {
  const cited = notes.map((note) => noteElement(report.pair.index, note));
  if (!row) return cited[0] as HTMLElement;
  const { tone, label } = topicNamed(report.pair.index.wording, topic);
  const { path, sides, doubt, lead = "", quote } = row;
  const what = element("div", { class: "what" }, element("span", { class: "count" }, label), " ");
  if (path.wire) {
    what.append(element("code", { class: "path" }, path.local), " ");
    if (path.local !== path.wire) what.append(element("code", { class: "wire" }, path.wire), " ");
    if (sides) what.append(element("span", { class: "sides" }, sides), " ");
  }
  what.append(...describe(report.pair, row).flatMap(sentenceNodes));
  if (doubt)
    what.append(" ", element("span", { class: "faint" }, `(${report.pair.index.wording.stack.doubts[doubt]})`));
  const item = element("li", { class: `change ${tone}`, "data-topic": topic, ...factsOf(row) }, what);
  if (row.otherEntities.length === 0) item.append(links(report, row));
  const detail = element("div", { class: "detail" });
  if (quote) detail.append(element("p", {}, lead, element(lead ? "q" : "span", {}, ...quoteNodes(quote))));
  if (row.otherPaths.length > 0) {
    const entry = (other: Row) => element("code", {}, other.path.local);
    detail.append(fold("The other paths", () => [folded(report, row.otherPaths, entry)]));
  }
  if (row.otherEntities.length > 0) {
    const entry = (other: Row) => element("a", { href: other.subject.href }, other.name);
    detail.append(fold("Which", () => [folded(report, [row, ...row.otherEntities], entry)]));
  }
  if (detail.hasChildNodes()) item.append(detail);
  if (cited.length > 0) item.append(element("ul", {}, ...cited));
  return item;
}

function folded(report: Report, rows: Row[], entry: (row: Row) => HTMLElement): HTMLElement {
  const items = rows.map((row) => element("li", factsOf(row), entry(row), " ", links(report, row)));
  return element("ul", { class: "names" }, ...items);
}

/** Returns attributes that hold a row's fields, under the names that they have in `annals diff --format json`. */
function factsOf(row: Row): Record<string, string> {
  const { sides, kind, severity, before, after, when, doubt } = row;
  const place = { token: row.subject.token, sides, path: row.path.wire };
  const facts = { ...place, kind, severity, before, after, when, doubt, verdict: row.outcome };
  return Object.fromEntries(Object.entries(facts).flatMap(([name, value]) => (value ? [[`data-${name}`, value]] : [])));
}

function links(report: Report, row: Row): HTMLElement {
  const made: (HTMLElement | string)[] = report
    .behind(row)
    .map((release) =>
      element("a", { href: `${release.href}#${encodeURI(row.subject.token)}` }, when(report.pair.index, release)),
    );
  if (made.length > releasesNamed) made.splice(2, made.length - 4, `and ${made.length - 4} more`);
  return element("div", { class: "links" }, ...made);
}

/** A package's message is Markdown, of which the page heeds the code spans. */
function quoteNodes(quote: string): (HTMLElement | string)[] {
  return sentenceNodes(quote.split(/`([^`]+)`/));
}

export function sentenceNodes(sentence: Sentence): (HTMLElement | string)[] {
  return sentence.map((part, i) => (i % 2 === 0 ? part : element("code", {}, part)));
}

function noteElement(index: Index, note: Citation): HTMLElement {
  const { wording } = index;
  const { title, author, source, href, release, anchor, gist, revertedBy } = note;
  const { id, tone, label } = topicNamed(wording, note.topic);
  const labels = [element("span", { class: "count" }, label), " "];
  if (revertedBy) labels.push(element("span", { class: "tag" }, wording.notes.reverted + revertedBy), " ");
  const inRelease = (release.skips ? "" : "in ") + when(index, release);
  const whole = [
    element("div", { class: "said" }, title && element("strong", {}, title), " ", quotation(note)),
    " ",
    element(
      "div",
      { class: "source" },
      element("span", {}, `${author}, `, href ? element("a", { href }, source) : source),
      " ",
      element("a", { href: `${release.href}#${anchor}` }, inRelease),
    ),
  ];
  const item = element("li", { class: `citation ${tone}`, "data-topic": id });
  if (!gist) {
    item.append(...labels, ...whole);
    return item;
  }
  const summary = element("summary", {}, ...labels, element("span", { class: "gist" }, ...sentenceNodes(gist)));
  item.append(element("details", {}, summary, ...whole));
  return item;
}
