// Finds exports and the members of enums, by the start of their name. A catalogue has only the first key of each shard.

import { loadShard } from "../load";
import { fold, words } from "../text";
import type { Catalogue, Export, ExportShard } from "./data";
import type { Effort } from "./effort";
import { inContext, type Query, type Reading } from "./query";
import type { Result } from "./result";
import { scoreName } from "./score";

/** This bounds what one search loads of each provider. */
const shardsPerSearch = 4;

/** An export comes after the resources, functions and properties that match as well, and after a module's resources. */
const handicap = 45;

export async function exported(query: Query, c: Catalogue, effort: Effort): Promise<Result[]> {
  const readings = query.readings.filter(({ reversed }) => !reversed);
  // The last word alone is likeliest to be the name, as in iam.ManagedPolicy.ReadOnly.
  const scripts = [...new Set(readings.toReversed().flatMap((reading) => scriptsFor(reading, c)))];
  const loading = effort.first(scripts, shardsPerSearch).map((script) => loadShard<ExportShard>(script));
  const shards = await Promise.all(loading);
  return shards.flat().flatMap((found) => resultFor(found, readings, c) ?? []);
}

/** Returns the shard in which a reading's key would be, and those in which the name goes on. */
function scriptsFor({ name, context }: Reading, c: Catalogue): string[] {
  const keys = context.length > 0 ? [`${name} ${context.at(-1)}`, name] : [name];
  return keys.flatMap((key) => {
    const at = c.exports.findLastIndex(({ first }) => first <= key);
    return c.exports.filter(({ first }, i) => i === at || first.startsWith(key)).map(({ script }) => script);
  });
}

function resultFor({ name, form, page, id, gone }: Export, readings: Reading[], c: Catalogue): Result | undefined {
  const parts = words(name);
  const bare = parts.at(-1) ?? "";
  const around = [fold(c.provider), "exports", ...parts.slice(0, -1)];
  const scores = readings.map((r) => (bare.startsWith(r.name) ? inContext(scoreName(r.name, bare), r, around) : 0));
  const score = Math.max(...scores);
  if (score <= 0) return undefined;
  return {
    score: score - handicap + (gone ? 0 : 6) - Math.min(parts.length, 8),
    title: name,
    kind: form,
    provider: c.provider,
    gone,
    href: `${c.dir}${page}#${encodeURI(id)}`,
  };
}
