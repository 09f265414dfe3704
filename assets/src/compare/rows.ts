// Arranges changes for reading, as package phrase does for a release.

import { count, list } from "../text";
import type { Release, Severity, Subject } from "./data";
import type { Change } from "./net";

export interface Row extends Change {
  /** "input/output" where the change is the same on both. */
  sides: string;
}

export interface Section {
  severity: Severity;
  title: string;
  noun: string;
  size: number;
  groups: { subject: Subject; rows: Row[] }[];
}

const headings: [Severity, string, string][] = [
  ["breaking", "Breaking changes", "breaking change"],
  ["notice", "Notices", "notice"],
  ["addition", "Additions", "addition"],
  ["docs", "Docs changes", "docs change"],
];

function joinSides(changes: Change[]): Row[] {
  const rows = new Map<string, Row>();
  for (const change of changes) {
    const key = JSON.stringify([change.subject.token, change.path, change.kind, change.before, change.after]);
    rows.set(
      key,
      rows.has(key) ? { ...(rows.get(key) as Row), sides: "input/output" } : { ...change, sides: change.side },
    );
  }
  return [...rows.values()];
}

export function arrange(changes: Change[]): Section[] {
  return headings.flatMap(([severity, title, noun]) => {
    const rows = joinSides(changes.filter((change) => change.severity === severity));
    const groups: Section["groups"] = [];
    for (const row of rows) {
      if (groups.at(-1)?.subject.token !== row.subject.token) groups.push({ subject: row.subject, rows: [] });
      groups.at(-1)?.rows.push(row);
    }
    return rows.length > 0 ? [{ severity, title, noun, size: rows.length, groups }] : [];
  });
}

/** Sums up a comparison. It never says "safe": an SDK does not show changes of behaviour. */
export function verdict(sections: Section[], from: Release, to: Release, mine: number): string {
  const coverages = [from.coverage, to.coverage];
  if (coverages.includes("none")) return "No provider API was found to compare.";
  const counts = list(sections.map(({ size, noun }) => count(size, noun)));
  const gravest = sections[0]?.severity;
  let text = counts;
  if (!gravest) text = "no API or docs changes found";
  else if (gravest === "docs") text = `no API changes found; ${counts}`;
  else if (gravest !== "breaking") text = `no breaking API changes found; ${counts}`;
  const scope = mine > 0 ? `, for your ${count(mine, "resource")}` : "";
  const caveat = coverages.includes("partial") ? " Part of the API could not be read, so there may be more." : "";
  return `From ${from.version} to ${to.version}${scope}: ${text}.${caveat}`;
}
