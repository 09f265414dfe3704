// Shows a report as elements, arranged as templates/pages/release.html arranges a release.

import { element } from "../dom";
import { splitToken } from "../names";
import { byText, count } from "../text";
import { type Arrangement, type Card, countItems, type Item, inWords, itemsOf, noteItems, topicNamed } from "./cards";
import { fold, itemElement, lazily, sentenceNodes } from "./items";
import type { Report } from "./report";
import type { Row } from "./rows";
import { describe, reach } from "./sentences";

/** Returns what follows the verdict. addressOf gives the address that shows one topic alone, or all for "". */
export function reportElements(report: Report, shown: string, addressOf: (topic: string) => string): HTMLElement[] {
  const { counts, caveat, aboutNotes, warnings, requirements } = report;
  const { wording } = report.pair.index;
  const topics = counts.flatMap(([{ id, tone, one, many, means }, size]) => {
    const attributes = { class: `count ${tone}`, href: addressOf(id === shown ? "" : id), title: means };
    const link = element("a", attributes, element("b", {}, size.toLocaleString("en")), ` ${size === 1 ? one : many}`);
    if (id === shown) link.setAttribute("aria-current", "true");
    return [link, " "];
  });
  const made = [element("nav", { class: "topics", "aria-label": "Show one sort of change" }, ...topics)];
  if (shown) {
    const all = element("a", { href: addressOf("") }, "Show every sort");
    made.push(element("p", { class: "topics" }, "Only one sort of change is shown. ", all));
  }
  if (aboutNotes) made.push(element("p", { class: "about-notes faint" }, aboutNotes));
  if (caveat) made.push(element("p", { class: "faint" }, caveat));
  if (warnings.length > 0) {
    const items = warnings.map(({ release, message }) =>
      element("li", {}, element("a", { href: `${release.href}#warnings` }, release.version), `: ${message}`),
    );
    const summary = element("summary", {}, `${count(items.length, "warning")} to read before you install it`);
    const attributes: Record<string, string> = items.length > 3 || onPhone() ? {} : { open: "" };
    made.push(element("details", { class: "banner", ...attributes }, summary, element("ul", {}, ...items)));
  }
  if (requirements.length > 0) {
    const items = requirements.map((sentence) => element("li", {}, ...sentenceNodes(sentence)));
    const hint = element("span", { class: "faint" }, wording.titles.requirements);
    const title = element("h2", {}, `${wording.requirements} `, hint);
    made.push(element("section", { class: "requirements" }, title, element("ul", {}, ...items)));
  }
  const arranged = shown ? report.only((topic) => topic === shown) : report.all;
  return [...made, element("div", { class: "by-resource" }, ...new Cards(report).sections(arranged))];
}

/** There the page's own controls leave little of the first screens. */
function onPhone(): boolean {
  return innerWidth < 640;
}

/** Cuts a list into what is shown and the rest. To fold a single item would save nothing. */
function cut<T>(items: T[], limit: number): [T[], T[]] {
  return items.length <= limit + 1 ? [items, []] : [items.slice(0, limit), items.slice(limit)];
}

class Cards {
  private readonly wording;
  /** Those that have been made so far. A fold makes its content as it opens. */
  private readonly elements = new Map<Card | Item, HTMLElement>();

  constructor(private readonly report: Report) {
    this.wording = report.pair.index.wording;
  }

  sections({ provider, guide, cards, quiet }: Arrangement): HTMLElement[] {
    const { layout, titles } = this.wording;
    const items = ({ open }: Card) => {
      const breaks = open.filter(({ topic }) => topicNamed(this.wording, topic).tone === "breaking").length;
      return Math.max(layout.leastItems, Math.floor(layout.items / cards.length), Math.min(breaks, layout.breaks));
    };
    const [first, rest] = cut(cards, layout.cards);
    const section = (title: string, parts: HTMLElement[], className = "") =>
      parts.length > 0 ? [element("section", { class: className }, element("h2", {}, title), ...parts)] : [];
    const general =
      itemsOf([provider]).length > 0
        ? [this.card(provider, layout.general, provider.open.length > 0 && !onPhone())]
        : [];
    if (guide.length > 0) {
      const made = element("details", { class: "card", "data-sort": "guide" }, head(titles.guide, `${guide.length}`));
      general.push(lazily(made, () => [this.list(noteItems(guide))]));
    }
    const open = first.map((card) => this.card(card, items(card), true));
    const folded = rest.map((card) => this.card(card, items(card), false));
    return [
      ...section("For everybody", general, "general"),
      ...section(titles.silent, this.silentIndex([provider, ...cards]), "silent"),
      ...section(titles.cards, open),
      ...section(titles.folded, folded.length > 0 ? [element("div", { class: "lines" }, ...folded)] : []),
      ...section(titles.quiet, this.modules(quiet)),
    ];
  }

