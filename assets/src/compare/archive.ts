// Loads as much of a provider's data as one comparison needs. Package tracks says how it is spread over scripts.

import { loadShard } from "../load";
import { among } from "../mine";
import type { Batch, Entity, Index, Notes, Requirements, RequirementsFrom, Subject } from "./data";
import { subjectsOf, withOtherNames } from "./net";
import { type Citation, cite, releasesOf } from "./notes";
import type { Pair } from "./pair";

export interface Loaded {
  /** All that bear on the comparison, and others that came with them. */
  subjects: Subject[];
  notes: Citation[];
  needs?: Requirements;
}

/** Returns the shard of a token, which is also that of its methods, as shardOf in package tracks does. */
function shardOf(token: string, shards: number): number {
  let hash = 0x811c9dc5; // FNV-1a
  for (const byte of new TextEncoder().encode(token.replace(/\/[^/:]*$/, ""))) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 8) % shards;
}

function loadAll<T>(addresses: (string | undefined)[]): Promise<T[]> {
  return Promise.all([...new Set(addresses)].flatMap((address) => (address ? loadShard<T>(address) : [])));
}

function loadBatches(index: Index, names: string[]): Promise<Batch[]> {
  return loadAll<Batch>(names.map((name) => index.scripts[name]?.address));
}

export function providerToken(index: Index): string {
  return `pulumi:providers:${index.package}`;
}

export function loadEntities(index: Index): Promise<Entity[]> {
  return loadShard<Entity[]>(index.entities);
}

/** Loads the subjects of some tokens, of their methods and of their renames; and those of any other scripts. */
export async function loadSubjects(index: Index, tokens: string[], others: string[] = []): Promise<Subject[]> {
  const shards = tokens.map((token) => String(shardOf(token, index.shards)));
  const elsewhere = (await loadBatches(index, [...shards, ...others]))
    .flatMap((batch) => Object.entries(batch.elsewhere ?? {}))
    .flatMap(([token, names]) => (among(tokens, token) ? names : []));
  return (await loadBatches(index, [...shards, ...others, ...elsewhere])).flatMap(({ subjects }) => subjects);
}

/** Returns the names of the scripts in which anything may differ between two releases. */
function moving({ index, from, to }: Pair): string[] {
  const between = (1n << BigInt(Math.max(from, to) + 1)) - (1n << BigInt(Math.min(from, to) + 1));
  return Object.entries(index.scripts).flatMap(([name, { moves }]) => (BigInt(`0x${moves}`) & between ? name : []));
}

/** Loads the notes on some tokens, with those that name none and call for attention; or all, if there are no tokens. */
async function loadNotes(pair: Pair, tokens: string[]): Promise<Citation[]> {
  const { notes } = pair.index;
  let scripts = releasesOf(pair).flatMap((release) => release.notes ?? []);
  // A release's notes are about as large as a shard.
  if (tokens.length > 0 && scripts.length > tokens.length) {
    scripts = ["", ...tokens].flatMap((token) => notes[shardOf(token, notes.length)] ?? []);
  }
  return cite(pair, (await loadAll<Notes>(scripts)).flat());
}

/** Loads what it takes to compare the chosen tokens, and with everything also the changes to all others. */
export async function loadFor(pair: Pair, mine: string[], everything: boolean): Promise<Loaded> {
  const { index, from, to } = pair;
  const [old = 0, cur = 0] = [index.releases[from]?.needs, index.releases[to]?.needs];
  const [subjects, [needs]] = await Promise.all([
    loadSubjects(index, [...mine, providerToken(index)], everything ? moving(pair) : []),
    loadAll<RequirementsFrom>(old === cur ? [] : [index.requirements[old]]),
  ]);
  const notes = await loadNotes(pair, withOtherNames(mine, subjectsOf(pair, subjects)));
  return { subjects, notes, needs: needs?.[cur] };
}
