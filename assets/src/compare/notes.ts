// The notes of the releases between two.

import { among } from "../mine";
import { splitToken } from "../names";
import { fold, list } from "../text";
import { topicNamed } from "./cards";
import type { ListedRelease, Note } from "./data";
import type { Pair } from "./pair";

export interface Citation extends Note {
  release: ListedRelease;
}

/** Returns the releases whose notes speak of a pair, lowest first. */
export function releasesOf(pair: Pair): ListedRelease[] {
  return pair.steps().flatMap(({ index, from, to }) => index.releases[Math.max(from, to)] ?? []);
}

/** Returns those of some notes that speak of a pair, each once, in the order of their releases. */
export function cite(pair: Pair, notes: Note[]): Citation[] {
  const byRelease = new Map(releasesOf(pair).map(({ version }) => [version, new Map<number, Note>()]));
  for (const note of notes) byRelease.get(note.version)?.set(note.order, note);
  // A note is taken back only if the release that does so is among those compared.
  const asOfPair = (note: Note) =>
    byRelease.has(note.revertedBy ?? "") ? { ...note, topic: "other-notes" } : { ...note, revertedBy: undefined };
  return releasesOf(pair).flatMap((release) =>
    [...(byRelease.get(release.version)?.values() ?? [])]
      .sort((a, b) => a.order - b.order)
      .map((note) => ({ ...asOfPair(note), release })),
  );
}

/** Returns the notes on some tokens or their services, with those for everybody; or all, if there are no tokens. */
export function notesOn({ index }: Pair, notes: Citation[], mine: string[]): Citation[] {
  if (mine.length === 0) return notes;
  // In Terraform, a resource's service follows the provider's prefix.
  const isOf = (service: string, [, module, name]: string[]) =>
    index.terraform ? fold(name?.replace(/^.*?_/, "") ?? "").startsWith(service) : module === service;
  return notes.flatMap((note) => {
    const named = note.named?.filter(({ token }) => among(mine, token));
    if (named) return named.length > 0 ? { ...note, named } : [];
    const concerns = !note.service || mine.some((token) => isOf(note.service ?? "", splitToken(token)));
    return concerns && topicNamed(index.wording, note.topic).open ? note : [];
  });
}

/** Returns the sentences that say which notes these are, and which may be missing. */
export function aboutNotes(pair: Pair, old: ListedRelease, cur: ListedRelease, notes: Citation[]): string[] {
  const { upstream, samePin, incomplete, undone } = pair.index.wording.notes;
  const lacking = releasesOf(pair).flatMap(({ lacksNotes, version }) => (lacksNotes ? version : []));
  const sentences = [];
  if (old.pin && cur.pin) {
    sentences.push(`${upstream}${old.pin}${old.pin === cur.pin ? samePin : ` → ${cur.pin}`}.`);
  }
  if (lacking.length > 0) sentences.push(`${incomplete}${list(lacking)}.`);
  if (pair.from > pair.to && notes.length > 0) sentences.push(undone);
  return sentences;
}

/** Returns a note's text as elements. Go has made its HTML safe, as it does for a release's page. */
export function quotation(note: Note): HTMLElement {
  const made = document.createElement("blockquote");
  made.innerHTML = note.html;
  return made;
}
