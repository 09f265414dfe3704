// Hides the rows and notes of a release's page that a filter leaves out, and unfolds the rest where they are few.

import { all, fragment, one } from "../dom";
import { among } from "../mine";
import { splitToken } from "../names";
import type { Question } from "../questions";

export interface Filter {
  questions: Question[];
  mine: string[];
  module: string;
  topic: string;
}

/** How many are left, out of how many. */
type Tally = [shown: number, total: number];

export interface Found {
  changes: Tally;
  notes: Tally;
  /** What the filter leaves of each topic, whichever is on show. */
  byTopic: Map<string, number>;
  answered: Set<Question>;
  /** Something that calls for everybody's attention is hidden. */
  general: boolean;
}

/** So many matches are quick to lay out, and are unfolded. */
const fewRows = 200;

export function sift(filter: Filter): Found {
  const sieve = new Sieve(filter);
  for (const card of all(".card")) sieve.card(card);
  const { found } = sieve;
  const narrowed = found.changes[0] + found.notes[0] < found.changes[1] + found.notes[1];
  settleFolds(narrowed && found.changes[0] + found.notes[0] <= fewRows, filter);
  for (const link of all<HTMLAnchorElement>(".silent a, .contents a")) {
    (link.closest("li") ?? link).hidden = Boolean(document.getElementById(fragment(link))?.closest("[hidden]"));
  }
  for (const section of all(".by-resource > section")) {
    section.hidden = !section.querySelector(":is(.card, .silent li):not([hidden])");
  }
  found.general =
    !filter.topic && document.querySelector("[data-sort=general] :is(.breaking, .notice)[hidden]") !== null;
  return found;
}

class Sieve {
  readonly found: Found = { changes: [0, 0], notes: [0, 0], byTopic: new Map(), answered: new Set(), general: false };
  /** A note that names several entities is on the card of each, and counts once. */
  private readonly notes = { seen: new Set<string>(), kept: new Set<string>() };

  constructor(private readonly filter: Filter) {}

  card(card: HTMLElement): void {
    const name = one("h3", card).firstChild?.textContent ?? "";
    for (const item of all(":is(.change, .citation):not(.change *)", card)) {
      if (item.matches(".citation")) this.note(item, card, name, false);
      else this.row(item, card, name);
    }
  }

  /** Judges some text. Its owner is a card, or an entity in the list of a row that stands for many. */
  private wants(owner: HTMLElement, name: string, text: string): boolean {
    const { token = "", formerly = "", module, sort } = owner.dataset;
    const isAbout = (tokens: string[]) =>
      sort === "service"
        ? tokens.some((other) => splitToken(other)[1] === module)
        : [token, ...formerly.split(" ")].some((own) => among(tokens, own));
    const { questions, mine } = this.filter;
    const forEverybody = sort === "general" || sort === "guide";
    if (this.filter.module && module !== this.filter.module) return false;
    if (mine.length > 0 && !forEverybody && !isAbout(mine)) return false;
    const whole = `${token} ${name} ${name.replaceAll(".", "")} ${text}`;
    const answered = questions.filter(({ entities, matches }) =>
      entities ? isAbout(entities.map((entity) => entity.token)) && matches(text) : matches(whole),
    );
    for (const question of answered) this.found.answered.add(question);
    return questions.length === 0 || answered.length > 0;
  }

  /** Counts what the filter has kept of an item, and reports whether its topic is on show. */
  private keep(item: HTMLElement, tally: Tally, size: number): boolean {
    const { topic = "" } = item.dataset;
    const onShow = !this.filter.topic || topic === this.filter.topic;
    this.found.byTopic.set(topic, (this.found.byTopic.get(topic) ?? 0) + size);
    tally[0] += onShow ? size : 0;
    return onShow;
  }

  private row(row: HTMLElement, card: HTMLElement, name: string): void {
    const { changes } = this.found;
    const parts = [...one(".what", row).childNodes].slice(1).concat(all(".paths li", row));
    const text = parts.map((part) => part.textContent).join(" ");
    const entities = all(".entities li", row);
    for (const entity of entities) entity.hidden = !this.wants(entity, entity.firstChild?.textContent ?? "", text);
    const size = entities.length || 1 + all(".paths li[id]", row).length;
    const wanted = entities.length === 0 && this.wants(card, name, text);
    const kept = wanted ? size : entities.filter(({ hidden }) => !hidden).length;
    changes[1] += size;
    const shown = this.keep(row, changes, kept) && kept > 0;
    const notes = all(".citation", row).map((note) => this.note(note, card, name, wanted));
    row.hidden = !shown && !notes.includes(true);
  }

  /** Reports whether the note is shown. One that stands under a row that is wanted is wanted too. */
  private note(note: HTMLElement, card: HTMLElement, name: string, withRow: boolean): boolean {
    const [key, { seen, kept }] = [one(".self", note).getAttribute("href") ?? "", this.notes];
    const wanted = withRow || this.wants(card, name, one(".said", note).textContent);
    if (!seen.has(key)) this.found.notes[1]++;
    seen.add(key);
    const onShow = this.keep(note, this.found.notes, wanted && !kept.has(key) ? 1 : 0);
    if (wanted) kept.add(key);
    note.hidden = !(wanted && onShow);
    return !note.hidden;
  }
}

/** Hides the folds that the filter has emptied. With unfold it opens the others; else it closes those that it had opened. */
function settleFolds(unfold: boolean, { questions, topic }: Filter): void {
  const asksForRows = Boolean(topic) || questions.some(({ matches }) => !matches(""));
  const folds = ".by-resource :is(.card, .of-module, .card > .fold, .entities)";
  for (const fold of all<HTMLDetailsElement>(folds)) {
    const items = all(fold.matches(".entities") ? "li" : ":is(.change, .citation):not(.change *)", fold);
    const left = items.filter((item) => !item.hidden).length;
    fold.hidden = left === 0;
    one("summary", fold).dataset.left = left < items.length ? ` (${left.toLocaleString("en")} shown)` : "";
    // Choosing a resource leaves its additions, and the guide for everybody, folded.
    const isLesser = fold.matches(".card > .fold:not(.more), [data-sort=guide]");
    const needed = fold.matches(".entities") ? left < items.length : unfold && (asksForRows || !isLesser);
    if (needed ? !fold.open : "byFilter" in fold.dataset) {
      fold.open = needed;
      fold.toggleAttribute("data-by-filter", needed);
    }
  }
}
