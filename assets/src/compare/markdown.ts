// Writes a report as Markdown that fits a GitHub comment. What came from a package stays text.

import { list } from "../text";
import { type Arrangement, type Card, countItems, type Item, inWords, itemsOf, topicNamed } from "./cards";
import type { Index, Sentence, Topic } from "./data";
import { type Citation, quotation } from "./notes";
import type { Report } from "./report";
import type { Row } from "./rows";
import { describe, when } from "./sentences";

/** A comment takes 65,536 characters. The rest is for the closing lines. */
const room = 60_000;
/** So that one row, or the warnings, cannot use up the comment. */
const [entitiesShown, warningsShown, longestLine] = [60, 20, 3000];

/** Which topics to list, by how much room there is. The words of docs changes and chores are on the release pages. */
const selections: ((topic: Topic) => boolean | undefined)[] = [
  ({ open, tone }) => open || tone === "addition",
  ({ open }) => open,
  ({ urgent }) => urgent,
  ({ tone }) => tone === "breaking",
];

/** address is that of the comparison, or empty where others could not open it. */
export function markdown(report: Report, address: string): string {
  const { provider, wording } = report.pair.index;
  const { verdict, aboutNotes, caveat, warnings, requirements } = report;
  const lines = [`## ${provider}`, "", prose([verdict, aboutNotes, caveat].filter(Boolean).join(" "))];
  if (warnings.length > 0) {
    const shown = warnings.slice(0, warningsShown).map((w) => `> - ${w.release.version}: ${prose(w.message)}`);
    const more = warnings.length > warningsShown ? [`> - And ${warnings.length - warningsShown} more.`] : [];
    lines.push("", "> [!WARNING]", ...shown, ...more);
  }
  if (requirements.length > 0) {
    lines.push("", `### ${wording.requirements}`, "", ...requirements.map((change) => `- ${sentence(change)}`));
  }
  let text = "";
  let written: Item[] = [];
  for (const wanted of selections) {
    const arranged = report.only((id) => Boolean(wanted(topicNamed(wording, id))));
    const cards = cardsOf(arranged);
    [text, written] = fill(report, lines.join("\n"), cards);
    if (written.length === itemsOf(cards).length) break;
  }
  return `${text}\n${closing(report, written, address)}`;
}

function cardsOf({ provider, cards, quiet }: Arrangement): Card[] {
  return [provider, ...cards, ...quiet];
}

/** Adds items to a text until one does not fit, and returns those that did. */
function fill(report: Report, opening: string, cards: Card[]): [string, Item[]] {
  let text = opening;
  const written: Item[] = [];
  for (const card of cards) {
    let title = `\n\n### ${heading(report.pair.index, card)}\n`;
    for (const item of itemsOf([card])) {
      const more = `${title}\n${itemLines(report, item).join("\n")}`;
      if (text.length + more.length > room) return [text, written];
      [text, title] = [text + more, ""];
      written.push(item);
    }
  }
  return [text, written];
}

function closing({ pair, counts }: Report, written: Item[], address: string): string {
  const sizes = new Map(countItems(pair.index.wording, written));
  const rest = counts.map(([topic, size]): [Topic, number] => [topic, size - (sizes.get(topic) ?? 0)]);
  const unlisted = inWords(rest.filter(([, size]) => size > 0));
  const link = address && address.length < 4000 && `[The whole comparison](<${address}>).`;
  const line = [unlisted && `**Not listed here:** ${unlisted}.`, link].filter(Boolean).join(" ");
  return line && `\n${line}\n`;
}

/** A resource has its token too, since previews and stacks call it by that. */
function heading({ wording }: Index, { name, subject, service }: Card): string {
  if (service) return `${code(name)}, ${wording.titles.service}`;
  if (!subject || subject.kind === "provider") return name;
  return subject.kind === "resource" ? `${code(name)} (${code(subject.token)})` : code(name);
}

function itemLines(report: Report, { topic, row, notes }: Item): string[] {
  const { index } = report.pair;
  const cited = notes.map((note) => `${row ? "  " : ""}- ${noteLine(index, note)}`);
  return row ? [...rowLines(report, row, topicNamed(index.wording, topic).label), ...cited] : cited;
}

function rowLines(report: Report, row: Row, label: string): string[] {
  let text = describe(report.pair, row).map(sentence).join("");
  if (row.doubt) text += ` (${report.pair.index.wording.stack.doubts[row.doubt]})`;
  if (row.path.wire) text = `${`${row.sides} ${code(row.path.local)}`.trim()}: ${text}`;
  text = `- **${label}** ${text}`;
  const quote = prose(row.quote?.slice(0, longestLine) ?? "");
  if (quote) text += ` — ${row.lead ? `${row.lead}“${quote}”` : quote}`;
  if (row.otherEntities.length > 0) {
    const all = [row, ...row.otherEntities];
    const more = all.length > entitiesShown ? [`${(all.length - entitiesShown).toLocaleString("en")} more`] : [];
    const names = list([...all.slice(0, entitiesShown).map(({ name }) => code(name)), ...more]);
    return [text, "  <details><summary>Which</summary>", "", `  ${names}`, "", "  </details>"];
  }
  const versions = report.behind(row).map((release) => when(report.pair.index, release));
  return [`${text}${versions.length > 0 ? ` (${versions.join(", ")})` : ""}`];
}

/** A note keeps its words and its code. Its own Markdown is not trusted, so it is written anew from its elements. */
function noteLine(index: Index, note: Citation): string {
  const { title, author, source, href, release, gist } = note;
  const file = href ? `[${prose(source)}](<${href}>)` : prose(source);
  const words = gist
    ? gist.map((part, i) => (i % 2 === 0 ? escaped(part || " ") : code(part))).join("")
    : `${title ? `${prose(title)}: ` : ""}${inline(quotation(note))}`;
  const { label } = topicNamed(index.wording, note.topic);
  return `**${label}** “${oneLine(words)}” (${when(index, release)}; ${prose(author)}, ${file})`;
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
