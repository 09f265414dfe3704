// "My resources": the tokens that a reader uses. The choice lives in the address, as ?only=A,B, so that it can be
// shared and works from file://.

import type { Entity } from "./compare/data";
import { root } from "./dom";
import { resolve, split } from "./names";
import { parameter, queryWith, setParameters } from "./query";

export function chosen(): string[] {
  return parameter("only").split(",").filter(Boolean);
}

export function choose(tokens: string[]): void {
  setParameters({ only: tokens.join(",") });
}

/** Puts tokens in place of the other names in the choice. One that names nothing stays, and is returned. */
export function resolveChoice(entities: Entity[]): string[] {
  const tokensOf = (name: string) => resolve(split(name).join(" "), entities).map(({ token }) => token);
  const found = chosen().map((name) => ({ name, tokens: tokensOf(name) }));
  choose([...new Set(found.flatMap(({ name, tokens }) => (tokens.length > 0 ? tokens : name)))]);
  return found.flatMap(({ name, tokens }) => (tokens.length > 0 ? [] : name));
}

/** Reports whether a token is among the chosen, or is a method of one. */
export function among(tokens: string[], token: string): boolean {
  return tokens.some((mine) => token === mine || token.startsWith(`${mine}/`));
}

/** Hands the choice on to the provider's other pages, as their links are about to be followed or copied. */
export function carryChoice(): void {
  const provider = document.documentElement.dataset.provider;
  if (!provider) return;
  const folder = new URL(`${root}${provider}/`, location.href).href;
  const carry = (event: Event) => {
    const link = (event.target as Element).closest?.("a");
    const written = link?.getAttribute("href");
    if (!link || !written || written.startsWith("#")) return;
    const url = new URL(written, location.href);
    const query = queryWith({ only: parameter("only") }, "");
    const own = url.search === "" || link.dataset.carries !== undefined;
    if (own && url.href.startsWith(folder) && url.pathname.endsWith(".html") && url.search !== query) {
      url.search = query;
      link.dataset.carries = "";
      link.setAttribute("href", url.href);
    }
  };
  for (const type of ["pointerdown", "focusin", "click"]) {
    document.addEventListener(type, carry, true);
  }
}
