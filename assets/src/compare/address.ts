// The compare page's state. It is all in the address: #A...B for the versions, ?only= for "my resources", and ?show=
// for one topic.
//
// A stack's values may be secret, so they are in neither the address nor the history, which a browser writes to disk.
// An entry of the history holds only a ticket for a stack in this page's memory. Back and Forward find the stack by
// that; after a reload the ticket finds nothing, and the page shows what a fresh tab does.

import { fragment } from "../dom";
import { chosen } from "../mine";
import { parameter, queryWith } from "../query";
import type { Stack } from "./stack";

export interface State {
  /** The versions as they are written; empty where the address leaves one to the page. */
  from: string;
  to: string;
  only: string[];
  show: string;
  stack?: Stack;
}

/** What an entry of the history holds. */
interface Entry {
  ticket?: number;
}

const stacks = new Map<number | undefined, Stack>();
/** The entry that is on show. */
let last: Entry = {};

function entry(): Entry | null {
  return history.state?.compare ?? null;
}

export function current(): State {
  // Two dots are as good as three, as in git.
  const [from = "", to = ""] = fragment().includes("..") ? fragment().split(/\.{2,}/) : [];
  const [only, show] = [[...new Set(chosen())], parameter("show")];
  return { from: from.trim(), to: to.trim(), only, show, stack: stacks.get(entry()?.ticket) };
}

/** Reports whether this entry had a stack, which went when the page was reloaded or left. */
export function lostStack(): boolean {
  return entry()?.ticket !== undefined && !current().stack;
}

export function addressOf({ from, to, only, show }: State): string {
  const url = new URL(location.href);
  url.search = queryWith({ only: [...new Set(only)].sort().join(","), show }, "");
  url.hash = `${from}...${to}`;
  return url.href;
}

/** Returns the page's address as others could open it; nothing from disk, unless the site knows where it is published. */
export function publicAddress(state: State): string {
  const canonical = document.querySelector<HTMLLinkElement>("link[rel=canonical]")?.href;
  const { origin, pathname, protocol, search, hash } = new URL(addressOf({ ...state, show: "" }));
  const page = protocol.startsWith("http") ? origin + pathname : canonical;
  return page ? page + search + hash : "";
}

/** Makes a state the current one, as one entry of the history. */
export function push(state: State): void {
  if (addressOf(state) === location.href && state.stack === current().stack) return;
  const known = [...stacks].find(([, stack]) => stack === state.stack)?.[0];
  const ticket = state.stack && (known ?? Math.random());
  if (state.stack) stacks.set(ticket, state.stack);
  last = { ticket };
  history.pushState({ compare: last }, "", addressOf(state));
}

/** Calls show now, and whenever Back, Forward or an edit of the address leads to another state. */
export function follow(show: () => Promise<void>): Promise<void> {
  const arrive = () => {
    // An entry that the browser made, for a fragment that was typed, keeps the stack that was open.
    if (!entry()) history.replaceState({ ...history.state, compare: last }, "");
    last = entry() ?? {};
    return show();
  };
  addEventListener("popstate", arrive);
  return arrive();
}
