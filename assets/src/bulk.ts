// Puts back the parts of a page that Go's package bulk moved into parcels. Each left a stand-in that names it.

import { announce } from "./copy";
import { all } from "./dom";
import { inflate, load } from "./load";

const parcels = new Map<string, Promise<DocumentFragment[]>>();

async function read(src: string): Promise<DocumentFragment[]> {
  const holder = document.createElement("template");
  holder.innerHTML = await inflate(await load<string>(src));
  return all<HTMLTemplateElement>("template", holder.content).map((part) => part.content);
}

/** Loads a parcel once, and returns the part of it that a name such as "list.js#0" stands for. */
export async function part(name: string): Promise<DocumentFragment> {
  const [src = "", index] = name.split("#");
  const parcel = parcels.get(src) ?? read(src);
  parcels.set(src, parcel);
  try {
    return (await parcel)[Number(index)] as DocumentFragment;
  } catch (error) {
    parcels.delete(src);
    throw error;
  }
}

async function contentOf(standIn: HTMLElement): Promise<DocumentFragment> {
  try {
    return await part(standIn.dataset.src ?? "");
  } catch (error) {
    standIn.classList.add("failed");
    standIn.textContent = (error as Error).message;
    throw error;
  }
}

async function putBack(standIns: HTMLElement[]): Promise<void> {
  const contents = await Promise.all(standIns.map(contentOf));
  // Where another call came first, the stand-in has left the page, and this does nothing.
  for (const [i, content] of contents.entries()) standIns[i]?.replaceWith(content);
}

/** Loads all that is missing under an element. It fails if any of that cannot be had. */
export function unpack(within: ParentNode = document): Promise<void> {
  return putBack(all(".bulk", within));
}

/** Loads all that is missing outside closed folds. */
export function unpackShown(within: ParentNode = document): Promise<void> {
  return putBack(all(".bulk", within).filter((standIn) => !standIn.closest("details:not([open])")));
}

/** Returns the element that has an id, and puts it in the page if it is in a parcel. */
export async function find(id: string): Promise<HTMLElement | null> {
  if (!document.getElementById(id)) {
    const standIns = all(".bulk");
    const contents = await Promise.all(standIns.map(contentOf));
    await putBack(standIns.filter((_, i) => contents[i]?.getElementById(id)));
  }
  return document.getElementById(id);
}

/** Tells the reader that something could not be loaded. What needed it must not go on, or it would report too little. */
export function complain(error: Error): void {
  announce(error.message, 10);
}

export function unpackAsFoldsOpen(): void {
  if (!document.querySelector(".bulk")) return;
  document.addEventListener("toggle", (event) => unpackShown(event.target as Element).catch(complain), true);
  unpackShown().catch(complain);
}
