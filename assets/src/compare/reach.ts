// Says where a comparison falls short of what was asked, so that "no changes" is never read as more than it is.

import { list } from "../text";
import type { Index, ListedRelease, Subject } from "./data";
import { type Pair, valueAt } from "./pair";
import type { Use } from "./stack";
import { atOrAfter, atOrBefore, byVersion, find, isVersion } from "./versions";

/** Beyond this many, a sentence counts names. */
const namesListed = 5;

function some(names: string[]): string {
  const rest = names.length - namesListed;
  return list(rest > 1 ? [...names.slice(0, namesListed), `${rest} others`] : names);
}

export function entityOf(token: string, subjects: Subject[]): Subject | undefined {
  return subjects.find((subject) => subject.token === token && !subject.from);
}

/** Returns the tokens that neither release has. */
export function absentFrom(pair: Pair, tokens: string[], subjects: Subject[]): string[] {
  return tokens.filter((token) => pair.key(entityOf(token, subjects)?.named) === "0 0");
}

export function aboutAbsent(old: ListedRelease, cur: ListedRelease, absent: string[], subjects: Subject[]): string[] {
  const unknown = absent.filter((token) => !entityOf(token, subjects));
  const names = absent.flatMap((token) => entityOf(token, subjects)?.names[0] ?? []);
  const lack = old === cur ? `${old.version} lacks` : `Neither ${old.version} nor ${cur.version} has`;
  const sentences = [];
  if (names.length > 0) sentences.push(`${lack} ${some(names)}.`);
  if (unknown.length > 0) sentences.push(`No archived release has ${some(unknown)}.`);
  return sentences;
}

/** Returns sentences on how a stack differs from the release that is compared from. versions come lowest first. */
export function aboutStart(
  pair: Pair,
  old: ListedRelease,
  versions: string[],
  uses: Use[],
  subjects: Subject[],
): string[] {
  const sentences = [];
  const [lowest] = versions;
  if (lowest && pair.index.releases.every(({ version }) => byVersion(version, lowest) < 0)) {
    sentences.push(`Your stack runs ${lowest}, which is newer than any archived release.`);
  } else if (lowest && byVersion(lowest, old.version) !== 0) {
    const missed = byVersion(lowest, old.version) < 0 === pair.from <= pair.to;
    sentences.push(
      `Your stack runs ${lowest}, so this ${missed ? "leaves out" : "includes"} ${span(lowest, old.version)}.`,
    );
  }
  const later = [...new Set(uses.map(({ token }) => token))]
    .flatMap((token) => entityOf(token, subjects) ?? [])
    .filter(({ named }) => !valueAt(named, pair.from) && valueAt(named, pair.to))
    .map(({ names }) => names[0]);
  if (later.length > 0) sentences.push(`Not judged, since ${old.version} lacks them: its uses of ${some(later)}.`);
  return sentences;
}

function span(...versions: [string, string]): string {
  return `what changed between ${versions.sort(byVersion).join(" and ")}`;
}

/** What the page says of two versions of which the archive lacks one or both. */
export interface Offer {
  problem: string;
  nearest?: { from: string; to: string; difference: string };
}

/** Offers the narrowest pair of releases that spans two versions or, where none does, that covers most of them. */
export function offer(index: Index, written: [from: string, to: string]): Offer {
  const { releases } = index;
  if (releases.length === 0) return { problem: "No release is archived." };
  const missing = [...new Set(written.filter((version) => find(index, version) < 0))];
  const problem = `${list(missing)} ${missing.length > 1 ? "are" : "is"} not in this archive.`;
  const [from = "", to = ""] = written.map((version) => releases[find(index, version)]?.version ?? version);
  const upward = byVersion(from, to) <= 0;
  const [low, high] = upward ? [from, to] : [to, from];
  const [start = "", end = ""] = [atOrBefore(index, low)?.version, atOrAfter(index, high)?.version];
  if (!missing.every(isVersion) || start === end) {
    const reach = [...new Set([releases[0]?.version, releases.at(-1)?.version])].join(" to ");
    return { problem: `${problem} It has ${reach}; choose from those.` };
  }
  const differences = (order: number, ...ends: [string, string]) =>
    order === 0 ? [] : [`It ${order > 0 ? "leaves out" : "also includes"} ${span(...ends)}.`];
  const difference = [
    ...differences(byVersion(start, low), start, low),
    ...differences(byVersion(high, end), high, end),
  ].join(" ");
  return { problem, nearest: upward ? { from: start, to: end, difference } : { from: end, to: start, difference } };
}
