// Reads the types of the resources in Terraform's state, and nothing else of it.

import { terraformAddress } from "../names";
import type { Entity } from "./data";

/** Returns the types in the output of `state list`, as pages name them. */
export function typesInList(text: string): string[] {
  const addresses = text.replace(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g, "").split(/\s+/);
  return addresses.flatMap((address) => terraformAddress.exec(address)?.[1] ?? []);
}

interface Module {
  resources?: { mode?: unknown; type?: unknown }[];
  child_modules?: Module[];
}

function typesInModule({ resources, child_modules }: Module): string[] {
  const own = (resources ?? []).map(({ mode, type }) => (mode === "managed" ? `${type}` : `${mode}.${type}`));
  return [...own, ...(child_modules ?? []).flatMap(typesInModule)];
}

/** Returns the types in a state file, or in the output of `show -json` or `state list`. Its error never quotes the file. */
export function typesInState(name: string, text: string): string[] {
  let types: string[];
  try {
    const state = /^\s*\{/.test(text) && JSON.parse(text);
    types = state ? typesInModule(state.values?.root_module ?? state) : typesInList(text);
  } catch {
    types = [];
  }
  if (types.length > 0) return types;
  throw new Error(`${name} lists no resources. Give a state that is not encrypted, or the output of state list.`);
}

/** Returns the tokens of the types that are a provider's. One that no archived release has gets the token that it would have. */
export function tokensOf(types: string[], provider: string, among: Entity[]): string[] {
  const prefix = `${provider.split("-")[0]}_`;
  return [...new Set(types)].flatMap((type) => {
    const [name = "", mode = "resource"] = type.split(".").reverse();
    const known = among.find(({ names }) => names[0] === type)?.token;
    return known ?? (name.startsWith(prefix) ? `${provider}:${mode}:${name}` : []);
  });
}
