// Stands in, under Node.js, for the little that the compare page's rules and view need of a browser.
// Node.js runs in a built site's folder. Import this file first: the page's modules look for a document as they load.

declare function require(name: "node:fs"): { readFileSync(file: string | 0, encoding: "utf8"): string };

/** Reads a file; 0 is the standard input. */
export function readText(file: string | 0): string {
  return require("node:fs").readFileSync(file, "utf8");
}

/** An element. Every fold is open. */
export class Tag {
  readonly attributes: Record<string, string> = {};
  readonly children: (Tag | string)[] = [];
  onload?: () => void;

  constructor(readonly name: string) {}

  setAttribute(name: string, value: string): void {
    this.attributes[name] = value;
  }

  append(...children: (Tag | string)[]): void {
    this.children.push(...children);
  }

  hasChildNodes(): boolean {
    return this.children.length > 0;
  }

  addEventListener(type: string, listener: () => void): void {
    if (type === "toggle") listener();
  }
}

const page = {
  documentElement: { dataset: {} },
  currentScript: undefined as Tag | undefined,
  createElement: (name: string) => new Tag(name),
  head: {
    append(script: Tag): void {
      page.currentScript = script;
      new Function(readText(script.attributes.src ?? ""))();
      script.onload?.();
    },
  },
};

class TextReader {
  result = "";
  onload?: () => void;

  async readAsText(file: Blob): Promise<void> {
    this.result = await file.text();
    this.onload?.();
  }
}

Object.assign(globalThis, { window: globalThis, innerWidth: 1440, document: page, FileReader: TextReader });
