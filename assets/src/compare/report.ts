// All that the page says of two releases, before it becomes elements or Markdown.

import { among } from "../mine";
import { count } from "../text";
import { type Loaded, providerToken } from "./archive";
import { type Arrangement, arrange, type Counts, countItems, inWords, itemsOf, noteItems } from "./cards";
import type { ListedRelease, Sentence } from "./data";
import { judge } from "./impact";
import { type Change, concerns, netChanges, releasesBehind, subjectsOf, withOtherNames } from "./net";
import { aboutNotes, notesOn, releasesOf } from "./notes";
import type { Pair } from "./pair";
import { aboutAbsent, aboutStart, absentFrom } from "./reach";
import { rowsOf, topicForStack, topicOf } from "./rows";
import { headline, stackVerdict, verdict, withCoverage } from "./sentences";
import type { Stack, Use } from "./stack";
import { unseen } from "./value";

export interface Report {
  pair: Pair;
  verdict: string;
  tone: string;
  counts: Counts;
  /** Returns the cards with only the topics that pass a test. */
  only(wanted: (topic: string) => boolean): Arrangement;
  all: Arrangement;
  /** For a stack: what it cannot speak for. */
  caveat?: string;
  warnings: { release: ListedRelease; message: string }[];
  requirements: Sentence[];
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
  const subjects = subjectsOf(pair, loaded.subjects);
  const renames = subjects.filter(({ from }) => from);
  const everything = netChanges(pair, subjects);
  const own = stack?.uses.filter(({ token }) => mine.includes(token)) ?? [];
  const isMine = (change: Change) => mine.length === 0 || concerns(change, mine, renames);
  // The provider's settings concern everybody, unless a stack shows which it has.
  const isSetting = ({ subject }: Change) => own.length === 0 && subject.token === providerToken(pair.index);
  const changes = everything.filter((change) => isMine(change) || isSetting(change));
  // Nothing is known of what was chosen by hand.
  const byHand = mine.filter((token) => !own.some((use) => use.token === token));
  const uses: Use[] = [...own, ...byHand.map((token): Use => ({ token, inputs: unseen }))];
  const rows = rowsOf(own.length > 0 ? judge(pair, subjects, changes, uses) : changes, wording);
  const topic = own.length > 0 ? topicForStack : topicOf;
  const notes = notesOn(pair, loaded.notes, withOtherNames(mine, renames));
  const all = arrange(pair, rows, topic, notes);

  const isGeneral = ({ row }: { row?: Change }) => mine.length > 0 && !(row && among(mine, row.subject.token));
  const general = itemsOf([all.provider]).filter(isGeneral);
  const counted = [
    ...itemsOf([all.provider]).filter((item) => !isGeneral(item)),
    ...itemsOf([...all.cards, ...all.quiet]),
    ...noteItems(mine.length > 0 ? [] : all.guide),
  ];
  const counts = countItems(wording, counted);
  const forAll = inWords(countItems(wording, general).filter(([{ urgent }]) => urgent));

  const absent = absentFrom(pair, mine, loaded.subjects);
  const scope = mine.length > 0 ? `, for your ${count(mine.length - absent.length, "resource")}:` : ":";
  let opening =
    own.length > 0
      ? headline(stackVerdict(counts, wording), old, cur, ",")
      : headline(verdict(counts, rows.filter(isMine), wording), old, cur, scope);
  if (mine.length > 0 && absent.length === mine.length && !changes.some(isMine)) opening = "Nothing to compare.";
  const sentences = [
    old === cur ? `Nothing to compare: both versions are ${old.version}.` : opening,
    ...(forAll ? [`For everybody: ${forAll}.`] : []),
    ...aboutAbsent(old, cur, absent, loaded.subjects),
    ...(stack && own.length > 0 ? aboutStart(pair, old, stack.versions, own, loaded.subjects) : []),
  ];
  const outOfSight = (change: Change) =>
    change.severity === "breaking" && ["function", "export"].includes(change.subject.kind) && !isMine(change);
  const [gravest] = counts.map(([topic]) => topic).filter(({ id }) => id !== "unaffected");
  const steps = pair.steps();
  return {
    pair,
    all,
    verdict: withCoverage(sentences.join(" "), old, cur, wording) + (loaded.needs?.summary ?? ""),
    tone: forAll && gravest?.tone !== "breaking" ? "notice" : (gravest?.tone ?? ""),
    counts: countItems(wording, [...counted, ...general]),
    only: (wanted) =>
      arrange(
        pair,
        rows.filter((row) => wanted(topic(row))),
        topic,
        notes.filter((note) => wanted(note.topic)),
      ),
    caveat:
      own.length > 0 && everything.some(outOfSight)
        ? `${wording.stack.unseen}; add yours to “My resources”.`
        : undefined,
    warnings: old === cur ? [] : warningsOf(pair, cur),
    requirements: loaded.needs?.changes ?? [],
    aboutNotes: aboutNotes(pair, old, cur, notes).join(" "),
    behind: (change) => releasesBehind(change, steps),
  };
}

/** Returns those about installing the later release, and about what any release on the way to it brought. */
function warningsOf(pair: Pair, cur: ListedRelease): Report["warnings"] {
  const bringing = pair.from < pair.to ? releasesOf(pair) : [];
  return [
    ...(cur.warnings ?? []).map((message) => ({ release: cur, message })),
    ...bringing.flatMap((release) => (release.brings ?? []).map((message) => ({ release, message }))),
  ];
}
