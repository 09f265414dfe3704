// Answers a query from the catalogues, and from the few shards that hold the best of its property names.

import { root } from "../dom";
import { load } from "../load";
import { byText, fold, words } from "../text";
import type { Catalogue, Entity, Index, Place, Result, Shard } from "./data";
import { Score, scoreName } from "./score";

/** These bound what one search loads and looks through. */
const shardsPerSearch = 4;
const namesPerSearch = 40;

interface Query {
  text: string;
  words: string[];
}

export async function loadCatalogues(): Promise<[Index, Catalogue[]]> {
  const index = await load<Index>(`${root}search/index.js`);
  return [index, await Promise.all(index.catalogues.map((script) => load<Catalogue>(root + script)))];
}

/** Returns every result, best first. Those of the provider whose page this is win ties. */
export async function search(typed: string): Promise<Result[]> {
  const query = { text: typed.trim().toLowerCase(), words: words(typed) };
  if (query.words.length === 0) return [];
  const [index, catalogues] = await loadCatalogues();
  const results = [
    ...pages(query, index),
    ...catalogues.flatMap((c) => [...entities(query, c), ...versions(query, c), ...deprecations(query, c)]),
    ...(await properties(query, catalogues)),
  ];
  const rank = (r: Result) => r.score + (r.provider === document.documentElement.dataset.provider ? 0.5 : 0);
  results.sort((a, b) => rank(b) - rank(a) || byText(a.owner ?? "", b.owner ?? ""));
  const seen = new Set<string>();
  return results.filter((result) => !seen.has(result.href) && seen.add(result.href));
}

const spellings = new WeakMap<Entity, string[]>();

/** An entity's folded names, each more qualified than the last: bucket, storagebucket, gcpstoragebucket. */
function spell(entity: Entity, provider: string): string[] {
  let known = spellings.get(entity);
  if (!known) {
    const parts = words(entity.name);
    const qualified = parts.join("");
    const pkg = fold(entity.token.slice(0, entity.token.indexOf(":")));
    known = [parts.at(-1) ?? "", qualified, pkg + qualified, fold(provider) + qualified, words(entity.token).join("")];
    spellings.set(entity, known);
  }
  return known;
}

/** A small preference for what exists today, and for resources. It never outweighs a better match. */
function standing(entity: Entity, gone: boolean | undefined): number {
  return (gone ? 0 : 6) + (entity.kind === "resource" ? 3 : 0);
}

function entities(query: Query, c: Catalogue): Result[] {
  const whole = query.words.join("");
  return c.entities.flatMap((entity) => {
    const [bare = "", ...qualified] = spell(entity, c.provider);
    // A qualified name counts in full only if the query reaches its last part.
    let score = Math.max(
      scoreName(whole, bare),
      ...qualified.map((name) => scoreName(whole, name) - (whole.length > name.length - bare.length ? 0 : 200)),
    );
    if (entity.token.toLowerCase() === query.text) {
      score = Score.token;
    } else if (score < Score.within && query.words.every((word) => qualified.some((name) => name.includes(word)))) {
      score = Math.max(score, Score.within - 45 - Math.min(bare.length, 40));
    }
    if (score <= 0) return [];
    const { name: title, kind, gone, token: note } = entity;
    // An entity comes before the properties that have its name.
    score += 20 + standing(entity, gone);
    return [{ score, title, kind, gone, note, provider: c.provider, href: c.dir + entity.href }];
  });
}

function versions(query: Query, c: Catalogue): Result[] {
  const typed = query.text.split(/[\s@]+/);
  const wanted = typed.find((word) => /^v?\d/.test(word))?.replace(/^v/, "");
  if (!wanted || !typed.every((word) => word.endsWith(wanted) || c.provider.includes(word))) return [];
  return c.versions
    .filter(([version]) => version.startsWith(wanted))
    .map(([version, href]) => ({
      score: version === wanted ? Score.token : Score.prefix + 50,
      title: `${c.provider} ${version}`,
      kind: "release",
      provider: c.provider,
      href: c.dir + href,
    }));
}

