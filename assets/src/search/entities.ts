// Finds resources and functions, all of which are in a catalogue.

import { byTerraformName, withSuccessors } from "../names";
import { fold, words } from "../text";
import type { Catalogue, Entity } from "./data";
import { inContext, type Query, type Reading } from "./query";
import type { Result } from "./result";
import { Score, scoreName, standing } from "./score";
import { stem } from "./typenames";

/** A provider's entities: all of them, or those that the directory gave. */
export type Entities = Pick<Catalogue, "provider" | "dir" | "entities">;

/** An entity with its names folded. */
export interface Spelt {
  entity: Entity;
  bare: string;
  module: string;
  /** Made when its name first matches: most never do. */
  around?: string[];
  /** Below 0.5, for ties: of many Instances, that of the largest module is likeliest meant. */
  prominence: number;
}

const spellings = new WeakMap<Entities, Spelt[]>();

/** Returns the entities in their order. */
export function spell(c: Entities): Spelt[] {
  const known = spellings.get(c);
  if (known) return known;
  const sizes = new Map<string, number>();
  const spelt = c.entities.map((entity) => {
    const parts = words(entity.name);
    const module = parts.slice(0, -1).join("");
    sizes.set(module, (sizes.get(module) ?? 0) + 1);
    return { entity, bare: parts.at(-1) ?? "", module, prominence: 0 };
  });
  for (const each of spelt) each.prominence = Math.min(sizes.get(each.module) ?? 0, 1000) / 2500;
  spellings.set(c, spelt);
  return spelt;
}

const named = new WeakMap<Entities, (Entity & { names: [string] })[]>();

/** Returns the entities that a Terraform name means, and then those that take their places. */
export function inTerraform(name: string, c: Entities): Entity[] {
  if (!name.includes("_")) return [];
  const all = named.get(c) ?? c.entities.map((entity) => ({ ...entity, names: [entity.name] as [string] }));
  named.set(c, all);
  return withSuccessors(byTerraformName(name, all), all);
}

export function entities(query: Query, c: Entities): Result[] {
  const whole = query.words.join("");
  const provider = fold(c.provider);
  const stems = query.readings.map(({ name }) => stem(name));
  const meant = inTerraform(query.text, c).map(({ token }) => token);
  return spell(c).flatMap((spelt) => {
    const { entity, bare, module } = spelt;
    let score = entity.token.toLowerCase() === query.text ? Score.token : withModule(query, whole, spelt);
    const byTerraform = asInTerraform(query, entity);
    const place = meant.indexOf(entity.token);
    score = Math.max(score, byTerraform, place < 0 ? 0 : Score.token + (place === 0 ? 50 : 25));
    for (const [i, reading] of query.readings.entries()) {
      const byStem = stems[i] === bare ? Score.derived : 0;
      const byModule = reading.name === module && reading.context.join("") === provider ? Score.module : 0;
      const byName = Math.max(scoreName(reading.name, bare), byStem, reading.reversed ? 0 : byModule);
      if (byName === 0) continue;
      spelt.around ??= [provider, ...words(entity.token), module];
      score = Math.max(score, inContext(byName, reading, spelt.around), isKindOf(spelt, reading) ? Score.nearly : 0);
    }
    if (score <= 0) return [];
    const { name: title, kind, gone, token } = entity;
    const note = byTerraform > 0 ? `In Terraform: ${entity.terraform}` : token;
    // An entity comes before the properties that have its name.
    score += 20 + standing(entity, gone) + spelt.prominence;
    return [{ score, title, kind, gone, note, provider: c.provider, href: c.dir + entity.href }];
  });
}

/**
 * Scores a query that is an entity's Terraform name, or the start of it past the provider's prefix. As in Terraform,
 * "data." in front asks for the function.
 */
function asInTerraform({ text }: Query, { terraform, kind }: Entity): number {
  const typed = text.replace(/^data\./, "");
  if (!terraform?.startsWith(typed) || !/_./.test(typed) || (typed !== text && kind !== "function")) return 0;
  return terraform === typed ? Score.token : scoreName(typed, terraform);
}

/** Reports whether a reading names a resource's module and the end of its name: "sql instance", sql.DatabaseInstance. */
function isKindOf({ entity, module, bare }: Spelt, { name, context, reversed }: Reading): boolean {
  return (
    !reversed &&
    entity.kind === "resource" &&
    bare.endsWith(name) &&
    context.at(-1) === module &&
    /^[A-Z][a-z]/.test(entity.name.slice(-name.length))
  );
}

/** Scores a query that runs module and name together, or names the module alone. */
function withModule(query: Query, whole: string, { module, bare }: Spelt): number {
  if (whole === module) return Score.module;
  const score = scoreName(whole, module + bare);
  if (score === 0) return 0;
  // StorageBucket is a class's name, while storage_bucket is how Terraform says storage.Bucket.
  const lean = query.text.includes("_") ? 1 : -1;
  return score + (whole.length > module.length ? lean : -200);
}
