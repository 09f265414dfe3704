// Puts rows and notes on a card for each entity, as phrase.Arrange does for a release.

import { byText, list } from "../text";
import type { Named, Topic, Wording } from "./data";
import type { Citation } from "./notes";
import type { Pair } from "./pair";
import { foldEntities, foldPaths, type Row } from "./rows";

/** A row with the notes that stand under it, or a note by itself. */
export interface Item {
  topic: string;
  row?: Row;
  notes: Citation[];
}

/** With no subject, a card is on a service, on the whole provider, or on many entities. */
export interface Card {
  name: string;
  subject?: Named;
  service?: string;
  open: Item[];
  lesser: Item[];
}

export interface Arrangement {
  provider: Card;
  /** The general sections of upgrade guides. */
  guide: Citation[];
  cards: Card[];
  quiet: Card[];
}

/** How many there are of each topic that has any, gravest first. */
export type Counts = [Topic, number][];

export function topicNamed({ topics }: Wording, id: string): Topic {
  return topics.find((topic) => topic.id === id) as Topic;
}

export function arrange(pair: Pair, rows: Row[], topicOf: (row: Row) => string, notes: Citation[]): Arrangement {
  const { wording } = pair.index;
  const deck = new Deck(wording, rows);
  const byTopic = wording.topics.map((topic) => ({ topic, rows: rows.filter((row) => topicOf(row) === topic.id) }));
  // A resource that has a card anyway keeps the rows that it shares with many.
  const busy = new Set(
    [...byTopic.flatMap(({ topic, rows }) => (topic.open ? foldEntities(pair, rows, new Set()).own : []))].map(
      ({ subject }) => subject.token,
    ),
  );
  for (const note of notes.filter(({ topic }) => topicNamed(wording, topic).open)) {
    for (const { token } of deck.subjectsOf(note)) busy.add(token);
  }
  for (const { topic, rows } of byTopic) {
    const { shared, own } = foldEntities(pair, rows, busy);
    if (shared.length > 0) deck.addRows({ name: wording.manyEntities }, topic, shared);
    for (let start = 0, end = 1; start < own.length; end++) {
      const { name, subject } = own[start] as Row;
      if (own[end]?.subject.token === subject.token) continue;
      deck.addRows({ name, subject }, topic, foldPaths(pair, own.slice(start, end)));
      start = end;
    }
  }
  for (const { id } of wording.topics) {
    for (const note of notes.filter(({ topic }) => topic === id)) deck.addNote(note);
  }
  return deck.sorted();
}

/** An Arrangement in the making. */
class Deck {
  private readonly provider: Card;
  private readonly guide: Citation[] = [];
  private readonly byKey = new Map<string, Card>();
  private readonly renamed = new Map<string, Named>();

  constructor(
    private readonly wording: Wording,
    rows: Row[],
  ) {
    this.provider = { name: wording.wholeProvider, open: [], lesser: [] };
    for (const { subject } of rows) if (subject.from) this.renamed.set(subject.from, subject);
  }

  /** Returns those on whose cards a note goes. */
  subjectsOf({ named = [] }: Citation): Named[] {
    const subjects = named.map((subject) => this.renamed.get(subject.token) ?? subject);
    return subjects.filter(({ token }, i) => subjects.findIndex((other) => other.token === token) === i);
  }

  private card(like: Omit<Card, "open" | "lesser">): Card {
    if (like.subject?.kind === "provider") return Object.assign(this.provider, { subject: like.subject });
    const key = `${like.subject?.token} ${like.service}`;
    const card = this.byKey.get(key) ?? { ...like, open: [], lesser: [] };
    this.byKey.set(key, card);
    return card;
  }

  addRows(like: Omit<Card, "open" | "lesser">, topic: Topic, rows: Row[]): void {
    const items = this.card(like)[topic.open ? "open" : "lesser"];
    rows.sort((a, b) => Number(a.when === "read") - Number(b.when === "read"));
    for (const row of rows) items.push({ topic: topic.id, row, notes: [] });
  }

  addNote(note: Citation): void {
    const { service, topic, properties = [] } = note;
    const cards = this.subjectsOf(note).map((subject) => this.card({ name: subject.names[0], subject }));
    if (service) cards.push(this.card({ name: service, service }));
    if (cards.length === 0 && topic === "guide-notes") this.guide.push(note);
    else if (cards.length === 0) cards.push(this.provider);
    for (const card of cards) {
      const items = topicNamed(this.wording, topic).open ? card.open : card.lesser;
      const under = properties.flatMap((name) => [
        items.find(({ row }) => row?.path.wire === name),
        items.find(({ row }) => row?.path.wire.endsWith(`.${name}`)),
      ]);
      const item = under.find(Boolean);
      if (item) item.notes.push(note);
      else items.push({ topic, notes: [note] });
    }
  }

  sorted(): Arrangement {
    const { topics, kindOrder } = this.wording;
    const ranks = new Map(topics.map(({ id }, i) => [id, i]));
    const rank = (item?: Item) => Math.min(...[item, item?.notes[0]].map((it) => ranks.get(it?.topic ?? "") ?? 99));
    const all = [...this.byKey.values()];
    for (const items of [this.provider, ...all].flatMap(({ open, lesser }) => [open, lesser])) {
      items.sort((a, b) => rank(a) - rank(b));
    }
    const isNamed = (card: Card) => Number(Boolean(card.subject ?? card.service));
    const byName = (a: Card, b: Card) =>
      isNamed(a) - isNamed(b) || byText(a.name, b.name) || byText(a.subject?.token ?? "", b.subject?.token ?? "");
    const kind = (card: Card) => kindOrder[card.subject?.kind ?? ""] ?? 0;
    const cards = all.filter(({ open }) => open.length > 0);
    cards.sort((a, b) => rank(a.open[0]) - rank(b.open[0]) || kind(a) - kind(b) || byName(a, b));
    const quiet = all.filter(({ open }) => open.length === 0).sort(byName);
    return { provider: this.provider, guide: this.guide, cards, quiet };
  }
}

/** Counts the rows and notes that some items stand for. A note that is among them twice counts once. */
export function countItems({ topics }: Wording, items: Item[]): Counts {
  const sizes = new Map<string, number>();
  const add = (topic: string, size: number) => sizes.set(topic, (sizes.get(topic) ?? 0) + size);
  for (const { topic, row } of items) if (row) add(topic, 1 + row.otherPaths.length + row.otherEntities.length);
  for (const note of new Set(items.flatMap(({ notes }) => notes))) add(note.topic, 1);
  return topics.flatMap((topic): Counts => (sizes.has(topic.id) ? [[topic, sizes.get(topic.id) ?? 0]] : []));
}

export function itemsOf(cards: Card[]): Item[] {
  return cards.flatMap(({ open, lesser }) => [...open, ...lesser]);
}

export function noteItems(notes: Citation[]): Item[] {
  return notes.map((note) => ({ topic: note.topic, notes: [note] }));
}

export function inWords(counts: Counts): string {
  return list(counts.map(([{ one, many }, size]) => `${size.toLocaleString("en")} ${size === 1 ? one : many}`));
}
