// Reads the file of `pulumi stack export`, or a backend's checkpoint, as package stack does.

import { type Fields, unquoteSetting, type unseen, valueFrom } from "./value";
import { byVersion, isVersion } from "./versions";

/** One resource. It has no inputs where it is only looked up. */
export interface Use {
  token: string;
  inputs?: Fields | typeof unseen;
  outputs?: Fields | typeof unseen;
}

export interface Stack {
  /** That of its file. */
  name: string;
  uses: Use[];
  /** Of the given package's providers, lowest first. */
  versions: string[];
}

interface Resource {
  type: string;
  /** It was replaced, and awaits deletion. */
  delete?: unknown;
  /** It was looked up with get, so its inputs are not the program's. */
  external?: unknown;
  inputs?: { version?: unknown };
  outputs?: unknown;
}

interface Deployment {
  resources?: unknown;
}

interface Export {
  deployment?: Deployment;
  checkpoint?: { latest?: Deployment };
  /** Of a checkpoint from before they had a version. */
  latest?: Deployment;
}

async function unpacked(file: Blob): Promise<Blob> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const gzipped = first === 0x1f && second === 0x8b;
  return gzipped ? new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).blob() : file;
}

/** Unlike Blob.text, a FileReader heeds the byte order mark of the UTF-16 that PowerShell's > writes. */
export function textOf(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsText(file);
  });
}

/** Its error never quotes the file, whose values may be secret. */
export async function readStack(file: File, pkg: string): Promise<Stack> {
  const wrong = new Error(`${file.name} is not a stack export. Make one with: pulumi stack export --file stack.json`);
  let parsed: Export | null;
  try {
    parsed = JSON.parse(await textOf(await unpacked(file)));
  } catch {
    throw wrong;
  }
  // A checkpoint has no deployment before the first update.
  const deployment = parsed?.deployment ?? parsed?.latest ?? (parsed?.checkpoint && (parsed.checkpoint.latest ?? {}));
  const resources = deployment?.resources ?? [];
  if (!deployment || !Array.isArray(resources) || resources.some((r) => typeof r?.type !== "string")) throw wrong;
  const live = (resources as Resource[]).filter((resource) => !resource.delete);
  const versions = live
    .filter(({ type }) => type === `pulumi:providers:${pkg}`)
    .map(({ inputs }) => inputs?.version)
    .filter((version) => typeof version === "string")
    .map((version) => version.replace(/^v/, ""))
    .filter(isVersion);
  return { name: file.name, uses: live.map(useOf), versions: [...new Set(versions)].sort(byVersion) };
}

function useOf({ type, external, inputs, outputs }: Resource): Use {
  const use: Use = { token: type, inputs: external ? undefined : objectFrom(inputs), outputs: objectFrom(outputs) };
  if (type.startsWith("pulumi:providers:") && use.inputs instanceof Map) {
    for (const [key, setting] of use.inputs) use.inputs.set(key, unquoteSetting(setting));
  }
  return use;
}

function objectFrom(json: unknown): Fields | typeof unseen {
  const value = valueFrom(json);
  return value instanceof Map || typeof value === "symbol" ? value : new Map();
}
