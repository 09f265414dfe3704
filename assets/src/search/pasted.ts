// People paste what their tools said: a line of code, a URN, or a whole message of tsc, Python, pyright or Pulumi.
// This picks the names out of it. It goes by how names look and are quoted, so it need not know each message.

import { terraformPrefixes, urn } from "../names";

/** Returns what to search for, the most telling first. Plain words give just themselves. */
export function clues(typed: string, providers: string[]): string[] {
  const text = typed.trim().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  const found = inTerraformError(text) ?? (isMessage(text) ? inMessage(firstError(text)) : []);
  if (found.length > 0) return [...new Set(found)];
  const code = inCode(text.replace(block, (_, kind, type) => (kind === "data" ? `data.${type}` : type)));
  return [code, ...asInTerraform(code, providers)];
}

/** Reads the first diagnostic of `validate` or `plan`, which also quotes the user's own names and values. */
function inTerraformError(message: string): string[] | undefined {
  const text = message.replace(/\p{Cc}\[[\d;]*m|[│╷╵]/gu, " ").replace(/\s+/g, " ");
  const [, first = text] = /(Error: .*?)(?= Error: |$)/.exec(text) ?? [];
  const [, mode, blockType] = /\bin (resource|data|ephemeral) "([\w-]+)"/.exec(first) ?? [];
  const [, lackedMode, lacked] = /does not support (resource type|data source) "([\w-]+)"/.exec(first) ?? [];
  const [, noun, name] = /\b(argument|attribute|block|[Bb]locks of type)(?: named)? "(\w+)"/.exec(first) ?? [];
  if (lacked) return [lackedMode === "data source" ? `data.${lacked}` : lacked];
  if (!name || !/not expected here|is required|does not have an attribute|has no argument|deprecated/.test(first))
    return;
  // An attribute is that of what a reference names, and not of the block that holds the reference.
  const isRead = noun === "attribute" || first.includes("This object");
  const reference = new RegExp(`((?:data\\.)?[a-z\\d]+_\\w+)\\.\\S*\\.${name}\\b`).exec(first)?.[1];
  const type = isRead ? reference : blockType && (mode === "resource" ? blockType : `${mode}.${blockType}`);
  return type ? [`${type} ${name}`, type, name] : [name];
}

/** Reports whether a message says that the name in it is not there. */
export function saysMissing(typed: string): boolean {
  return /not exist|unexpected keyword|has no |no parameter named|is not a (constructor|function|known)|unrecognized|unknown key|cannot (access|import)|unsupported|not expected here|does not support/i.test(
    typed,
  );
}

/** With --pretty, tsc follows each message with its line of source, which is full of the user's own names. */
function firstError(text: string): string {
  return /\bTS\d+: (.*?[.?])\s*\d+ .*~/s.exec(text.replace(/\p{Cc}\[[\d;]*m/gu, ""))?.[1] ?? text;
}

/** The type of a resource, as in gcp:storage/bucket:Bucket, or gcp:storage:Bucket where Pulumi shows it. */
const token = /\b[a-z][\w-]*:[\w./-]+:[A-Za-z]\w*/g;
const quoted = /(?<!\w)(['"`])(.+?)\1(?!\w)/g;
const snakeOrCamel = /(?<![\w./-])[a-z][a-z\d]*(?:_[a-z\d]+|[A-Z][a-z\d]+)+(?![\w/(-]|\.\w)/g;
/** The opening of a block of Terraform's, and of a call. */
const block = /^(resource|data) "(\w+)".*/;
const call = /^(?:(?:(?:const|let|var) )?\w+ = )?(?:new |await )?([\w.]+)\((?!\d+,\d+\)|\) (?:got|missing)).*/s;

function isMessage(text: string): boolean {
  if (block.test(text) || call.test(text)) return false;
  const length = text.split(/\s+/).length;
  const has = (pattern: RegExp) => text.search(pattern) >= 0;
  return (
    has(urn) ||
    has(/^\w*[Ee]rror: /) ||
    (length > 1 && has(/\w:[\w./-]+:\w+ [(r]/)) ||
    (length > 2 && has(quoted)) ||
    length > 6
  );
}

/** Takes the punctuation and values out of code: `new a.B(`, `'c'`, `d[0].e`, `f=false` and `g: true,`. */
export function inCode(text: string): string {
  return text
    .replace(call, "$1")
    .replace(/(?<![=@])=(?!=).*|: .*/, "")
    .replace(/\[(?:\d*|\*)\]|[?!](?=\.|$)/g, "")
    .replace(/\[(['"])(\w+)\1\]/g, ".$2")
    .replace(/\b(?:types\.)?(?:in|out)puts?\.(?=(?:\w+\.)?[A-Z])/, "")
    .replace(/['"`,;<>{}[\]]/g, " ")
    .trim();
}

/** Reads cloudflare_record or google_storage_bucket where no notes have said what Terraform calls each resource. */
function asInTerraform(text: string, providers: string[]): string[] {
  const [, data, prefix = "", rest = ""] = /^(data\.)?([a-z\d]+)_(\w+)(?:\.[\w-]+)?$/.exec(text) ?? [];
  const name = Object.keys(terraformPrefixes).find((pkg) => terraformPrefixes[pkg] === prefix) ?? prefix;
  if (!providers.includes(name)) return [];
  const parts = rest.split("_");
  // A function's name starts after its module's, which has up to two words.
  const spellings = data ? [1, 0, 2].map((cut) => parts.toSpliced(cut, 0, "get")) : [parts];
  return spellings.map((words) => `${name} ${words.join(" ")}`);
}

/** What a message quotes besides the provider's names. */
const noise = [
  /\bDid you mean.*?\?/g,
  /\(report\w+\)/g,
  /^.*\bFile ".*?", line \d+.*?(?=\b[A-Z]\w*Error: )/gs, // a traceback
  /(?<=`)pulumi config \w+ [\w-]+:/g,
  /'\{.*?\}(?:\[\])*'/g, // the type of the user's own object
  /\bresource ['"][^'"]*['"]/g, // the user's name for a resource
  /(?<=\bvalues at ')[^.']*\./g, // the same, before a path
  /(?<=:\w+) \([^)]*\)/g, // and after a type
];

/** Words of the languages, and of Pulumi's own SDK. */
const builtIn = new Set(
  `string number boolean undefined null any unknown never object typeof true false str int float bool list dict None
  NoneType Any Optional Sequence Mapping Union Awaitable Input Inputs Output OutputInstance Promise Lifted Array
  ResourceOptions CustomResourceOptions self opts resource_name __init__`.split(/\s+/),
);

function inMessage(message: string): string[] {
  const text = noise.reduce((rest, pattern) => rest.replace(pattern, " "), message.replace(urn, " $1 "));
  const quotes = [...text.matchAll(quoted)].map((match) => match[2]?.trim() ?? "");
  const plain = text.replace(quoted, " ").replace(token, " ");

  const frame = /\bpulumi_(\w+)[/\\]((?:\w+[/\\])*)[a-z]\w*\.py"/.exec(message);
  const module = quotes.map(moduleIn).find(Boolean) ?? `${frame?.[1] ?? ""} ${frame?.[2] ?? ""}`.replace(/\W/g, " ");
  const names = quotes.filter((quote) => !moduleIn(quote));
  const owners = [
    ...(text.match(token) ?? []).filter((type) => !type.startsWith("pulumi:pulumi:")),
    ...(plain.match(/\b[A-Z]\w*(?=\._+\w+\(\))|\bget_\w+(?=\(\))/g) ?? []),
    ...(plain.match(/(?<![\w./])[a-z]\w*(?:\.[a-z]\w*)*\.(?:[A-Z]|get)\w*(?= is not)/g) ?? []),
    ...names.flatMap((quote) => (/^[a-z][\w.[\]]*$/.test(quote) ? [] : (quote.match(/\b[A-Z]\w*/g) ?? []))),
  ].filter((name) => !builtIn.has(name));
  const properties = [
    ...names.filter((quote) => /^[a-z][\w.[\]]*(?:\s?=.*)?$/.test(quote)).map(inCode),
    ...(/properties from type '.*?': ([\w, ]+)/.exec(text)?.[1]?.split(", ") ?? []),
    ...(plain.match(snakeOrCamel) ?? []),
  ].filter((name) => !builtIn.has(name));

  const [owner = "", property = ""] = [owners[0], properties[0]];
  const ownerInModule = owner && `${module} ${owner}`;
  const tried = property ? [`${module} ${owner} ${property}`, `${owner} ${property}`] : [];
  // A property that this resource never had is likelier a slip than another resource's.
  tried.push(...(owner.includes(":") ? [owner, property] : [property, ownerInModule, owner]));
  if (!owner && !property) tried.push(module);
  return tried.map((clue) => clue.trim().replace(/\s+/g, " ")).filter(Boolean);
}

/** Returns "gcp notebooks" for the ways in which compilers quote that module, and "" for anything else. */
function moduleIn(quote: string): string {
  const path = /@[\w-]+\/(?:pulumi-)?([\w/-]+)"?(\.[a-z\d]+$)?|^pulumi_([\w.]+)$|^\.([a-z]\w*)$/.exec(quote);
  const parts = path?.slice(1).join(" ").split(/[ /.]/) ?? [];
  return parts.filter((part) => part && !["index", "types", "input", "output"].includes(part)).join(" ");
}
