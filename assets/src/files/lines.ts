// Links to lines: following them, and making them with the mouse or the keyboard.

import { find } from "../bulk";
import { announce, copy } from "../copy";
import { all, element, fragment, one } from "../dom";
import { withoutFilters } from "../query";
import { pageOf } from "./list";
import { type Line, lineIn, numberCell, ownCell, rowOf } from "./rows";

/** Splits an anchor: "PATH", "PATH:L7" or "PATH:R7". */
function parse(anchor: string): { path: string; line?: Line } {
  const [, path, side, number] = /^(.*):([LR])(\d+)$/.exec(anchor) ?? [];
  return path ? { path, line: { side: side as Line["side"], number: Number(number) } } : { path: anchor };
}

function mark(row: Element | null | undefined): void {
  for (const marked of all(".marked")) marked.classList.remove("marked");
  row?.classList.add("marked");
}

/** Marks the line that the address names, if this page has it, and returns its row. */
export function markAddressed(): HTMLTableRowElement | undefined {
  const { path, line } = parse(fragment());
  const file = document.getElementById(path);
  const row = file && line ? rowOf(file, line) : undefined;
  mark(row);
  if (row && line) moveKeyStop(numberCell(row, line.side) as HTMLTableCellElement);
  return row;
}

/** The folder of the files has its first page under two names. */
function pageName(url: { pathname: string }): string {
  return url.pathname.replace(/.*\//, "").replace(/\.html$/, "") || "index";
}

function goTo(page: URL): null {
  page.search = location.search;
  page.hash = location.hash;
  location.replace(page);
  return null;
}

/** Finds a file or a line on this page, or leaves for the page that has it. */
export async function findLine(anchor: string): Promise<Element | null> {
  const { path, line } = parse(anchor);
  const file = await find(path);
  const row = markAddressed();
  if (row || (file && !line && file.tagName !== "LI")) return row ?? file;
  if (!document.querySelector(".file-list")) return null;
  const page = (await pageOf(path, line)) ?? new URL("index.html", location.href);
  if (pageName(page) !== pageName(location)) return goTo(page);
  if (!file) announce("This release did not change that file.", 8);
  else if (line && file.tagName !== "LI") announce(`Line ${line.number} is not among this file’s changes.`, 8);
  return file;
}

/** The first page leads to any line, whichever page a later build puts it on. */
function linkTo(cell: HTMLTableCellElement): URL | undefined {
  const line = lineIn(cell);
  const path = encodeURIComponent(cell.closest(".file")?.id ?? "").replaceAll("%2F", "/");
  return (
    line && withoutFilters(new URL(`index.html${location.search}#${path}:${line.side}${line.number}`, location.href))
  );
}

// A file has one stop for the Tab key: a link on one of its numbers, which the arrow keys move.

function moveKeyStop(cell: HTMLTableCellElement): HTMLAnchorElement {
  for (const old of all("td > a", cell.closest(".file") as Element)) old.replaceWith(old.textContent ?? "");
  const label = `Copy a link to line ${cell.textContent}; the up and down keys choose another`;
  const stop = element("a", { href: String(linkTo(cell)), "aria-label": label }, cell.textContent ?? "");
  cell.replaceChildren(stop);
  return stop;
}

export function addKeyStops(): void {
  for (const file of all(".file")) {
    const row = file.querySelector("tr");
    if (row && !file.querySelector("td > a")) moveKeyStop(ownCell(row));
  }
}

const steps: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20 };

function step(event: KeyboardEvent): void {
  const stop = event.target as Element;
  const by = steps[event.key];
  if (!by || !stop.matches(".file td > a")) return;
  event.preventDefault();
  const rows = all<HTMLTableRowElement>("tr", stop.closest(".file") as Element);
  const at = rows.indexOf(stop.closest("tr") as HTMLTableRowElement);
  const row = rows[Math.max(0, Math.min(rows.length - 1, at + by))] as HTMLTableRowElement;
  (row.closest("details") as HTMLDetailsElement).open = true;
  moveKeyStop(ownCell(row)).focus();
}

function copyLink(event: MouseEvent): void {
  const cell = (event.target as Element).closest("td");
  const link = cell && linkTo(cell);
  if (!link) return;
  event.preventDefault();
  history.replaceState(history.state, "", link.hash);
  mark(cell.parentElement);
  void copy(link.href, "Link");
}

export function enableLineLinks(): void {
  const main = one("main");
  main.addEventListener("click", copyLink);
  main.addEventListener("keydown", step);
  main.addEventListener("keyup", (event) => {
    if (event.key === "Tab" && (event.target as Element).matches(".file td > a")) {
      announce("↑ and ↓ choose a line. Enter copies its link.", 4);
    }
  });
}
