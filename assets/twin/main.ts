// Runs the rules that exist in both Go and TypeScript under Node.js, for the tests that hold the two against each other:
// generator/internal/testkit/browser/twin_test.go. The standard input names one of the functions below and gives a list
// of arguments, and the standard output is the list of its results. Both are JSON.

import "./browser";

import { loadFor } from "../src/compare/archive";
import type { Entity, Index } from "../src/compare/data";
import { markdown } from "../src/compare/markdown";
import { Pair } from "../src/compare/pair";
import { report } from "../src/compare/report";
import { readStack } from "../src/compare/stack";
import { byVersion, find } from "../src/compare/versions";
import { reportElements } from "../src/compare/view";
import { load } from "../src/load";
import { resolve, split } from "../src/names";
import { fold } from "../src/text";
import { readText, type Tag } from "./browser";

interface Question {
  /** The address of the provider's index. */
  index: string;
  from: string;
  to: string;
  /** The path of a stack export whose resources are all the provider's. */
  stack: string;
}

/** Returns what the compare page shows and copies. */
async function compare(question: Question) {
  const index = await load<Index>(question.index);
  const pair = new Pair(index, find(index, question.from), find(index, question.to));
  const [old, cur] = [index.releases[pair.from], index.releases[pair.to]];
  if (!old || !cur) throw new Error(`${index.provider} lacks ${question.from} or ${question.to}`);
  const file = question.stack && new File([readText(question.stack)], "stack.json");
  const stack = file ? await readStack(file, index.package) : undefined;
  const only = [...new Set(stack?.uses.map(({ token }) => token))].sort();
  const found = report(pair, old, cur, await loadFor(pair, only, true), only, stack);
  const parts = reportElements(found, "", () => "") as unknown as Tag[];
  return {
    verdict: found.verdict,
    changes: parts.flatMap(changesIn),
    onValues: parts.flatMap(changesIn).filter(({ topic }) => topic === "values"),
    outline: parts.filter((part) => is(part, "by-resource")).flatMap(outline),
    requirements: parts.filter((part) => is(part, "requirements")).flatMap((part) => tags(tags(part)[1]).map(text)),
    markdown: markdown(found, "https://example.org/compare"),
  };
}

function is(tag: Tag, className: string): boolean {
  return (tag.attributes.class ?? "").split(" ").includes(className);
}

function tags(parent?: Tag): Tag[] {
  return parent?.children.filter((child) => typeof child !== "string") ?? [];
}

function text(node: Tag | string): string {
  return typeof node === "string" ? node : node.children.map(text).join("");
}

/** Returns the data attributes of each row, once for each of its sides. */
function changesIn(tag: Tag): Record<string, string>[] {
  const data = Object.entries(tag.attributes).filter(([name]) => name.startsWith("data-"));
  const { sides = "", ...row } = Object.fromEntries(data.map(([name, value]) => [name.slice("data-".length), value]));
  const own = row.kind ? sides.split("/").map((side) => ({ ...row, side })) : [];
  return [...own, ...tags(tag).flatMap(changesIn)];
}

/** Returns the texts of the cards in the order of reading, without docs changes, wire names, tags, links and folds' labels. */
function outline(tag: Tag): string[] {
  if (is(tag, "silent") || tag.attributes["data-severity"] === "docs") return [];
  if (tag.name === "p") return [text(tag)];
  if (is(tag, "card")) {
    const [summary, ...body] = tags(tag);
    const rows = body.flatMap(outline);
    return rows.length > 0 ? [text(tags(summary)[0]?.children[0] ?? ""), ...rows] : [];
  }
  if (is(tag, "names")) return tags(tag).flatMap((item) => item.children.slice(0, 1).map(text));
  if (!is(tag, "what")) return tags(tag).flatMap(outline);
  const words = tag.children.filter((child) => typeof child === "string" || !is(child, "wire"));
  return [words.map(text).join("")];
}

/** Returns the tokens that a text names. */
function resolveAll([text, entities]: [string, Entity[]]): string[] {
  return split(text).flatMap((name) => resolve(name, entities).map(({ token }) => token));
}

const functions = { compare, fold, resolveAll, byVersion: ([a, b]: [string, string]) => Math.sign(byVersion(a, b)) };

const { name, args }: { name: keyof typeof functions; args: never[] } = JSON.parse(readText(0));
Promise.all(args.map((arg) => functions[name](arg))).then((results) => console.log(JSON.stringify(results)));
