// Makes rows of changes, and folds those that say the same, as package phrase does for a release.

import { byText } from "../text";
import type { Wording } from "./data";
import { graver, type Judged } from "./impact";
import { type Pair, valueAt } from "./pair";

export interface Row extends Judged {
  /** Its side, or both where the change is the same on each. */
  sides: string;
  /** The rows that are folded into this one. */
  otherPaths: Row[];
  otherEntities: Row[];
}

/** Joins the changes that are the same on both sides. An output with a graver verdict on a stack stays apart. */
export function rowsOf(changes: Judged[], { bothSides, sides, entityOrder }: Wording): Row[] {
  const rows: Row[] = [];
  const inputs = new Map<string, Row>();
  for (const change of changes) {
    const { subject, path, kind, severity, before, after, side } = change;
    const key = JSON.stringify([subject.token, path.wire, kind, severity, before, after]);
    const input = inputs.get(key);
    if (input && side === "output" && !graver(change.outcome, input.outcome)) {
      input.sides = sides[bothSides] ?? bothSides;
      continue;
    }
    const row = { ...change, sides: sides[side] ?? side, otherPaths: [], otherEntities: [] };
    if (side === "input") inputs.set(key, row);
    rows.push(row);
  }
  const rank = (row: Row) => entityOrder[row.subject.kind] ?? 0;
  return rows.sort(
    (a, b) => rank(a) - rank(b) || byText(a.subject.token, b.subject.token) || byText(a.path.wire, b.path.wire),
  );
}

/** Returns the ID of a row's topic. */
export function topicOf(row: Row): string {
  return row.section ?? row.severity;
}

export function topicForStack(row: Row): string {
  if (row.doubt) return "unsure";
  return row.onValues ? "values" : (row.outcome ?? "unaffected");
}

/** Takes out the rows that tell of one change to many entities, and returns one for each such change. */
export function foldEntities(pair: Pair, rows: Row[], except: Set<string>): { shared: Row[]; own: Row[] } {
  const placeOf = (row: Row) => (except.has(row.subject.token) ? "" : sharedPath(row));
  const lists = gather(rows, pair.index.wording.leastFolded, placeOf);
  return {
    shared: lists.flatMap(([row, ...otherEntities]) => (otherEntities.length > 0 ? { ...row, otherEntities } : [])),
    own: lists.flatMap((list) => (list.length === 1 ? list : [])),
  };
}

/** Returns the path by which a row may be folded with those of other entities, unless it says something of its own. */
function sharedPath({ subject, path, alsoAt, onlyFrom }: Row): string {
  const general = alsoAt.length + onlyFrom.length === 0 && !["provider", "export"].includes(subject.kind);
  return general ? path.wire : "";
}

/** Joins the rows that tell of one declaration at many paths, under the one with the shortest. */
export function foldPaths(pair: Pair, rows: Row[]): Row[] {
  const declared = ({ subject, side, place, kind }: Row) =>
    place && subject.kind !== "export"
      ? `${side} ${valueAt(place.type.owners, kind === "removed" ? pair.from : pair.to)} ${place.property.name}`
      : "";
  const depth = (row: Row) => row.path.wire.split(".").length;
  return gather(rows, pair.index.wording.leastFolded, declared).map((same) => {
    const [row, ...otherPaths] = same.sort((a, b) => depth(a) - depth(b));
    return { ...row, otherPaths };
  });
}

/**
 * Returns the rows in their order, each in a list of its own; but where enough have one place and show the same, they
 * are one list. Docs changes are never known to be the same, since the page lacks their words.
 */
function gather(rows: Row[], least: number, placeOf: (row: Row) => string): [Row, ...Row[]][] {
  const lists = new Map<string, [Row, ...Row[]]>();
  const listOf = rows.map((row): [Row, ...Row[]] => {
    const place = row.severity !== "docs" && placeOf(row);
    if (!place) return [row];
    const { sides, before, after, severity, text, quote, replacement, doubt } = row;
    const key = JSON.stringify([place, sides, before, after, severity, text, quote, replacement?.name, doubt]);
    const same = lists.get(key);
    same?.push(row);
    const list = same ?? [row];
    lists.set(key, list);
    return list;
  });
  return rows.flatMap((row, i): [Row, ...Row[]][] => {
    const list = listOf[i] ?? [row];
    if (list.length < least) return [[row]];
    return list[0] === row ? [list] : [];
  });
}
