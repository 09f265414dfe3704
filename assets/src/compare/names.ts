// Reads what was typed or pasted into "My resources". It never guesses between several entities.

import { resolve, split } from "../names";
import { matcher } from "../text";
import type { Entity } from "./data";

/** One name or phrase, and what it may mean. */
export interface Reading {
  text: string;
  entities: Entity[];
  /** Whether it means all of them. Otherwise they are for the reader to choose from. */
  sure: boolean;
}

/** Reads a list. Spaces part its names too, unless the words are one name, as in "sql database instance". */
export function readList(text: string, among: Entity[]): Reading[] {
  return text.split(/[\r\n\t,;]+|["'`“”‘’]\s+["'`“”‘’]/).flatMap((phrase) => {
    const each = split(phrase).map((name) => readName(name, among));
    if (each.length < 2) return each;
    const whole = readName(split(phrase).join(" "), among);
    const isList = /[.:_]/.test(phrase) || (whole.entities.length === 0 && each.every(({ sure }) => sure));
    return isList && !whole.sure ? each : whole;
  });
}

function readName(text: string, among: Entity[]): Reading {
  const named = resolve(text, among);
  // Tokens that people say alike, or that Terraform has one name for, are one entity's.
  if (named.length > 0) {
    const sure = new Set(named.map(({ names, terraform }) => (terraform === text ? "" : names[0].toLowerCase()))).size;
    return { text, entities: named, sure: sure === 1 };
  }
  const holdsWords = matcher(text);
  const near = /\w/.test(text) ? among.filter(({ names }) => holdsWords(names[0])) : [];
  const offered = near.some(({ kind }) => kind !== "export") ? near.filter(({ kind }) => kind !== "export") : near;
  return { text, entities: offered.sort((a, b) => a.names[0].length - b.names[0].length), sure: false };
}
