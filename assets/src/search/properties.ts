// Finds properties: their names are in a catalogue, and the places of each name in a shard.

import { loadShard } from "../load";
import { fold, words } from "../text";
import type { Catalogue, Place, Shard, ShardRef } from "./data";
import type { Effort } from "./effort";
import { spell } from "./entities";
import { inContext, type Query, type Reading } from "./query";
import type { Result } from "./result";
import { Score, scoreName, standing } from "./score";
import { numberless, stem } from "./typenames";

/** These bound what one search loads and looks through. */
const shardsPerSearch = 6;
const namesPerSearch = 60;

const inputType = /.args(dict)?$/;

/** A property name that answers one reading of the query. */
interface Candidate {
  catalogue: Catalogue;
  /** Of Catalogue.names. */
  index: number;
  score: number;
  reading: Reading;
}

export async function properties(query: Query, catalogues: Catalogue[], effort: Effort): Promise<Result[]> {
  // Until its context is checked, a name that takes up more of the query has the better chance.
  const promise = ({ score, reading }: Candidate) => score - (reading.reversed ? 60 : 0) - 10 * reading.context.length;
  const all = catalogues.flatMap((c) => [...byName(query, c), ...byType(query, c)]);
  all.sort((a, b) => promise(b) - promise(a));
  const best = all.slice(0, namesPerSearch * catalogues.length * effort.reach);
  const shards = [...new Set(best.map(shardOf))].slice(0, shardsPerSearch * effort.reach);
  // The likeliest reading's exact match is loaded for every provider, however many there are.
  const isObvious = ({ score, reading }: Candidate) => score === Score.exact && reading === all[0]?.reading;
  const taken = new Set(best.filter((candidate) => shards.includes(shardOf(candidate)) || isObvious(candidate)));
  const found = await Promise.all(
    [...taken].map((each) => effort.attempt(each.catalogue.provider, placesOf(each, query))),
  );
  const results = found.flatMap((places) => places ?? []);

  // Of a query in several words, nearly any one is a part of many names. Those are not missed beside a whole name.
  const named = results.some(({ score }) => score > Score.sure);
  const matters = ({ score, reading }: Candidate) =>
    !reading.reversed && (!named || score > Score.sure || reading.context.length === 0);
  effort.cutShort ||= all.some((candidate) => !taken.has(candidate) && matters(candidate));
  return results;
}

async function placesOf(candidate: Candidate, { missing }: Query): Promise<Result[]> {
  const shard = shardOf(candidate);
  if (!shard) return [];
  const places = (await loadShard<Shard>(shard.script))[candidate.index - shard.first] ?? [];
  const ofInputs = candidate.reading.context.some((word) => inputType.test(word));
  return places.flatMap((place) => {
    // Where the other side lives on, that is the one to show, unless the query is about this one.
    if (/ side\b/.test(place) && !missing && !ofInputs) return [];
    const score = fit(place, candidate);
    return (score > 0 && resultAt(place, candidate.catalogue, score)) || [];
  });
}

function shardOf({ catalogue, index }: Candidate): ShardRef | undefined {
  return catalogue.shards.findLast(({ first }) => first <= index);
}

function byName(query: Query, catalogue: Catalogue): Candidate[] {
  const found: Candidate[] = [];
  for (const reading of query.readings) {
    catalogue.names.forEach((name, index) => {
      const score = scoreName(reading.name, name);
      if (score > 0) found.push({ catalogue, index, score, reading });
    });
  }
  return found;
}

/** Returns the names with which a nested type's name ends, the longest first, if it starts with an entity's. */
function byType({ endsInType, readings, words }: Query, catalogue: Catalogue): Candidate[] {
  const reading = readings.find(({ name, reversed }) => !reversed && name === words.at(-1));
  if (!endsInType || !reading) return [];
  const type = stem(reading.name);
  const owners = spell(catalogue).filter(({ bare }) => type.startsWith(bare));
  if (owners.length === 0 || owners.some(({ bare }) => bare === type)) return [];
  const ending = numberless(type);
  return catalogue.names
    .map((name, index) => ({ index, last: numberless(name) }))
    .filter(({ last }) => last && ending.endsWith(last))
    .sort((a, b) => b.last.length - a.last.length)
    .map(({ index }) => ({ catalogue, index, score: Score.derived, reading }));
}

/** Scores one place of a candidate by what is around it: its provider, its entity's token, its side and its parents. */
function fit(place: Place, { catalogue, score, reading }: Candidate): number {
  if (reading.context.length === 0 && score !== Score.derived) return score;
  const [index, anchor = ""] = place.split(" ");
  const spelt = spell(catalogue)[Number(index)];
  if (!spelt) return 0;
  const [side = "", ...path] = fold(anchor).split(".");
  const parents = path.slice(0, -1);
  const isTypeOf = (name: string, steps: string[]) =>
    numberless(stem(name)) === numberless(spelt.bare + steps.join(""));
  if (score === Score.derived && !isTypeOf(reading.name, path)) return 0;
  const around = [...words(`${catalogue.provider} ${spelt.entity.token}`), side, ...parents];
  if (parents.length > 0) around.push(...reading.context.filter((word) => isTypeOf(word, parents)));
  // BucketArgs has the resource's own inputs, and neither its outputs nor what is nested.
  const args = reading.context.find((word) => inputType.test(word));
  const outside = args && (side !== "input" || (parents.length > 0 && stem(args) === spelt.bare));
  return inContext(outside ? score - 40 : score, reading, around);
}

export function resultAt(place: Place, c: Catalogue, score: number): Result | undefined {
  const [index, anchor, ...marks] = place.split(" ");
  const spelt = spell(c)[Number(index)];
  if (!spelt) return undefined;
  const { entity, prominence } = spelt;
  const gone = marks.includes("gone");
  const path = marks.find((mark) => mark.startsWith("="))?.slice(1) ?? anchor?.slice(anchor.indexOf(".") + 1);
  return {
    score: score + standing(entity, gone) + prominence - Math.min(path?.split(".").length ?? 0, 8),
    title: path ?? entity.name,
    owner: path && entity.name,
    kind: "property",
    provider: c.provider,
    gone,
    href: c.dir + entity.href + (anchor ? `#${encodeURI(anchor)}` : ""),
  };
}
