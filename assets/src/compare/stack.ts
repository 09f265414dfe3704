// Reads the file of `pulumi stack export`: its resource types and provider versions, and nothing else.

import type { Release } from "./data";

export interface Stack {
  types: string[];
  /** Of the given package's providers. */
  versions: string[];
}

interface Resource {
  type?: unknown;
  delete?: unknown;
  inputs?: { version?: unknown };
}

interface Export {
  deployment?: { resources?: unknown };
  checkpoint?: { latest?: { resources?: unknown } };
}

/** PowerShell's > writes UTF-16. JSON opens with an ASCII character, so a zero byte tells the order too. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const little = (first === 0xff && second === 0xfe) || second === 0;
  const big = (first === 0xfe && second === 0xff) || first === 0;
  return new TextDecoder(little ? "utf-16le" : big ? "utf-16be" : "utf-8").decode(bytes);
}

/** Its error never quotes the file, whose values may be secret. */
export async function readStack(file: File, pkg: string): Promise<Stack> {
  const wrong = new Error(`${file.name} is not a stack export. Make one with: pulumi stack export --file stack.json`);
  let parsed: Export | null;
  try {
    parsed = JSON.parse(decode(new Uint8Array(await file.arrayBuffer())));
  } catch {
    throw wrong;
  }
  const deployment = parsed?.deployment ?? parsed?.checkpoint?.latest;
  const resources = deployment?.resources ?? [];
  if (!deployment || !Array.isArray(resources)) throw wrong;
  const live = (resources as (Resource | null)[]).filter((resource) => resource && !resource.delete);
  const providers = live.filter((resource) => resource?.type === `pulumi:providers:${pkg}`);
  const texts = (values: unknown[]) => [...new Set(values.filter((value) => typeof value === "string"))];
  return {
    types: texts(live.map((resource) => resource?.type)),
    versions: texts(providers.map((r) => r?.inputs?.version)).map((version) => version.replace(/^v/, "")),
  };
}

/**
 * Returns the release from which to compare, for a stack that runs these versions: the lowest of them or, if that is
 * not archived, the release before it, so that no change is left out. Failing that it is the earliest.
 */
export function startOf(versions: string[], releases: Release[]): Release | undefined {
  const order = (a: string, b: string) => a.localeCompare(b, "en", { numeric: true });
  const [lowest] = [...versions].sort(order);
  if (lowest === undefined) return undefined;
  return (
    releases.find(({ version }) => version === lowest) ??
    releases.findLast(({ version }) => order(version, lowest) < 0) ??
    releases[0]
  );
}