  private words(items: Item[]): string {
    return inWords(countItems(this.wording, items));
  }

  private list(items: Item[]): HTMLElement {
    const made = element("ul");
    for (const item of items) {
      this.elements.set(item, itemElement(this.report, item));
      made.append(this.elements.get(item) as HTMLElement);
    }
    return made;
  }

  private card(card: Card, limit: number, unfolded: boolean): HTMLElement {
    const { name, subject, service, open, lesser } = card;
    const label = service ? this.wording.titles.service : ["function", "export"].find((kind) => kind === subject?.kind);
    const tone = countItems(this.wording, open)[0]?.[0].tone ?? "";
    const made = element(
      "details",
      { class: `card ${tone}` },
      head(name, this.words(open) || this.words(lesser), label),
    );
    this.elements.set(card, made);
    const body = () => {
      const [shown, more] = cut(open, limit);
      return [
        ...(subject ? [element("a", { class: "history", href: subject.href }, "timeline")] : []),
        this.list(open.length > 0 ? shown : lesser),
        ...(more.length > 0 ? [fold(this.words(more), () => [this.list(more)], "fold more")] : []),
        ...(open.length > 0 && lesser.length > 0 ? [fold(this.words(lesser), () => [this.list(lesser)])] : []),
      ];
    };
    if (!unfolded) return lazily(made, body);
    made.setAttribute("open", "");
    made.append(...body());
    return made;
  }

  private silentIndex(cards: Card[]): HTMLElement[] {
    const line = (card: Card, item: Item, row: Row) => {
      const many = row.otherEntities.length > 0 && `${row.path.local} on ${reach([row, ...row.otherEntities])}`;
      const name = many || [row.name, row.path.local].filter(Boolean).join(".");
      const link = element("button", { type: "button" }, name);
      link.addEventListener("click", () => this.reveal(card, item));
      const sentences = describe(this.report.pair, { ...row, otherEntities: [] });
      return element("li", {}, link, " ", ...sentences.flatMap(sentenceNodes));
    };
    const all = cards.flatMap((card) =>
      card.open.flatMap((item) => (item.row && item.topic === "defaults" ? line(card, item, item.row) : [])),
    );
    const [shown, more] = cut(all, onPhone() ? 2 : this.wording.layout.silent);
    if (shown.length === 0) return [];
    const rest = more.length > 0 ? [fold(`${more.length} more`, () => [element("ul", {}, ...more)])] : [];
    return [element("ul", {}, ...shown), ...rest];
  }

  /** Scrolls to an item. The address's fragment holds the versions, so no link can. */
  private reveal(card: Card, item: Item): void {
    const made = this.elements.get(card);
    for (const selector of [undefined, ".more"]) {
      const details = selector ? made?.querySelector(selector) : made;
      if (this.elements.get(item)?.checkVisibility?.()) break;
      details?.setAttribute("open", "");
      details?.dispatchEvent(new Event("toggle"));
    }
    const row = this.elements.get(item);
    row?.setAttribute("tabindex", "-1");
    row?.scrollIntoView();
    row?.focus({ preventScroll: true });
  }

  private modules(cards: Card[]): HTMLElement[] {
    const byModule = new Map<string, Card[]>();
    for (const card of cards) {
      const { subject, service = "" } = card;
      const module = subject?.kind === "export" ? "exports" : subject ? splitToken(subject.token)[1] : service;
      if (!byModule.get(module)?.push(card)) byModule.set(module, [card]);
    }
    const made = [...byModule]
      .sort(([a], [b]) => byText(a, b))
      .map(([name, own]) => {
        const holds = element("span", { class: "holds" }, this.words(itemsOf(own)));
        const summary = element("summary", {}, element("b", {}, name || "several modules"), " ", holds);
        const details = element("details", { class: "of-module" }, summary);
        const content = () => [element("div", { class: "lines" }, ...own.map((card) => this.card(card, 0, false)))];
        if (cards.length > this.wording.layout.quiet) return lazily(details, content);
        details.setAttribute("open", "");
        details.append(...content());
        return details;
      });
    return made.length > 0 ? [element("div", { class: "lines" }, ...made)] : [];
  }
}

function head(name: string, holds: string, label?: string): HTMLElement {
  const title = element("h3", {}, name, label && " ", label && element("span", { class: "tag" }, label));
  return element("summary", {}, title, " ", element("span", { class: "holds" }, holds));
}
