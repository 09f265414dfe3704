// Turns what a reader typed or pasted into entities, as package naming does in Go. Both answer
// generator/internal/testkit/browser/testdata/twin/resolve.txt.

import type { Entity } from "./compare/data";
import { fold } from "./text";

export const urn = /urn:pulumi:[^\s,]*?::[^\s,]*?::(?:[^\s$,]+\$)*([^\s:$]+:[^\s:]*:[^\s:]+)(?:::[^\s,]*)?/g;
/** Finds in the address of one resource the name of a Terraform provider's own entity. */
export const terraformAddress = /^(?:module\.[\w-]+\.)*((?:data\.|ephemeral\.)?[a-z\d]+_[\w-]+)(?:\.[\w-]+)?$/;
/** A type in Terraform, or the address of one resource of it. */
const inTerraform = /^(data\.)?(([a-z\d]+)_(\w+))(?:\.[\w-]+)?$/;
/** Those that differ from the Pulumi package's name. */
export const terraformPrefixes: Record<string, string> = { gcp: "google", azure: "azurerm" };

/** Returns the names in a list, without their quotes. A URN gives its resource's type. */
export function split(text: string): string[] {
  const names = text.replace(urn, " $1 ").split(/[\s,;"'`“”‘’[\]]+/);
  return names.filter((name) => /[^*-]/.test(name));
}

/** Returns a token's package, module and name. The module loses a last part that repeats the name. */
export function splitToken(token: string): [string, string, string] {
  const [pkg = "", module = "", ...rest] = token.split(":");
  if (rest.length === 0) return [pkg, "index", module || pkg];
  const [name, slash] = [rest.join(":"), module.lastIndexOf("/")];
  const repeats = slash >= 0 && module.slice(slash + 1).toLowerCase() === name.toLowerCase();
  return [pkg, (repeats ? module.slice(0, slash) : module) || "index", name];
}

/**
 * Returns the entities that people could mean by one name: a token, a Terraform name, or a dotted name in any language's
 * spelling, with or without its package and module.
 */
export function resolve<E extends Entity>(name: string, among: E[]): E[] {
  const parts = nameParts(name);
  const shortToken = (token: string) => splitToken(token).join(":").toLowerCase();
  const exact = firstFound(among, [
    ({ token }) => token === name,
    ({ token }) => name.includes(":") && shortToken(token) === shortToken(name),
    ({ kind, names }) => kind !== "export" && names.includes(name) && parts.length > 1,
  ]);
  if (exact.length > 0 || parts.length === 0) return exact;
  const terraform = byTerraformName(name, among);
  if (terraform.length > 0) return terraform;
  const runTogether = parts.length === 1 && name.includes("_");
  let found = firstFound(among, [
    (e) => !runTogether && spellings(e).some((own) => own.slice(-parts.length).join(".") === parts.join(".")),
    // As in storage_bucket.
    (e) => spellings(e).some((own) => own.some((_, i) => own.slice(i).join("") === parts.join(""))),
  ]);
  found = prefer(found, ({ kind }) => kind !== "export");
  // One enum is often exported twice, as iam.Policy and types.enums.iam.Policy. A whole name means the one that has it.
  found = prefer(found, ({ kind, names }) => kind === "export" && names.includes(name));
  return prefer(found, (e) => e.kind === "export" && spellings(e).some((own) => own.length <= parts.length + 1));
}

/** Goes by the names that a repository states, and else by spelling. Only a data source's name may start with "data.". */
export function byTerraformName<E extends Entity>(name: string, among: E[]): E[] {
  const type = terraformAddress.exec(name)?.[1];
  const own = among.filter(({ names }) => names[0] === type);
  if (own.length > 0) return own;
  const [, isData, whole, prefix = "", written = ""] = inTerraform.exec(name) ?? [];
  if (!whole) return [];
  const rest = fold(written);
  const spelt = ({ token, kind }: E, withModule: boolean) => {
    const [pkg, ...others] = splitToken(token);
    if (prefix !== fold(pkg) && prefix !== terraformPrefixes[pkg]) return false;
    const [module, own] = [fold(others[0]), fold(kind === "function" ? others[1].replace(/^get/, "") : others[1])];
    const alone = !withModule || module === "index" || own.startsWith(module);
    return rest === module + own || (rest === own && alone) || prefix + rest === own;
  };
  const tests = [(e: E) => e.terraform === whole, (e: E) => spelt(e, true), (e: E) => !e.terraform && spelt(e, false)];
  const kinds = isData ? ["function"] : ["resource", "function"];
  return firstFound(
    among,
    kinds.flatMap((kind) => tests.map((fits) => (e: E) => e.kind === kind && fits(e))),
  );
}

/** Returns some entities, and then those that take their places. */
export function withSuccessors<E extends Entity>(found: E[], among: E[]): E[] {
  const successors = among.filter((e) => !found.includes(e) && found.some(({ successor }) => successor === e.token));
  return [...found, ...successors];
}

function nameParts(name: string): string[] {
  return fold(name.replace(/^(@pulumi\/|pulumi[_-])/, ""))
    .split(/[.:/() ]+/)
    .filter(Boolean);
}

const spelt = new WeakMap<Entity, string[][]>();

/** Returns the parts of each whole name of an entity, with its package first. */
function spellings(entity: Entity): string[][] {
  let all = spelt.get(entity);
  if (all) return all;
  const [pkg, module, own] = splitToken(entity.token);
  const isProvider = pkg === "pulumi" && module === "providers";
  const names = isProvider || entity.kind === "export" ? entity.names : [`${module}.${own}`, ...entity.names];
  all = names.map((name) => nameParts(`${isProvider ? own.split("/")[0] : pkg}.${name}`));
  spelt.set(entity, all);
  return all;
}

function firstFound<T>(items: T[], tests: ((item: T) => boolean)[]): T[] {
  for (const test of tests) {
    const found = items.filter(test);
    if (found.length > 0) return found;
  }
  return [];
}

function prefer<T>(items: T[], test: (item: T) => boolean): T[] {
  return firstFound(items, [test, () => true]);
}
