// Reads the text of a filter on a provider's page: a list of questions, of which a row must answer one.

import { loadEntities } from "./compare/archive";
import type { Entity, Index } from "./compare/data";
import { root } from "./dom";
import { load } from "./load";
import { byTerraformName, resolve, split, withSuccessors } from "./names";
import { matcher } from "./text";

export interface Question {
  text: string;
  /** Those that it names. Without any, it is only words. */
  entities?: Entity[];
  /** Tests a text for its other words. */
  matches(text: string): boolean;
}

/** Loads the names of all that the page's provider has ever had. */
export async function providerEntities(): Promise<Entity[]> {
  return loadEntities(await load<Index>(`${root}${document.documentElement.dataset.provider}/compare/index.js`));
}

/** Only a name with several parts picks entities. One word may as well be the start of another, or a property. */
export async function readQuestions(text: string): Promise<Question[]> {
  const all = /\w[.:_/]\w/.test(text) ? await providerEntities() : [];
  const named = (name: string) => (/\w[.:/]\w/.test(name) ? resolve(name, all) : byTerraformName(name, all));
  return text.split(/[,;]/).flatMap((part) => {
    const names = split(part).map((name) => ({ name, found: named(name) }));
    const entities = withSuccessors(
      names.flatMap(({ found }) => found),
      all,
    );
    const words = names.flatMap(({ name, found }) => (found.length > 0 ? [] : name));
    if (names.length === 0) return [];
    const own = names.map(({ name }) => name).join(" ");
    return { text: own, entities: entities.length > 0 ? entities : undefined, matches: matcher(words.join(" ")) };
  });
}
