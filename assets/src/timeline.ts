// The filter of a timeline, and the button that opens all its folds.

import { complain, unpack } from "./bulk";
import { all, fragment, one } from "./dom";
import { onFilter } from "./filter";
import { inCode } from "./search/pasted";
import { count, fold, matcher } from "./text";

/** The folds that the filter opened, which it closes again. */
const opened = new Set<HTMLDetailsElement>();

export async function startTimeline(): Promise<void> {
  const input = one<HTMLInputElement>(".timeline-filter");
  const button = one(".unfold");
  button.addEventListener("click", () => {
    const open = button.getAttribute("aria-pressed") !== "true";
    const unfold = () => {
      for (const details of all<HTMLDetailsElement>(".tree details, .events > * > details, .events .fold"))
        details.open = open;
      for (const row of all(".tree li")) row.classList.toggle("whole", open);
      opened.clear();
      button.setAttribute("aria-pressed", String(open));
    };
    unpack().then(unfold, complain);
  });
  // A property's docs are cut short until it is pressed, or linked to.
  document.addEventListener("click", (event) => {
    const target = event.target as Element;
    if (!target.closest("a, summary")) target.closest(".tree li")?.classList.add("whole");
  });
  await onFilter(input, () => filter(inCode(input.value)));
}

const nothing = "No property is named so, and no change or note has that text";

/** What one pass of the filter looks for, and what it has found among the properties. */
interface Pass {
  matches(text: string): boolean;
  properties: number;
  /** The folded paths of the properties found, and of their parents. */
  paths: Set<string>;
  /** One of them is as old as the archive. */
  old: boolean;
}

function filter(query: string): void {
  for (const details of opened) details.open = false;
  opened.clear();
  const pass: Pass = { matches: matcher(query), properties: 0, paths: new Set(), old: false };
  for (const tree of all("#properties .tree")) filterProperties(tree, "", pass);
  const events = all(".events > li");
  for (const event of events) filterEvent(event, pass);
  for (const link of all<HTMLAnchorElement>(".versions a")) {
    link.hidden = Boolean(document.getElementById(fragment(link))?.hidden);
  }
  const releases = events.filter((event) => !event.hidden).length;
  const properties = pass.properties === 1 ? "1 property" : `${pass.properties.toLocaleString("en")} properties`;
  const matching = pass.properties + releases > 0 ? `${properties} and ${count(releases, "release")} match` : nothing;
  one("output").textContent = query ? matching : "";
}

function open(details: HTMLDetailsElement): void {
  if (!details.open) opened.add(details);
  details.open = true;
}

/** Shows the rows whose path matches, within their parents. Reports whether there are any. */
function filterProperties(list: Element, parent: string, pass: Pass): boolean {
  const rows = [...list.children] as HTMLElement[];
  for (const row of rows) {
    const path = fold(parent + one("b", row).textContent);
    const inside = row.querySelector<HTMLDetailsElement>(":scope > details");
    const leadsToOne = inside !== null && filterProperties(one("ul", inside), `${path}.`, pass);
    const matches = pass.matches(path);
    row.hidden = !matches && !leadsToOne;
    if (matches) {
      pass.properties++;
      pass.old ||= all(":scope > p > i", row).some((date) => date.textContent.endsWith(" or earlier"));
      path.split(".").forEach((_, i, steps) => void pass.paths.add(steps.slice(0, i + 1).join(".")));
    } else if (leadsToOne) {
      open(inside);
    }
  }
  return rows.some((row) => !row.hidden);
}

/** A property's history includes that of its parents and of the entity itself: it went when they did. */
function filterEvent(event: HTMLElement, { matches, paths, old }: Pass): void {
  const everything = matches("");
  const rows = all(".change, .citation", event);
  for (const row of rows) {
    const own = all(".path, .paths code", row).map((code) => fold(code.textContent));
    const aboutWhole = own.length === 0 && paths.size > 0 && row.matches(".change:not(.docs)");
    const aboutParent = !row.matches(".docs") && own.some((path) => paths.has(path));
    row.hidden = !(aboutWhole || aboutParent || own.some(matches) || matches(one(".what, .said", row).textContent));
  }
  for (const row of all(".change:has(.citation:not([hidden]))", event)) row.hidden = false;
  for (const fold of all<HTMLDetailsElement>(":scope > details > .fold", event)) {
    fold.hidden = !fold.querySelector(":is(.change, .citation):not([hidden])");
    if (!fold.hidden && !everything) open(fold);
  }
  // That the entity was there at first says nothing of a property that came later.
  const opening = event.querySelector<HTMLElement>(".opening");
  if (opening) opening.hidden = !everything && !old;
  event.hidden = rows.every((row) => row.hidden) && (!opening || opening.hidden);
  if (!event.hidden && !everything) open(one("details", event));
}
