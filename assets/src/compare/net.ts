// The net change between two releases.

import { among } from "../mine";
import { byText } from "../text";
import type { ListedRelease, Property, Replacement, Side, Subject, Track, Type, Verdict } from "./data";
import { docsChanged, itemAt, type Pair } from "./pair";
import { otherPaths, type Path, type Place, walk } from "./paths";

export interface Change extends Verdict {
  subject: Subject;
  track: Track;
  /** The entity's, in the package's language. */
  name: string;
  side: Side;
  path: Path;
  /** Missing for a change to the entity itself. */
  place?: Place;
  alsoAt: Path[];
  replacement?: Replacement;
  /** The renames that it holds for, where the entity replaces several and it does not hold for all. */
  onlyFrom: Subject[];
}

/** Returns a text that two changes share if they are one change, found by two ways. */
export function identity({ subject, side, path, kind, before = "", after = "", severity }: Change): string {
  return [subject.token, side, path.wire, kind, before, after, severity].join("\0");
}

/** Returns a text that a property has at each of its paths. */
export function declaration(pair: Pair, side: Side, type: Type, property: Property): string {
  return `${side} ${pair.key(type.owners)} ${property.name}`;
}

/** Returns the subjects that speak for a pair of releases: its renames, and each entity that is in none of them. */
export function subjectsOf(pair: Pair, subjects: Subject[]): Subject[] {
  const renames = new Map<string, Subject>();
  for (const s of subjects) {
    // The first to name a former token has it.
    if (s.from && !renames.has(s.from) && pair.verdicts(s, s.own).length > 0) renames.set(s.from, s);
  }
  const renamed = new Set([...renames.values()].flatMap((rename) => [rename.token, rename.from]));
  return [...subjects.filter((s) => !s.from && !renamed.has(s.token)), ...renames.values()];
}

/** Returns some tokens, with the other name of each that a pair's subjects show as renamed. */
export function withOtherNames(tokens: string[], subjects: Subject[]): string[] {
  const others = subjects.flatMap(({ token, from }) =>
    from && (tokens.includes(from) || tokens.includes(token)) ? [token, from] : [],
  );
  return [...tokens, ...others];
}

/** Returns the changes, in the order of a report. What holds for several former selves of an entity is told once. */
export function netChanges(pair: Pair, subjects: Subject[]): Change[] {
  const changes = new Map<string, Change>();
  const formerSelves = new Map<string, number>();
  for (const subject of subjects) {
    formerSelves.set(subject.token, (formerSelves.get(subject.token) ?? 0) + 1);
    for (const found of changesOf(pair, subject)) {
      const key = identity(found);
      const change = changes.get(key) ?? found;
      if (change.place && !change.onlyFrom.includes(subject)) change.onlyFrom.push(subject);
      changes.set(key, change);
    }
  }
  for (const change of changes.values()) {
    if (change.onlyFrom.length === formerSelves.get(change.subject.token)) change.onlyFrom = [];
  }
  return [...changes].sort(([a], [b]) => byText(a, b)).map(([, change]) => change);
}

/** Returns one subject's changes. The branches of a union may repeat one. */
export function changesOf(pair: Pair, subject: Subject): Change[] {
  const name = itemAt(subject.names, subject.named, pair.to) ?? formerName(pair, subject);
  const at = (track: Track, side: Side, place?: Place): Change[] =>
    pair.verdicts(subject, track).map((verdict) => ({
      ...verdict,
      subject,
      track,
      name,
      side,
      place,
      path: place ?? { wire: "", local: "" },
      alsoAt: place ? otherPaths(place, pair.index.otherPaths) : [],
      replacement: itemAt(subject.replacements, verdict.instead, pair.to),
      onlyFrom: [],
    }));
  const inside = (subject.types ?? [])
    .filter((type) => !type.owners)
    .flatMap((top) =>
      walk(pair, subject, top).flatMap((place) =>
        [place.property, ...(place.property.values ?? [])].flatMap((track) => at(track, top.side ?? "", place)),
      ),
    );
  return [...at(subject.own, ""), ...inside];
}

/** Returns an entity's name in the release that is compared from. */
export function formerName(pair: Pair, subject: Subject): string {
  return itemAt(subject.names, subject.named, pair.from) ?? subject.names[0];
}

/** Reports whether a change is to a chosen entity. An entity brings its methods and its new name. */
export function concerns(change: Change, tokens: string[], subjects: Subject[]): boolean {
  const { subject, place, onlyFrom } = change;
  if (among(tokens, subject.token)) return true;
  if (!subject.from) return false;
  const renames = place ? subjects.filter(({ token }) => token === subject.token) : [subject];
  return (onlyFrom.length > 0 ? onlyFrom : renames).some(({ from = "" }) => tokens.includes(from));
}

/** Returns the releases that made a change: those with a verdict like it, or else those in which its track moved. */
export function releasesBehind({ subject, track, kind }: Change, steps: Pair[]): ListedRelease[] {
  const runs = kind === docsChanged ? track.docs : track.states;
  const moved = steps.filter((step) => step.differs(runs));
  const made = moved.filter((step) => step.verdicts(subject, track).some((verdict) => verdict.kind === kind));
  return (made.length > 0 ? made : moved).flatMap(({ index, from, to }) => index.releases[Math.max(from, to)] ?? []);
}
