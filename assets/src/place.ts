// Keeps the reader's place, and the folds that they opened, over a reload or a visit to another page. The browser would
// go back to a number of pixels, where by then other folds are open and other files laid out.

import { layOutUpTo } from "./anchors";
import { find, unpackShown } from "./bulk";
import { one } from "./dom";

/** The way to an element: the id of the nearest that has one, and then the index of each child. */
type Path = [id: string, ...children: number[]];

interface Place {
  address: string;
  folds: [Path, boolean][];
  /** What was being read, and how far it was from the top of the window. */
  reading?: [Path, number];
}

/** Storage is small, and "Unfold all" may open tens of thousands. */
const mostFolds = 3000;

const key = () => `annals.place ${location.pathname}`;

function pathTo(element: Element): Path {
  const parent = element.parentElement;
  if (element.id || !parent) return [element.id];
  return [...pathTo(parent), [...parent.children].indexOf(element)];
}

async function elementAt([id, ...children]: Path): Promise<Element | undefined> {
  const walk = (from?: Element | null) => children.reduce((at, i) => at?.children[i], from ?? undefined);
  const found = walk(document.getElementById(id));
  if (found) return found;
  // It may be inside a fold that has only just been opened, and is yet to be filled.
  await new Promise((resolve) => setTimeout(resolve));
  await unpackShown();
  return walk(await find(id));
}

function reading(): Place["reading"] {
  const { left, width } = one("main").getBoundingClientRect();
  const under = document.elementFromPoint(left + width / (innerWidth > 960 ? 2.5 : 2), innerHeight / 3);
  const element = under?.closest("tr, li, details, section, main");
  return element ? [pathTo(element), element.getBoundingClientRect().top] : undefined;
}

export function keepPlace(): void {
  const toggled = new Set<HTMLDetailsElement>();
  document.addEventListener("toggle", (event) => toggled.add(event.target as HTMLDetailsElement), true);
  addEventListener("pagehide", () => {
    const folds = [...toggled].filter(({ isConnected }) => isConnected).slice(-mostFolds);
    const place: Place = {
      address: location.href,
      folds: folds.map((fold) => [pathTo(fold), fold.open]),
      reading: reading(),
    };
    try {
      sessionStorage.setItem(key(), JSON.stringify(place));
    } catch {
      // The browser's own guess then stands.
    }
  });
}

function keptPlace(): Place | undefined {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    const place: Place | null = JSON.parse(sessionStorage.getItem(key()) ?? "null");
    return arrival?.type !== "navigate" && place?.address === location.href ? place : undefined;
  } catch {
    return undefined;
  }
}

/** Goes back to where the reader was, if they have come back. */
export async function returnToPlace(): Promise<void> {
  const place = keptPlace();
  for (const [path, open] of place?.folds ?? []) {
    const fold = await elementAt(path);
    if (fold instanceof HTMLDetailsElement) fold.open = open;
  }
  if (!place?.reading) return;
  await new Promise((resolve) => setTimeout(resolve));
  await unpackShown();
  const [path, top] = place.reading;
  const element = await elementAt(path);
  if (!element) return;
  layOutUpTo(element);
  scrollBy(0, element.getBoundingClientRect().top - top);
}
