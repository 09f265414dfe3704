// How well a name answers a query. Whatever matches exactly outranks whatever does not.

import type { Entity } from "./data";

export const Score = {
  token: 1000,
  exact: 800,
  /** An entity that the query describes, though it does not spell its name. */
  nearly: 785,
  /** An entity of the module that the query names. */
  module: 755,
  /** An entity, or a property, by the name of a type that the SDK made for it. */
  derived: 700,
  /** What scores above this was named in full, whatever its context cost it. */
  sure: 600,
  prefix: 500,
  /** A whole name but for one letter is likelier meant than a name that merely holds the query. */
  typo: 450,
  within: 350,
  message: 200,
  note: 150,
  /** What is added for something that is gone, where a message says that it is not there. */
  gone: 15,
} as const;

/** Shorter queries are one letter away from too much. */
const shortestWithTypo = 4;

/** Both texts must be folded. Among prefixes and parts, shorter names score higher. */
export function scoreName(query: string, name: string): number {
  if (name.length < query.length - 1) return 0;
  if (name === query) return Score.exact;
  const excess = Math.min(Math.abs(name.length - query.length), 40);
  if (name.startsWith(query)) return Score.prefix - excess;
  if (isTypo(query, name)) return Score.typo;
  return query.length > 2 && name.includes(query) ? Score.within - excess : 0;
}

/** Reports whether one letter is wrong, missing or extra, or two are swapped. */
export function isTypo(a: string, b: string): boolean {
  if (a.length < shortestWithTypo || Math.abs(a.length - b.length) > 1) return false;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  if (a.length !== b.length) {
    return a.length > b.length ? a.slice(i + 1) === b.slice(i) : a.slice(i) === b.slice(i + 1);
  }
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i] && a.slice(i + 2) === b.slice(i + 2);
  return swapped || a.slice(i + 1) === b.slice(i + 1);
}

/** A small preference for what exists today, and for resources. It never outweighs a better match. */
export function standing(entity: Entity, gone: boolean | undefined): number {
  return (gone ? 0 : 6) + (entity.kind === "resource" ? 3 : 0);
}
