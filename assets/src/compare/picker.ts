// The "My resources" panel: pick names, paste tokens, or drop a stack export. It keeps no choice of its own.

import { element, one } from "../dom";
import { count, list } from "../text";
import { current, lostStack, type State } from "./address";
import { loadEntities } from "./archive";
import type { Entity, Index, Subject } from "./data";
import { type Reading, readList } from "./names";
import { entityOf } from "./reach";
import { readStack, type Stack, textOf } from "./stack";
import { tokensOf, typesInList, typesInState } from "./state";

/** Beyond this many, the reader is asked for more of the name. */
const mostOffered = 24;

/** What the panel asks of the page. Each call is one step of the reader's. */
export interface Steps {
  change(state: Partial<State>): void;
  open(stack: Stack, tokens: string[]): void;
}

export class Picker {
  private readonly panel = one(".mine");
  private readonly input = one<HTMLInputElement>("[name=names]", this.panel);
  private entities?: Entity[];

  constructor(
    private readonly index: Index,
    private readonly steps: Steps,
  ) {
    this.input.addEventListener("focus", () => this.withNames(() => {}));
    one("form", this.panel).addEventListener("submit", (event) => {
      event.preventDefault();
      this.addTyped(this.input.value);
    });
    // Picking from the list is a whole entry, and so is a pasted list; an input would run its lines together.
    this.input.addEventListener("input", (event) => {
      const type = (event as InputEvent).inputType;
      const text = this.input.value;
      const listed = () => this.entities?.some(({ names }) => names[0] === text);
      if ((type === "insertReplacementText" || type === undefined) && listed()) this.addTyped(text);
    });
    this.input.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text").trim() ?? "";
      if (/\s/.test(text)) {
        event.preventDefault();
        this.addTyped(text);
      }
    });
    const upload = one<HTMLInputElement>("[name=stack]", this.panel);
    upload.addEventListener("change", async () => {
      await this.addStack(upload.files?.[0]);
      upload.value = "";
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (file) event.preventDefault();
      void this.addStack(file);
    });
  }

  /** Runs something that needs every entity's name, which a reader who only follows a link never loads. */
  private async withNames(use: (entities: Entity[]) => void | Promise<void>): Promise<void> {
    try {
      const entities = await loadEntities(this.index);
      if (!this.entities) {
        this.entities = entities;
        const options = one("datalist", this.panel);
        for (const { names } of entities) options.append(element("option", { value: names[0] }));
      }
      await use(entities);
    } catch (error) {
      this.say((error as Error).message);
    }
  }

  private addTyped(text: string): void {
    const lines = text.trim().split("\n");
    const isStateList =
      this.index.terraform && lines.every((line) => typesInList(line).length === 1 && /_.*\./.test(line));
    void this.withNames((entities) =>
      isStateList ? this.addTypes("That list", typesInList(text), entities) : this.add(readList(text, entities)),
    );
  }

  private addTypes(source: string, types: string[], entities: Entity[]): void {
    const tokens = tokensOf(types, this.index.package, entities);
    if (tokens.length === 0) throw new Error(`${source} has no resource of ${this.index.provider}.`);
    this.input.value = "";
    this.steps.change({ only: [...current().only, ...tokens] });
  }

  /** Adds what is sure, and asks about the rest. */
  private add(readings: Reading[]): void {
    const tokens = readings.flatMap(({ sure, entities }) => (sure ? entities.map(({ token }) => token) : []));
    if (tokens.length > 0) this.steps.change({ only: [...current().only, ...tokens] });
    const open = readings.filter(({ sure }) => !sure);
    this.input.value = open.map(({ text }) => text).join(", ");
    const unknown = open.filter(({ entities }) => entities.length === 0).map(({ text }) => text);
    const sentences = unknown.length > 0 ? [`No archived release has anything named ${list(unknown)}.`] : [];
    const asked = open.find(({ entities }) => entities.length > 0);
    if (asked) {
      const { length } = asked.entities;
      const rest = length > mostOffered ? ` These are ${mostOffered} of ${length}; type more of its name.` : "";
      sentences.push(`Which do you mean by “${asked.text}”?${rest}`);
    }
    const offers = (asked?.entities ?? []).slice(0, mostOffered).map((entity) => {
      const settled = { text: entity.token, entities: [entity], sure: true };
      const choose = () => this.add([settled, ...open.filter((reading) => reading !== asked)]);
      return this.chip(`+ ${entity.names[0]}`, `Add ${entity.names[0]}`, choose);
    });
    if (open.length > 0 || tokens.length > 0) this.say(sentences.join(" ") || aboutStack(this.index), offers);
  }

  private async addStack(file: File | undefined): Promise<void> {
    if (!file) return;
    await this.withNames(async (entities) => {
      if (this.index.terraform) return this.addTypes(file.name, typesInState(file.name, await textOf(file)), entities);
      const stack = await readStack(file, this.index.package);
      const archived = new Set(entities.map(({ token }) => token));
      const tokens = stack.uses
        .map(({ token }) => token)
        .filter((token) => archived.has(token) || token.startsWith(`${this.index.package}:`));
      if (tokens.length === 0) throw new Error(`${file.name} has no resource of ${this.index.provider}.`);
      this.steps.open(stack, tokens);
    });
  }

  private say(message: string, offers: HTMLElement[] = []): void {
    one(".mine-status", this.panel).textContent = message;
    one(".offered", this.panel).replaceChildren(...offers);
  }

  private chip(text: string, label: string, press: () => void): HTMLElement {
    const button = element("button", { type: "button", "aria-label": label }, text);
    button.addEventListener("click", () => {
      press();
      this.input.focus();
    });
    return element("li", {}, button);
  }

  /** Drops what the panel said of the last step. */
  reset(): void {
    this.say(aboutStack(this.index));
  }

  /** Shows the chosen tokens by name; with no subjects, as they are. */
  show(subjects?: Subject[]): void {
    const { only, stack } = current();
    const chips = only.map((token) => {
      const name = subjects ? (entityOf(token, subjects)?.names[0] ?? `${token} (not archived)`) : token;
      const remove = () => this.steps.change({ only: current().only.filter((other) => other !== token) });
      return this.chip(`${name} ×`, `Remove ${name}`, remove);
    });
    if (only.length > 1) chips.push(this.chip("Clear", "Clear my resources", () => this.steps.change({ only: [] })));
    if (stack) {
      const label = `Close ${stack.name}`;
      chips.push(this.chip(label, label, () => this.steps.change({ stack: undefined })));
    }
    one(".chosen", this.panel).replaceChildren(...chips);
  }
}

function aboutStack({ provider }: Index): string {
  if (lostStack()) return "The stack was not kept. Open it again to see which of these changes affect it.";
  const { only, stack } = current();
  if (!stack) return "";
  const types = only.filter((token) => stack.uses.some((use) => use.token === token));
  const runs = stack.versions.length > 0 ? `It runs ${list(stack.versions)}.` : "It names no version, so check From.";
  return `Judging ${count(types.length, "type")} of ${provider} in ${stack.name}. ${runs}`;
}
