// All that the page says of two releases, before it becomes elements or Markdown.

import { count } from "../text";
import type { Loaded } from "./archive";
import type { ListedRelease, Sentence } from "./data";
import { judge } from "./impact";
import { type Change, concerns, netChanges, releasesBehind, subjectsOf, withOtherNames } from "./net";
import { aboutNotes, type NoteSection, noteSections, withNotes } from "./notes";
import type { Pair } from "./pair";
import { aboutAbsent, aboutStart, absentFrom } from "./reach";
import { rowsOf, type Section, sections, stackSection, stackSections } from "./rows";
import { counted, headline, stackVerdict, verdict, withCoverage } from "./sentences";
import type { Stack, Use } from "./stack";
import { unseen } from "./value";

export interface Report {
  pair: Pair;
  verdict: string;
  sections: Section[];
  /** For a stack: the changes to its types that do not affect it, and a sentence that counts them. */
  rest?: { summary: string; sections: Section[] };
  /** For a stack: what it cannot speak for. */
  caveat?: string;
  requirements: Sentence[];
  notes: NoteSection[];
  /** Which versions of the Terraform provider the notes cover, and what they lack. */
  aboutNotes: string;
  /** Returns the releases that made a change. */
  behind(change: Change): ListedRelease[];
}

/** Compares two releases for the chosen tokens, or for all if there are none. */
export function report(
  pair: Pair,
  old: ListedRelease,
  cur: ListedRelease,
  loaded: Loaded,
  mine: string[],
  stack?: Stack,
): Report {
  const { wording } = pair.index;
  const { subjects: all, needs } = loaded;
  const subjects = subjectsOf(pair, all);
  const renames = subjects.filter(({ from }) => from);
  const everything = netChanges(pair, subjects);
  const changes = everything.filter((change) => mine.length === 0 || concerns(change, mine, renames));
  const steps = pair.steps();
  const notes = noteSections(pair, loaded.notes, withOtherNames(mine, renames));
  const common = {
    pair,
    notes,
    aboutNotes: aboutNotes(pair, old, cur, notes).join(" "),
    requirements: needs?.changes ?? [],
    behind: (change: Change) => releasesBehind(change, steps),
  };
  const own = stack?.uses.filter(({ token }) => mine.includes(token)) ?? [];
  const absent = absentFrom(pair, mine, all);
  const line = (text: string, scope: string) => {
    const compared = mine.length === 0 || absent.length < mine.length || changes.length > 0;
    const opening = compared ? headline(text, old, cur, scope) : "Nothing to compare.";
    const sentences = [
      old === cur ? `Nothing to compare: both versions are ${old.version}.` : opening,
      ...aboutAbsent(old, cur, absent, all),
      ...(stack && own.length > 0 ? aboutStart(pair, old, stack.versions, own, all) : []),
    ];
    return withNotes(
      withCoverage(sentences.join(" "), old, cur, wording) + (needs?.summary ?? ""),
      notes,
      wording.notes,
    );
  };
  if (own.length === 0) {
    const rows = rowsOf(changes, wording);
    const scope = mine.length > 0 ? `, for your ${count(mine.length - absent.length, "resource")}:` : ":";
    return { ...common, verdict: line(verdict(rows, wording), scope), sections: sections(pair, rows) };
  }
  // Nothing is known of what was chosen by hand.
  const byHand = mine.filter((token) => !own.some((use) => use.token === token));
  const uses: Use[] = [...own, ...byHand.map((token): Use => ({ token, inputs: unseen }))];
  const rows = rowsOf(judge(pair, subjects, changes, uses), wording);
  const met = stackSections(pair, rows);
  const rest = rows.filter((row) => !stackSection(row));
  const summary = wording.stack.restOpening + counted(rest.length, wording.stack.restCount);
  const outOfSight = (change: Change) =>
    change.severity === "breaking" &&
    ["function", "export"].includes(change.subject.kind) &&
    !concerns(change, mine, renames);
  return {
    ...common,
    verdict: line(stackVerdict(met, wording), ","),
    sections: met,
    rest: rest.length > 0 ? { summary, sections: sections(pair, rest) } : undefined,
    caveat: everything.some(outOfSight) ? `${wording.stack.unseen}; add yours to “My resources”.` : undefined,
  };
}

/** Returns a report's sections of changes and of notes, in the order of reading. */
export function inOrder({ pair, sections, notes }: Report): (Section | NoteSection)[] {
  const { order } = pair.index.wording.notes;
  return [...sections, ...notes].sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
}

/** Returns the colour of a verdict: that of its gravest change, or of an urgent note. */
export function toneOf({ sections: [gravest], notes }: Report): string {
  const tone = gravest ? (gravest.severity ?? "notice") : "";
  return tone === "breaking" ? tone : (notes.find(({ urgent }) => urgent)?.tone ?? tone);
}