function holdsAll(query: Query, text: string): boolean {
  const folded = fold(text);
  return query.text.length > 2 && query.words.every((word) => folded.includes(word));
}

function pages(query: Query, index: Index): Result[] {
  return index.pages.flatMap(({ title, href, text }) => {
    const byTitle = scoreName(query.words.join(""), words(title).join(""));
    const score = Math.max(byTitle, holdsAll(query, `${title} ${text}`) ? Score.within : 0);
    const at = Math.max(text.toLowerCase().indexOf(query.words[0] ?? "") - 40, 0);
    return score > 0 ? [{ score, title, kind: "page", provider: "", note: text.slice(at, at + 160), href }] : [];
  });
}

function deprecations(query: Query, c: Catalogue): Result[] {
  return c.deprecations
    .filter(({ message }) => holdsAll(query, message))
    .flatMap(({ message, places }) => {
      const score = message.toLowerCase().includes(query.text) ? Score.message + 50 : Score.message;
      return places.flatMap((place) => {
        const result = resultAt(place, c, score);
        return result ? [{ ...result, kind: "deprecation", note: message }] : [];
      });
    });
}

function resultAt(place: Place, c: Catalogue, score: number): Result | undefined {
  const [index, anchor, gone] = place.split(" ");
  const entity = c.entities[Number(index)];
  if (!entity) return undefined;
  const path = anchor?.slice(anchor.indexOf(".") + 1);
  return {
    score: score + standing(entity, Boolean(gone)) - Math.min(path?.split(".").length ?? 0, 8),
    title: path ?? entity.name,
    owner: path && entity.name,
    kind: "property",
    provider: c.provider,
    gone: Boolean(gone),
    href: c.dir + entity.href + (anchor ? `#${encodeURI(anchor)}` : ""),
  };
}

/** A property name that some of the query's words make, and the other words, which must be found around it. */
interface Candidate {
  catalogue: Catalogue;
  index: number;
  score: number;
  context: string[];
}

function candidates(query: Query, catalogue: Catalogue): Candidate[] {
  const typed = query.words.slice(-12);
  const readings = typed.map((_, cut) => [typed.slice(cut), typed.slice(0, cut)]);
  readings.push(...typed.slice(1).map((_, i) => [typed.slice(0, i + 1), typed.slice(i + 1)]));
  return readings.flatMap(([name = [], context = []], reading) => {
    const wanted = name.join("");
    // People mostly type the property last, and the more words it takes up the better.
    const doubt = (reading < typed.length ? 0 : 60) + Math.min(context.length, 3) * 10;
    return catalogue.names.flatMap((known, index) => {
      const score = scoreName(wanted, known);
      return score > 0 ? [{ catalogue, index, score: score - doubt, context }] : [];
    });
  });
}

async function properties(query: Query, catalogues: Catalogue[]): Promise<Result[]> {
  const best = catalogues.flatMap((c) => candidates(query, c)).sort((a, b) => b.score - a.score);
  const scripts = new Set<string>();
  const found = best.slice(0, namesPerSearch * catalogues.length).map(async ({ catalogue, index, score, context }) => {
    const shard = catalogue.shards.findLast(({ first }) => first <= index);
    // Every provider's exact match is loaded, however many providers there are.
    if (!shard || (!scripts.has(shard.script) && scripts.size >= shardsPerSearch && score < Score.exact)) return [];
    scripts.add(shard.script);
    const places = (await load<Shard>(root + shard.script))[index - shard.first] ?? [];
    return places.flatMap((place) => {
      const result = resultAt(place, catalogue, score);
      if (!result || context.length === 0) return result ?? [];
      const parents = result.title.slice(0, result.title.lastIndexOf(".") + 1);
      const around = words(`${catalogue.provider} ${result.owner} ${parents}`);
      const pkg = catalogue.entities[Number.parseInt(place, 10)]?.token.split(":")[0] ?? "";
      if (!context.every((word) => `${fold(pkg)} ${around.join("")}`.includes(word))) return [];
      const closeness = context.filter((word) => around.includes(word)).length / context.length;
      return { ...result, score: result.score + 15 * closeness };
    });
  });
  return (await Promise.all(found)).flat();
}
