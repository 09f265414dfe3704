// The line diffs: filtering and folding files, side by side, and links to lines.

import { reveal } from "./anchors";
import { announce, copy } from "./copy";
import { all, element, fragment, one, onFilter, preferences } from "./dom";

export function startFiles(): void {
  const filter = document.querySelector<HTMLInputElement>(".file-filter");
  if (filter) onFilter(filter, () => filterFiles(filter.value.trim().toLowerCase()));
  if (document.querySelector("details.file")) {
    enableFolding();
    enableSplitting();
    one(".diffs").addEventListener("click", linkToLine);
  }
  followAnchor();
  addEventListener("hashchange", followAnchor);
}

function filterFiles(text: string): void {
  for (const folder of all(".file-group details")) {
    const name = one("summary", folder).textContent;
    const rows = all("li", folder);
    for (const row of rows) {
      row.hidden = !`${name}${row.firstChild?.textContent}`.toLowerCase().includes(text);
    }
    folder.hidden = rows.every((row) => row.hidden);
  }
  let shown = 0;
  for (const group of all<HTMLDetailsElement>(".file-group")) {
    const matches = all("li:not([hidden])", group).length;
    group.hidden = matches === 0;
    if (text && shown === 0) group.open = true;
    shown += matches;
  }
  one("output").textContent = text ? `${shown.toLocaleString("en")} shown` : "";
  for (const file of all("details.file")) {
    file.hidden = !file.id.toLowerCase().includes(text);
  }
}

function enableFolding(): void {
  const button = one(".fold-all");
  let open = true;
  button.addEventListener("click", () => {
    open = !open;
    button.textContent = open ? "Fold all" : "Unfold all";
    for (const file of all<HTMLDetailsElement>("details.file")) file.open = open;
  });
}

/** Each table's unified rows, while it is shown side by side. */
const unified = new Map<HTMLTableElement, HTMLTableSectionElement>();

function enableSplitting(): void {
  const button = one("button.split");
  const show = (split: boolean) => {
    button.setAttribute("aria-pressed", String(split));
    document.body.toggleAttribute("data-split", split);
    for (const table of all<HTMLTableElement>(".file table")) {
      const body = one<HTMLTableSectionElement>("tbody", table);
      if (split) unified.set(table, body);
      body.replaceWith(split ? sideBySide(body) : (unified.get(table) ?? body));
    }
  };
  button.addEventListener("click", () => {
    const split = !document.body.hasAttribute("data-split");
    preferences.set("split", split ? "yes" : "");
    show(split);
    markLine(addressedLine());
  });
  if (preferences.get("split") && button.offsetParent) show(true);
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

/** The column of a row that has its number in the old file (L) or the new (R). */
function numberColumn(side: string): number {
  return side === "L" ? 0 : document.body.hasAttribute("data-split") ? 2 : 1;
}

function linkToLine(event: MouseEvent): void {
  const cell = (event.target as Element).closest("td");
  const side = ["L", "R"].find((side) => numberColumn(side) === cell?.cellIndex);
  const file = cell?.closest(".file");
  if (!cell?.textContent || !side || !file) return;
  history.replaceState(null, "", `#${encodeURI(file.id)}:${side}${cell.textContent}`);
  markLine(cell.parentElement);
  void copy(location.href, "Link");
}

function markLine(row: Element | null | undefined): void {
  for (const marked of all(".marked")) marked.classList.remove("marked");
  row?.classList.add("marked");
}

/** Splits the fragment: "PATH", "PATH:L7" or "PATH:R7". */
function addressed(): { file: HTMLElement | null; side: string; number?: string } {
  const [, path = fragment(), side = "", number] = /^(.*):([LR])(\d+)$/.exec(fragment()) ?? [];
  return { file: document.getElementById(path), side, number };
}

function addressedLine(): HTMLTableRowElement | undefined {
  const { file, side, number } = addressed();
  if (!file || !number) return undefined;
  return all<HTMLTableRowElement>("tr", file).find((row) => row.cells[numberColumn(side)]?.textContent === number);
}

function followAnchor(): void {
  const { file, number } = addressed();
  const row = addressedLine();
  markLine(row);
  if (file?.tagName === "LI") {
    // The list of files holds the anchors of those whose lines are on another page.
    const link = file.querySelector("a");
    if (link) location.replace(link.href.replace(/[?#].*/, "") + location.search + location.hash);
  } else if (file && number) {
    reveal(row ?? file);
    if (!row) announce(`Line ${number} is not among the lines on this page.`, 8);
  }
}
