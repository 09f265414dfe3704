// Data comes as classic scripts that call annalsData, because a page opened from file:// can fetch nothing else.

import { element, root } from "./dom";

const waiting = new WeakMap<Element, (value: unknown) => void>();
const loaded = new Map<string, Promise<unknown>>();

Object.assign(window, {
  annalsData(value: unknown) {
    const script = document.currentScript;
    if (!script) return;
    waiting.get(script)?.(value);
    waiting.delete(script);
  },
});

export class LoadError extends Error {}

/** Loads a data script once. One that failed is tried again when it is next asked for. */
export function load<T>(src: string): Promise<T> {
  let data = loaded.get(src);
  if (!data) {
    data = new Promise((resolve, reject) => {
      const script = element("script", { src });
      waiting.set(script, resolve);
      const fail = () => {
        loaded.delete(src);
        reject(new LoadError(`Could not load ${src}. Reload the page to try again.`));
      };
      script.onerror = fail;
      // Some hosts answer for a missing file with a page, which loads but calls nothing.
      script.onload = () => waiting.has(script) && fail();
      document.head.append(script);
    });
    loaded.set(src, data);
  }
  return data as Promise<T>;
}

export async function inflate(base64: string): Promise<string> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

const inflated = new Map<string, Promise<unknown>>();

/** Loads the value of a script among the assets, by its address from the site's root. A large one comes as compressed JSON. */
export async function loadShard<T>(address: string): Promise<T> {
  const value = await load<T | string>(root + address);
  if (typeof value !== "string") return value;
  if (!inflated.has(address)) inflated.set(address, inflate(value).then(JSON.parse));
  return inflated.get(address) as Promise<T>;
}
