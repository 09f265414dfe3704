// Answers a query from the catalogues, and from the few shards that hold the best of its property names.

import { byText, fold, words } from "../text";
import type { Catalogue, Index, Provider } from "./data";
import type { Effort } from "./effort";
import { entities, inTerraform } from "./entities";
import { exported } from "./exports";
import { notes } from "./notes";
import { clues, saysMissing } from "./pasted";
import { properties, resultAt } from "./properties";
import { parse, type Query } from "./query";
import type { Result } from "./result";
import { loadIndex, type Other, type Scope, scopeOf } from "./scope";
import { Score, scoreName } from "./score";

export interface Answer {
  /** Best first. Those of the provider whose page this is win ties. */
  results: Result[];
  /** The names that were searched for, where they were picked out of what was typed. */
  readAs?: string;
  /** The providers that were searched only as far as the directory goes. */
  others: Other[];
}

export async function search(typed: string, effort: Effort): Promise<Answer> {
  const whole = parse(typed);
  if (whole.words.length === 0) return { results: [], others: [] };
  const index = await loadIndex();
  const providers = index.providers.map(({ name }) => name);
  const tried = clues(typed, providers);
  const scope = await scopeOf(
    tried.map((clue) => parse(clue)),
    index,
    effort,
  );
  const [[clue, named], noted] = await Promise.all([
    firstAnswered(tried, saysMissing(typed), scope, effort),
    Promise.all(scope.catalogues.map((c) => effort.attempt(c.provider, notes(whole, c, effort)))),
  ]);
  const results = [
    ...pages(whole, index),
    ...index.providers.flatMap((p) => provider(whole, p)),
    ...scope.catalogues.flatMap((c) => [...versions(whole, c), ...deprecations(whole, c)]),
    ...named,
    ...noted.flatMap((found) => found ?? []),
  ];
  const readAs = named.length > 0 && clue !== typed.trim() ? clue : undefined;
  return { results: ranked(results), readAs, others: scope.others };
}

/** Returns the first clue that names something, or else the first that comes near, with what it finds. */
async function firstAnswered(
  tried: string[],
  missing: boolean,
  scope: Scope,
  effort: Effort,
): Promise<[string, Result[]]> {
  let nearest: [string, Result[]] = ["", []];
  for (const clue of tried) {
    const results = await names(inPulumisWords(clue, missing, scope), scope, effort);
    if (results.some(({ score }) => score > Score.sure)) return [clue, results];
    if (nearest[1].length === 0) nearest = [clue, results];
  }
  return nearest;
}

/** Reads "google_storage_bucket retention_policy" with the resource's own name in place of the first word. */
function inPulumisWords(clue: string, missing: boolean, { catalogues }: Scope): Query {
  const [first = "", ...rest] = clue.split(/\s+/);
  const [owner] = rest.length === 0 ? [] : catalogues.flatMap((c) => inTerraform(first, c));
  return parse(owner ? `${owner.token.replace(/\/[^/:]*:/, ":")} ${rest.join(" ")}` : clue, missing);
}

/** Finds what a program can name. */
async function names(query: Query, { catalogues, others }: Scope, effort: Effort): Promise<Result[]> {
  const loaded = await Promise.all([
    properties(query, catalogues, effort),
    ...catalogues.map((c) => effort.attempt(c.provider, exported(query, c, effort))),
  ]);
  const all = [...[...catalogues, ...others].map((c) => entities(query, c)), ...loaded].flatMap((found) => found ?? []);
  return all.map((result) => (query.missing && result.gone ? { ...result, score: result.score + Score.gone } : result));
}

/** Of equal matches, that of the entity with the shorter name is likelier meant: Instance, not InstanceIamPolicy. */
function ranked(results: Result[]): Result[] {
  const here = document.documentElement.dataset.provider;
  const rank = (r: Result) => r.score + (r.provider === here ? 0.5 : 0);
  const tie = (a = "", b = "") => a.length - b.length || byText(a, b);
  results.sort((a, b) => rank(b) - rank(a) || tie(a.owner, b.owner));
  const seen = new Set<string>();
  return results.filter((result) => !seen.has(result.href) && seen.add(result.href));
}

function provider(query: Query, { name, dir }: Provider): Result[] {
  const score = scoreName(query.words.join(""), fold(name));
  if (score < Score.typo) return [];
  return [{ score: score + 40, title: name, kind: "all releases", provider: name, href: `${dir}index.html` }];
}

/** A version may come with its package, as in "gcp 9.1", "@pulumi/gcp@9.1.0" and "pulumi-gcp==9.1.0". */
function versions(query: Query, c: Catalogue): Result[] {
  const typed = query.text.split(/[\s@=]+/);
  const wanted = typed.find((word) => /^v?\d/.test(word))?.replace(/^v/, "");
  const names = (word: string) => c.provider.includes(word.replace(/^.*\//, "").replace(/^pulumi[_-]/, ""));
  if (!wanted || !typed.every((word) => word.endsWith(wanted) || names(word))) return [];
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

/** Reports whether a query has a message in it, as Pulumi's warning of a deprecation does. */
function quotes({ text }: Query, message: string): boolean {
  return text.length > message.length && message.length > 30 && text.includes(message.toLowerCase().replace(/…$/, ""));
}

function deprecations(query: Query, c: Catalogue): Result[] {
  return c.deprecations
    .filter(({ message }) => holdsAll(query, message) || quotes(query, message))
    .flatMap(({ message, places }) => {
      const score = message.toLowerCase().includes(query.text) ? Score.message + 50 : Score.message;
      return places.flatMap((place) => {
        const result = resultAt(place, c, score);
        return result ? [{ ...result, kind: "deprecation", note: message }] : [];
      });
    });
}
