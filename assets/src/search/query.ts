// What was typed, and the ways to read it: some of its words make a name, and the others say where to find that.

import { words } from "../text";
import { isTypo, Score } from "./score";
import { stem } from "./typenames";

export interface Query {
  /** Trimmed and in lower case. */
  text: string;
  words: string[];
  readings: Reading[];
  /** It ends in what may be the name of a nested type, as BucketLifecycleRule is. */
  endsInType: boolean;
  /** It is from a message which says that the name is not there. */
  missing: boolean;
}

export interface Reading {
  name: string;
  /** Words that must be found around the name: its package, module, resource or parents. */
  context: string[];
  /** The name was typed before its context, which people seldom do. */
  reversed: boolean;
}

/** This bounds the work that a pasted paragraph makes. */
const wordsRead = 12;

export function parse(typed: string, missing = false): Query {
  const text = typed.trim().toLowerCase();
  const all = words(text.replace(/^(@pulumi\/|pulumi[_-])/, ""));
  const read = all.slice(-wordsRead);
  const readings = read.flatMap((_, cut) => {
    const [head, tail] = [read.slice(0, cut), read.slice(cut)];
    const usual = { name: tail.join(""), context: head, reversed: false };
    return cut === 0 ? [usual] : [usual, { name: head.join(""), context: tail, reversed: true }];
  });
  return { text, words: all, readings, missing, endsInType: /\b[A-Z]\w*[A-Z]\w+$/.test(typed.trim()) };
}

/**
 * Adjusts the score of a reading's name by how its context fits the words around that name; 0 if it does not.
 * Whole words are a slight gain, so "storage bucket" is storage.Bucket before it is firebase.StorageBucket.
 */
export function inContext(score: number, { context, reversed }: Reading, around: string[]): number {
  if (score <= 0 || context.length === 0) return score;
  const joined = around.join("");
  let [ceiling, gain] = [score, 0];
  // "cloud run" is the module cloudrun.
  for (const word of around.includes(context.join("")) ? [context.join("")] : context) {
    if (around.includes(word) || around.includes(stem(word))) {
      gain += 2;
    } else if (joined.includes(word)) {
      gain -= 10;
      // A last word that is not whole is likelier a name still being typed.
      if (reversed) ceiling = Math.min(ceiling, Score.within);
    } else if (around.some((known) => isTypo(word, known))) {
      gain += 2 - (Score.exact - Score.typo);
    } else {
      return 0;
    }
  }
  return ceiling + gain - (reversed ? 60 : 0);
}
