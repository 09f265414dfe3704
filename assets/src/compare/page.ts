// The compare page. Each step of the reader's becomes an address, and the page shows what the address says.

import { copy } from "../copy";
import { element, one } from "../dom";
import { load } from "../load";
import { resolveChoice } from "../mine";
import { addressOf, current, follow, publicAddress, push, type State } from "./address";
import { loadEntities, loadFor, loadSubjects } from "./archive";
import type { Index } from "./data";
import { markdown } from "./markdown";
import { Pair } from "./pair";
import { Picker, type Steps } from "./picker";
import { entityOf, type Offer, offer } from "./reach";
import { report } from "./report";
import type { Stack } from "./stack";
import { atOrBefore, byVersion, find } from "./versions";
import { reportElements } from "./view";

export async function startCompare(): Promise<void> {
  try {
    await new ComparePage(await load<Index>(one(".comparison").dataset.index ?? "")).start();
  } catch (error) {
    one(".verdict").textContent = (error as Error).message;
  }
}

class ComparePage implements Steps {
  private readonly from = one<HTMLSelectElement>("[name=from]");
  private readonly to = one<HTMLSelectElement>("[name=to]");
  private readonly picker: Picker;
  private asMarkdown?: () => string;
  /** The state that was last asked for. The data of an earlier one may arrive after it. */
  private wanted?: State;

  constructor(private readonly index: Index) {
    this.picker = new Picker(index, this);
  }

  start(): Promise<void> {
    for (const select of [this.from, this.to]) {
      for (const { version, day } of this.index.releases) {
        select.prepend(element("option", { value: version }, day ? `${version} (${day})` : version));
      }
    }
    this.from.addEventListener("change", () => this.change({ from: this.from.value }));
    this.to.addEventListener("change", () => this.change({ to: this.to.value }));
    one(".swap").addEventListener("click", () => this.change({ from: this.state().to, to: this.state().from }));
    one(".copy-markdown").addEventListener("click", () => copy(this.asMarkdown?.() ?? "", "Markdown"));
    // The counts are links, which must not load the page again and so lose the stack.
    one(".result").addEventListener("click", (event) => {
      const link = (event.target as Element).closest<HTMLAnchorElement>(".topics a");
      if (!link || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.change({ show: new URLSearchParams(link.search).get("show") ?? "" });
    });
    return follow(() => this.show());
  }

  /** Returns the address's state, with any version that it leaves out. Chosen resources get their whole history. */
  private state(): State {
    const state = current();
    const { releases, latest } = this.index;
    const to = state.to || (releases[latest]?.version ?? "");
    const base = releases[find(this.index, to)]?.base ?? -1;
    const before = base < 0 ? atOrBefore(this.index, to) : releases[base];
    const usual = state.only.length > 0 ? releases[0] : before;
    return { ...state, from: state.from || (usual?.version ?? ""), to };
  }

  change(changed: Partial<State>): void {
    const state = { ...this.state(), ...changed };
    if (!state.stack?.uses.some(({ token }) => state.only.includes(token))) state.stack = undefined;
    push(state);
    void this.show();
  }

  /** A stack says where the upgrade starts, whatever was on show. It ends at the latest, unless To lies ahead. */
  open(stack: Stack, tokens: string[]): void {
    const { releases, latest } = this.index;
    let { from, to } = this.state();
    const [lowest] = stack.versions;
    if (lowest) {
      from = atOrBefore(this.index, lowest)?.version ?? from;
      const target = releases[find(this.index, to)]?.version ?? to;
      if (byVersion(target, lowest) <= 0 || byVersion(target, from) <= 0) {
        to = releases[Math.max(latest, find(this.index, from))]?.version ?? to;
      }
    }
    const { only, stack: former } = this.state();
    const byHand = only.filter((token) => !former?.uses.some((use) => use.token === token));
    this.change({ from, to, only: [...byHand, ...tokens], show: "", stack });
  }

  private show(): Promise<void> {
    const state = this.state();
    this.wanted = state;
    this.select(this.from, state.from);
    this.select(this.to, state.to);
    this.picker.reset();
    this.present("Loading…");
    // No verdict is given with part of the data, since it could be a false all-clear.
    return this.compare(state).catch((error: Error) => {
      if (this.wanted !== state) return;
      this.picker.show();
      this.present(error.message);
    });
  }

  /** A version that the archive lacks is an option only while the address names it. */
  private select(select: HTMLSelectElement, version: string): void {
    select.querySelector(":disabled")?.remove();
    const release = this.index.releases[find(this.index, version)];
    if (!release) select.prepend(element("option", { value: version, disabled: "" }, `${version} (not archived)`));
    select.value = release?.version ?? version;
  }

  private async compare(state: State): Promise<void> {
    const { index } = this;
    const { only, stack } = state;
    // A link of the site's own has tokens, and needs no list of names.
    const known = await loadSubjects(index, only);
    if (only.some((token) => !entityOf(token, known))) {
      const entities = await loadEntities(index);
      if (this.wanted !== state) return;
      resolveChoice(entities);
      if (String(current().only) !== String(only)) return this.show();
    }
    const pair = new Pair(index, find(index, state.from), find(index, state.to));
    const [old, cur] = [index.releases[pair.from], index.releases[pair.to]];
    if (!old || !cur) {
      if (this.wanted !== state) return;
      this.picker.show(known);
      this.presentOffer(offer(index, [state.from, state.to]), state);
      return;
    }
    // A stack's report also says whether anything changed that the stack cannot show.
    const loaded = await loadFor(pair, only, only.length === 0 || stack !== undefined);
    if (this.wanted !== state) return;
    this.picker.show(loaded.subjects);
    const found = report(pair, old, cur, loaded, only, stack);
    const parts = reportElements(found, state.show, (show) => addressOf({ ...state, show }));
    this.present(found.verdict, found.tone, parts, () => markdown(found, publicAddress(state)));
  }

  private presentOffer({ problem, nearest }: Offer, state: State): void {
    if (!nearest) {
      this.present(problem, "notice");
      return;
    }
    const { from, to, difference } = nearest;
    const link = element("a", { href: addressOf({ ...state, from, to }) }, `Compare ${from} with ${to}`);
    this.present(problem, "notice", [element("p", { class: "nearest" }, link, `, the nearest it has. ${difference}`)]);
  }

  private present(line: string, tone = "", parts: HTMLElement[] = [], asMarkdown?: () => string): void {
    this.asMarkdown = asMarkdown;
    one<HTMLButtonElement>(".copy-markdown").disabled = !asMarkdown;
    Object.assign(one(".verdict"), { textContent: line, className: `verdict ${tone}` });
    one(".result").replaceChildren(...parts);
  }
}
