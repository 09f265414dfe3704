// Finds the notes that have a word starting with each word of a query. Package search describes the index.

import { loadShard } from "../load";
import { fold } from "../text";
import type { Catalogue, NoteIndex, NoteShard, WordShard } from "./data";
import type { Effort } from "./effort";
import type { Query } from "./query";
import type { Result } from "./result";
import { Score } from "./score";

/** These bound what one search loads of each provider. */
const wordsPerSearch = 8;
const shardsPerSearch = 4;

export async function notes(query: Query, c: Catalogue, effort: Effort): Promise<Result[]> {
  const index = c.notes;
  if (!index) return [];
  const words = fold(query.text)
    .split(/[^\p{L}\p{Nd}]+/u)
    .filter((word) => word.length >= index.shortestWord && word !== fold(c.provider));
  const found = await holdersOfAll(words, index);
  const shardOf = (n: number) => Math.floor(n / index.perScript);
  const newest = effort.first([...new Set(found.map(shardOf))], shardsPerSearch);
  const shards = await Promise.all(newest.map((shard) => loadShard<NoteShard>(index.scripts[shard] ?? "")));
  return found.flatMap((n) => {
    const note = shards[newest.indexOf(shardOf(n))]?.[n % index.perScript];
    if (!note) return [];
    const { title, label: kind, text, href } = note;
    return [{ score: Score.note, title, kind, provider: c.provider, note: text, href: c.dir + href }];
  });
}

/** Takes the longest words first, and stops when no note is left, which for a pasted error is at once. */
async function holdersOfAll(words: string[], index: NoteIndex): Promise<number[]> {
  let found: number[] | undefined;
  for (const word of words.toSorted((a, b) => b.length - a.length).slice(0, wordsPerSearch)) {
    const holding = await holders(word, index);
    found = (found ?? [...holding]).filter((n) => holding.has(n));
    if (found.length === 0) break;
  }
  return found?.sort((a, b) => a - b) ?? [];
}

/** Returns the numbers of the notes that have a word with this start. */
async function holders(start: string, { words }: NoteIndex): Promise<Set<number>> {
  const at = words.findLastIndex(({ first }) => first <= start);
  const refs = words.filter(({ first }, i) => i === at || first.startsWith(start));
  const shards = await Promise.all(refs.map(({ script }) => loadShard<WordShard>(script)));
  const entries = shards.flatMap((shard) => Object.entries(shard));
  return new Set(entries.flatMap(([word, numbers]) => (word.startsWith(start) ? numbers : [])));
}
