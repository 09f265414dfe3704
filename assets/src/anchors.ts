// Brings the address's anchor into view, whether it is folded, filtered away or still in a parcel, and explains one
// that is missing.

import { complain, find, unpackShown } from "./bulk";
import { announce } from "./copy";
import { all, fragment, one } from "./dom";

/** What a missing anchor means, on the pages where a link from elsewhere can have one. */
const missing: Record<string, string> = {
  "exports-page": "This page has no such entry: that release did not touch the export, or it is not archived.",
  "release-page": "This release does not list that change. The resource’s timeline says which release does.",
  "timeline-page": "This timeline has no such entry: that release did not touch it, or it is not archived.",
};

/** Returns the element to show for an anchor, if there is one. It tells the reader where that is not what they asked for. */
type Finder = (anchor: string) => Promise<Element | null>;

let finder: Finder = async (anchor) => {
  const target = await find(anchor);
  const explanation = missing[document.body.className];
  if (target || !explanation || !/^v\d|[:.@]/.test(anchor)) return target;
  announce(explanation, 8);
  return (await find(anchor.replace(/@.*/, ""))) ?? find(anchor.replace(/\/(input|output)\..*|\/[^/:]*$/, ""));
};

/** For a page whose anchors are not all ids. */
export function findAnchorsWith(own: Finder): void {
  finder = own;
}

/** The event on the document when a link has shown something that a filter hid. Counts may then be out of date. */
export const unfiltered = "annals-unfiltered";

/** Opens and shows everything around an element, and enough of its inside that it does not look empty. */
function uncover(target: Element): void {
  const filtered = target.closest("[hidden]");
  for (let at: Element | null = target; at; at = at.parentElement) {
    if (at instanceof HTMLDetailsElement) at.open = true;
    at.removeAttribute("hidden");
  }
  for (const fold of all<HTMLDetailsElement>(":scope:is(.citation, .events > *) > details", target)) fold.open = true;
  if (filtered) {
    for (const inner of all("[hidden]", target)) inner.hidden = false;
    announce("Your filter leaves this out. It is shown because the link leads to it.", 6);
    document.dispatchEvent(new Event(unfiltered));
  }
}

/**
 * Files of line diffs are laid out only near the window, and have a guessed height until then. This lays out those that
 * will be near it once an element is scrolled to, so that they do not push that away afterwards.
 */
export function layOutUpTo(target: Element): void {
  const own = target.closest(".file");
  let above = 0;
  for (let file = own; file && above < 3 * innerHeight; file = file.previousElementSibling) {
    file.classList.add("laid-out");
    if (file !== own) above += file.clientHeight;
  }
}

async function reveal(anchor: string, scroll: boolean): Promise<void> {
  await unpackShown();
  const target = await finder(anchor);
  if (!target || anchor !== fragment()) return;
  uncover(target);
  await unpackShown();
  // An element that came after the address is not its :target until the browser is led there again.
  if (target.id === anchor && !target.matches(":target") && scroll) location.replace(location.href);
  if (!scroll) return;
  layOutUpTo(target);
  target.scrollIntoView();
}

/** Shows the address's anchor. With scroll false, the window stays where the browser has put it. */
async function follow(scroll = true): Promise<void> {
  history.replaceState({ ...history.state, visited: true }, "");
  if (fragment()) await reveal(fragment(), scroll).catch(complain);
}

/** The skip link moves the focus alone, because search and compare keep their state in the fragment. */
export function enableSkipLink(): void {
  one(".skip").addEventListener("click", (event) => {
    event.preventDefault();
    const main = one("main");
    main.tabIndex = -1;
    main.focus();
  });
}

export function followAnchors(): Promise<void> {
  // Back and Forward lead to an entry that has been visited, and the browser knows the place in it.
  addEventListener("hashchange", ({ newURL }) => newURL === location.href && follow(!history.state?.visited));
  // A link to the anchor that the address already has fires no hashchange.
  document.addEventListener("click", (event) => {
    if (!event.defaultPrevented && (event.target as Element).closest("a")?.href === location.href) void follow();
  });
  return follow();
}
