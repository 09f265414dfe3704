// Puts together the sentences that depend on the pair of releases, from the words that package phrase gives.

import { count, list } from "../text";
import { type Counts, inWords } from "./cards";
import type { Index, ListedRelease, Sentence, Wording } from "./data";
import { formerName } from "./net";
import type { Pair } from "./pair";
import type { Row } from "./rows";

/** Returns what a row says, as sentences to be written one after the other. */
export function describe(pair: Pair, row: Row): Sentence[] {
  const { wording } = pair.index;
  const formerNames = row.onlyFrom.map((rename) => formerName(pair, rename));
  const paths = row.alsoAt.map(({ local }) => local);
  const parts = [row.text, names(wording.comingFrom, formerNames, wording), names(wording.alsoAt, paths, wording)];
  if (row.replacement) parts.push(row.replacement.text);
  if (row.otherPaths.length > 0) parts.push([wording.likewiseAt + count(row.otherPaths.length, wording.otherPath)]);
  if (row.otherEntities.length > 0) parts.push([`; on ${reach([row, ...row.otherEntities])}`]);
  return parts;
}

/** Lists names as code after an opening: "a, b and c", or "a, b, c and others". */
function names(opening: string, all: string[], { namesListed, andOthers }: Wording): Sentence {
  const before = (i: number) => (i === all.length - 1 ? " and " : ", ");
  const listed = all.slice(0, namesListed).flatMap((name, i) => [i === 0 ? opening : before(i), name]);
  return all.length > namesListed ? [...listed, andOthers] : listed;
}

export function reach(rows: Row[]): string {
  const counts = ["resource", "function"].flatMap((kind) => {
    const size = rows.filter(({ subject }) => subject.kind === kind).length;
    return size > 0 ? [count(size, kind)] : [];
  });
  return list(counts);
}

/** Sums up a comparison, as phrase.Headline does. It never says "safe": an SDK does not show changes of behaviour. */
export function verdict(counts: Counts, rows: Row[], wording: Wording): string {
  const found = wording.severities
    .map((words) => ({ ...words, size: rows.filter(({ severity }) => severity === words.severity).length }))
    .filter(({ size }) => size > 0);
  const urgent = inWords(counts.filter(([topic]) => topic.urgent));
  if (urgent) return urgent + (found[0]?.severity === "breaking" ? "." : wording.noBreaks);
  return `${found[0] ? found[0].opening + list(found.map(({ size, noun }) => count(size, noun))) : wording.noChanges}.`;
}

export function stackVerdict(counts: Counts, { stack }: Wording): string {
  const urgent = inWords(counts.filter(([topic]) => topic.urgent));
  return urgent ? `${stack.opening}${urgent}.` : stack.unaffected;
}

/** Says when a release did something: its version or, where the archive skips releases before it, the two around. */
export function when({ releases }: Index, { version, base, skips }: ListedRelease): string {
  return skips ? `between ${releases[base]?.version} and ${version}` : version;
}

/** Opens a verdict with the two versions and whom it is for. */
export function headline(text: string, from: ListedRelease, to: ListedRelease, scope: string): string {
  return `From ${from.version} to ${to.version}${scope} ${text.charAt(0).toLowerCase()}${text.slice(1)}`;
}

/** Adds to a verdict how far it can be trusted. */
export function withCoverage(text: string, from: ListedRelease, to: ListedRelease, wording: Wording): string {
  const coverages = [from.coverage, to.coverage];
  if (coverages.includes("none")) return `${wording.noAPI}.`;
  const older = [from, to].filter(({ olderReader }) => olderReader).map(({ version }) => version);
  return (
    text +
    (coverages.includes("partial") ? wording.caveat : "") +
    (older.length > 0 ? wording.olderReader[0] + list(older) + wording.olderReader[1] : "")
  );
}
