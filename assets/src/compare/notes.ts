// The notes of the releases between two, arranged as a release's page arranges its own.

import { among } from "../mine";
import { byText, list } from "../text";
import type { ListedRelease, Named, Note, NoteHeading, NoteWording } from "./data";
import type { Pair } from "./pair";

export interface Citation extends Note {
  release: ListedRelease;
}

/** The notes that name the same entities, or none. */
export interface NoteGroup {
  subjects: Named[];
  notes: Citation[];
}

export interface NoteSection extends NoteHeading {
  size: number;
  groups: NoteGroup[];
}

/** Returns the releases whose notes speak of a pair, lowest first. */
export function releasesOf(pair: Pair): ListedRelease[] {
  return pair.steps().flatMap(({ index, from, to }) => index.releases[Math.max(from, to)] ?? []);
}

/** Returns those of some notes that speak of a pair, each once, in the order of their releases. */
export function cite(pair: Pair, notes: Note[]): Citation[] {
  const byRelease = new Map(releasesOf(pair).map(({ version }) => [version, new Map<number, Note>()]));
  for (const note of notes) byRelease.get(note.version)?.set(note.order, note);
  return releasesOf(pair).flatMap((release) =>
    [...(byRelease.get(release.version)?.values() ?? [])]
      .sort((a, b) => a.order - b.order)
      .map((note) => ({ ...note, release })),
  );
}

/** Arranges the notes on some tokens, or all if there are none. */
export function noteSections(pair: Pair, notes: Citation[], mine: string[]): NoteSection[] {
  return pair.index.wording.notes.headings.flatMap((heading) => {
    const groups = new Map<string, NoteGroup>();
    let size = 0;
    for (const note of notes.filter((note) => note.heading === heading.id)) {
      const { named = [] } = note;
      const tokens = named.map(({ token }) => token);
      // An urgent note that names no resource may be about any.
      const forAll = mine.length === 0 || (heading.urgent && tokens.length === 0);
      if (!forAll && !tokens.some((token) => among(mine, token))) continue;
      const key = tokens.join("\0");
      const group = groups.get(key) ?? { subjects: named, notes: [] };
      group.notes.push(note);
      groups.set(key, group);
      size++;
    }
    const sorted = [...groups].sort(([a], [b]) => byText(a, b)).map(([, group]) => group);
    // A reader who chose resources looks for those first.
    if (mine.length > 0) sorted.sort((a, b) => Number(a.subjects.length === 0) - Number(b.subjects.length === 0));
    return size > 0 ? [{ ...heading, size, groups: sorted }] : [];
  });
}

/** Adds notes to a verdict on the API, as phrase.WithNotes does. */
export function withNotes(verdict: string, sections: NoteSection[], { toRead, tellOf }: NoteWording): string {
  const counts = (some: NoteSection[]) =>
    list(some.map(({ size, one, many }) => `${size.toLocaleString("en")} ${size === 1 ? one : many}`));
  const urgent = counts(sections.filter((section) => section.urgent));
  const others = counts(sections.filter((section) => !section.urgent && section.many));
  return (urgent && urgent + toRead) + verdict + (others && `${tellOf}${others}.`);
}

/** Returns the sentences that say which notes these are, and which may be missing. */
export function aboutNotes(pair: Pair, old: ListedRelease, cur: ListedRelease, sections: NoteSection[]): string[] {
  const { upstream, samePin, incomplete, undone } = pair.index.wording.notes;
  const lacking = releasesOf(pair).flatMap(({ lacksNotes, version }) => (lacksNotes ? version : []));
  const sentences = [];
  if (old.pin && cur.pin) {
    sentences.push(`${upstream}${old.pin}${old.pin === cur.pin ? samePin : ` → ${cur.pin}`}.`);
  }
  if (lacking.length > 0) sentences.push(`${incomplete}${list(lacking)}.`);
  if (pair.from > pair.to && sections.length > 0) sentences.push(undone);
  return sentences;
}

/** Returns a note's text as elements. Go has made its HTML safe, as it does for a release's page. */
export function quotation(note: Note): HTMLElement {
  const made = document.createElement("blockquote");
  made.innerHTML = note.html;
  return made;
}
