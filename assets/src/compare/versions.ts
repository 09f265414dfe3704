// Finds the releases for versions that a link or a stack names, and that the archive may lack.

import { byText } from "../text";
import type { Index, ListedRelease } from "./data";

const form = /^v?(\d+(?:\.\d+)*)([-_.a-z][-_.a-z\d]*)?(?:\+[-_.a-z\d]+)?$/;
const phases: Record<string, string> = { a: "alpha", b: "beta", c: "rc" };

interface Version {
  numbers: number[];
  /** Below 0 for a prerelease, above it for a post-release. */
  stage: number;
  rest: string[];
}

function parse(text: string): Version | undefined {
  const [, numbers, suffix = ""] = form.exec(text.toLowerCase()) ?? [];
  if (!numbers) return undefined;
  const rest = (suffix.match(/\d+|[a-z]+/g) ?? []).map((part) => (Object.hasOwn(phases, part) && phases[part]) || part);
  let stage = rest.length > 0 ? -1 : 0;
  if (suffix.startsWith(".dev")) stage = -2;
  if (suffix.startsWith(".post")) stage = 1;
  return { numbers: numbers.split(".").map(Number), stage, rest };
}

export function isVersion(text: string): boolean {
  return parse(text) !== undefined;
}

/** Orders versions of semver and PEP 440 as package version does, so that 3.84.0-alpha.7 equals 3.84.0a7. */
export function byVersion(first: string, second: string): number {
  const [a, b] = [parse(first), parse(second)];
  if (!a || !b) return byText(first, second);
  for (let i = 0; i < Math.max(a.numbers.length, b.numbers.length); i++) {
    const difference = (a.numbers[i] ?? 0) - (b.numbers[i] ?? 0);
    if (difference !== 0) return difference;
  }
  return a.stage - b.stage || a.rest.join(".").localeCompare(b.rest.join("."), "en", { numeric: true });
}

/** Returns the index of the release that a version names, or -1. */
export function find({ releases, latest }: Index, version: string): number {
  if (version.toLowerCase() === "latest") return latest;
  // Builds of one version are equal in order, so the spelling goes first.
  const spelt = releases.findIndex((release) => release.version === version.replace(/^v/, ""));
  return spelt >= 0 ? spelt : releases.findIndex((release) => byVersion(release.version, version) === 0);
}

/** Returns the release at or before a version, so that a comparison from it misses nothing; or else the earliest. */
export function atOrBefore(index: Index, version: string): ListedRelease | undefined {
  const { releases } = index;
  return releases[find(index, version)] ?? releases.findLast((r) => byVersion(r.version, version) < 0) ?? releases[0];
}

/** Returns the release at or after a version; or else the highest. */
export function atOrAfter(index: Index, version: string): ListedRelease | undefined {
  const { releases } = index;
  return releases[find(index, version)] ?? releases.find((r) => byVersion(r.version, version) > 0) ?? releases.at(-1);
}
