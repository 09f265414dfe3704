/** Takes the spelling out of a name, as api.Fold does, so that min_lower and minLower agree. */
export function fold(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, "");
}

/** Splits what was typed into folded words: "gcp.storage.Bucket" gives three. */
export function words(query: string): string[] {
  return fold(query)
    .split(/[\s.:/()]+/)
    .filter(Boolean);
}

/** Returns a test for texts that hold every word of a query. */
export function matcher(query: string): (text: string) => boolean {
  const wanted = words(query);
  return (text) => {
    const folded = fold(text);
    return wanted.every((word) => folded.includes(word));
  };
}

export function count(n: number, noun: string): string {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/** Says how many a filter has left: "3 of 120", or just "120". */
export function outOf(shown: number, total: number): string {
  return (shown < total ? `${shown.toLocaleString("en")} of ` : "") + total.toLocaleString("en");
}

/** Says what a filter of names has left. */
export function shownOrNone(shown: number): string {
  return shown > 0 ? `${shown.toLocaleString("en")} shown` : "No name matches";
}

/** Joins items as English does: "a, b and c". */
export function list(items: string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
