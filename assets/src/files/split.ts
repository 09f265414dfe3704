// Line diffs side by side.

import { layOutUpTo } from "../anchors";
import { all, element, one, preferences } from "../dom";
import { addKeyStops, markAddressed } from "./lines";
import { lineIn, ownCell, rowOf } from "./rows";

/** Each table's unified rows, while it is shown side by side. */
const unified = new Map<HTMLTableElement, HTMLTableSectionElement>();

export function enableSplitting(): void {
  const button = one("button.split");
  const choose = (split: boolean) => {
    button.setAttribute("aria-pressed", String(split));
    document.body.toggleAttribute("data-split", split);
  };
  button.addEventListener("click", () => {
    const split = !document.body.hasAttribute("data-split");
    preferences.set("split", split ? "yes" : "");
    const returnToPlace = notePlace();
    choose(split);
    arrange();
    markAddressed();
    addKeyStops();
    returnToPlace?.();
  });
  // A link to a line leaves the focus hundreds of stops from the button.
  document.addEventListener("keydown", (event) => {
    const typing = (event.target as Element).closest("input, select, textarea");
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (event.key === "s" && plain && !typing && button.offsetParent) button.click();
  });
  if (preferences.get("split") && button.offsetParent) choose(true);
}

/** Gives every table the form that the reader chose. */
export function arrange(): void {
  const split = document.body.hasAttribute("data-split");
  for (const table of all<HTMLTableElement>(".file table")) {
    const body = one<HTMLTableSectionElement>("tbody", table);
    const original = unified.get(table);
    if (split && !original) {
      for (const stop of all("a", body)) stop.replaceWith(stop.textContent ?? "");
      unified.set(table, body);
      body.replaceWith(sideBySide(body));
    } else if (!split && original) {
      unified.delete(table);
      body.replaceWith(original);
    }
  }
}

/** Notes the line that is being read: the marked one if it is in view, else the first. Returns what scrolls it back. */
function notePlace(): (() => void) | undefined {
  const top = one(".toolbar").getBoundingClientRect().bottom;
  const inView = (part: Element) => {
    const box = part.getBoundingClientRect();
    return !part.parentElement?.closest("details:not([open])") && box.bottom > top && box.top < innerHeight;
  };
  const rows = all(".file")
    .filter(inView)
    .flatMap((file) => all<HTMLTableRowElement>("tr", file).filter(inView));
  const row = rows.find((row) => row.classList.contains("marked")) ?? rows[0];
  const file = row?.closest(".file");
  const line = row && lineIn(ownCell(row));
  if (!file || !line) return undefined;
  const before = row.getBoundingClientRect().top;
  return () => {
    layOutUpTo(file);
    scrollBy(0, (rowOf(file, line)?.getBoundingClientRect().top ?? before) - before);
  };
}

/** Sets each run of removed lines beside the added lines that follow it. */
function sideBySide(body: HTMLTableSectionElement): HTMLTableSectionElement {
  const result = element("tbody");
  const half = (row: HTMLTableRowElement | undefined, side: number) =>
    [side, 2].map((index) => {
      const cell = (row?.cells[index]?.cloneNode(true) as HTMLElement | undefined) ?? element("td");
      cell.className = row ? row.className : "none";
      return cell;
    });
  let removed: HTMLTableRowElement[] = [];
  let added: HTMLTableRowElement[] = [];
  const flush = () => {
    for (let i = 0; i < Math.max(removed.length, added.length); i++) {
      result.append(element("tr", {}, ...half(removed[i], 0), ...half(added[i], 1)));
    }
    removed = [];
    added = [];
  };
  for (const row of [...body.rows]) {
    if (row.classList.contains("a")) {
      added.push(row);
    } else if (row.classList.contains("d")) {
      removed.push(row);
    } else {
      flush();
      result.append(element("tr", {}, ...half(row, 0), ...half(row, 1)));
    }
  }
  flush();
  return result;
}
