// What an upgrade does to a stack, by the rules of package impact. It follows the stack's own values through the
// types. Where the stack or the page's data does not tell, it says so: nothing is unaffected for want of evidence.

import type { Doubt, Property, Runs, Shape, Side, Subject, Type } from "./data";
import { type Change, changesOf, declaration, identity } from "./net";
import { docsChanged, itemAt, type Pair, valueAt } from "./pair";
import { type Answer, fits, holdsKind, holdsLiteral, not, objectsIn, resembles } from "./shape";
import type { Use } from "./stack";
import { type Fields, unseen, type Value } from "./value";

/** The verdicts on a stack, mildest first. */
const outcomes = [undefined, "unaffected", "changes", "review", "breaks"] as const;
export type Outcome = (typeof outcomes)[number];

export function graver(a: Outcome, b: Outcome): boolean {
  return outcomes.indexOf(a) > outcomes.indexOf(b);
}

export interface Judged extends Change {
  /** Missing with no stack, and for additions and docs changes. */
  outcome?: Outcome;
  doubt?: Doubt;
  /** It is to what the docs say of the values or default of an input that the stack sets. */
  onValues?: boolean;
}

/** Returns the changes, each with the gravest that it does to any use. */
export function judge(pair: Pair, subjects: Subject[], changes: Change[], uses: Use[]): Judged[] {
  const judged = new Map<string, Judged>();
  for (const change of changes) {
    const matters = change.severity === "breaking" || change.severity === "notice";
    judged.set(identity(change), { ...change, outcome: matters ? "unaffected" : undefined });
  }
  const byToken = new Map(subjects.map((subject) => [subject.from ?? subject.token, subject]));
  for (const token of new Set(uses.map((use) => use.token))) {
    const subject = byToken.get(token);
    if (!subject || !valueAt(subject.named, pair.from)) continue;
    for (const change of judged.values()) {
      if (change.subject.token.startsWith(`${token}/`)) meet(change, "calls");
    }
    const entity = new EntityJudge(pair, subject, judged);
    for (const use of uses) {
      if (use.token === token) entity.judge(use);
    }
  }
  return [...judged.values()];
}

/** Records that a use meets a change or, with a doubt, that it may. No notice can break a program. */
function meet(change: Judged, doubt?: Doubt): void {
  if (!change.outcome || change.kind === "undeprecated") return;
  const ifBreaking = doubt ? "review" : "breaks";
  const outcome = change.severity === "breaking" ? ifBreaking : "changes";
  if (
    graver(outcome, change.outcome) ||
    (outcome === change.outcome && (!doubt || (doubt === "state" && change.doubt)))
  ) {
    change.outcome = outcome;
    change.doubt = doubt;
  }
}

interface Member {
  side: Side;
  type: Type;
  property: Property;
}

type Objects = (Fields | typeof unseen)[];

class EntityJudge {
  private readonly own: Judged[] = [];
  private readonly byDeclaration = new Map<string, Judged[]>();

  constructor(
    private readonly pair: Pair,
    private readonly subject: Subject,
    judged: Map<string, Judged>,
  ) {
    for (const found of changesOf(pair, subject)) {
      const change = judged.get(identity(found));
      if (change && found.place) {
        const key = declaration(pair, found.side, found.place.type, found.place.property);
        this.byDeclaration.set(key, [...(this.byDeclaration.get(key) ?? []), change]);
      } else if (change) {
        this.own.push(change);
      }
    }
  }

  judge(use: Use): void {
    for (const change of this.own) meet(change);
    this.doubtAll(this.top(""), "value");
    // Pulumi long recorded no inputs of components.
    const recordedNone = use.inputs instanceof Map && use.inputs.size === 0;
    const inputs = recordedNone && valueAt(this.subject.component, this.pair.from) ? unseen : use.inputs;
    if (inputs === unseen) {
      this.doubtAll(this.top("input"), "inputs");
    } else if (inputs) {
      this.judgeInputs(this.top("input"), inputs);
    }
    this.judgeState(this.top("output"), use.outputs ? [use.outputs] : []);
    this.judgeOutputs(this.top("output"), this.top("input"), inputs ? [inputs] : [], use.outputs ? [use.outputs] : []);
  }

  /** Judges an object of the stack's. doubt is set where it may be of another type of a union. */
  private judgeInputs(members: Member[], object: Fields, doubt?: Doubt): void {
    for (const member of members) {
      const { property } = member;
      const value = object.get(property.name);
      for (const change of this.changesAt(member)) {
        if (change.kind === docsChanged && value !== undefined && this.pair.differs(property.says))
          change.onValues = true;
        const [met, why] = this.meets(change, property, value);
        if (met !== false) meet(change, doubt ?? (met ? undefined : why));
      }
      if (value !== undefined) this.judgeNested(member, objectsIn(value, this.oldShape(property)), doubt);
    }
  }

  private judgeNested(member: Member, objects: Objects, doubt?: Doubt): void {
    const all = this.pair.held(this.subject, member.property);
    for (const object of objects) {
      if (object === unseen) {
        this.doubtAll(this.below(member), "value");
        continue;
      }
      const fitting = all.filter(({ outlines }) => this.mayBe(object, outlines));
      const likely = fitting.length > 0 ? fitting : all;
      for (const type of likely)
        this.judgeInputs(membersOf("input", type), object, likely.length > 1 ? "value" : doubt);
    }
  }

  private mayBe(object: Fields, outlines: Runs | undefined): boolean {
    const outline = itemAt(this.subject.outlines, outlines, this.pair.from);
    return !outline || resembles(object, outline);
  }

  /** Reports whether a change touches an input that is set to a value or left unset, and why that may be unknown. */
  private meets(change: Change, property: Property, value: Value | undefined): [Answer, Doubt?] {
    if (change.when === "unset" || value === undefined) return [change.when === "unset" && value === undefined];
    const fitsNow = () => fits(value, itemAt(this.subject.shapes, property.shapes, this.pair.to));
    switch (change.kind) {
      case "type-changed":
        // A resource that was passed shows as its ID.
        return fitsNow() && holdsKind(this.oldShape(property), "foreign")
          ? [undefined, "source"]
          : [not(fitsNow()), "value"];
      case "enum-removed": {
        // An open enum still takes the value, but no longer names it.
        const holds = holdsLiteral(value, change.before);
        return holds && fitsNow() ? [undefined, "source"] : [holds, "value"];
      }
      case "enum-deprecated":
        return [holdsLiteral(value, change.after), "value"];
      case "plain-changed":
      case "type-renamed":
        return [undefined, "source"];
    }
    return [true];
  }

  /**
   * Doubts each change to an output, since a stack does not show reads. It spares an output that mirrors an input
   * which is not set, unless the stack holds a value for it: there is nothing there to read.
   */
  private judgeOutputs(outputs: Member[], inputs: Member[], set: Objects, held: Objects): void {
    if (set.includes(unseen) || held.includes(unseen)) {
      this.doubtAll(outputs, "reads");
      return;
    }
    for (const output of outputs) {
      const { name } = output.property;
      const shape = this.oldShape(output.property);
      if (!shape) continue;
      const mirrors = inputs.filter(({ property }) => property.name === name && this.oldShape(property));
      const [setHere, heldHere] = [valuesOf(set, name), valuesOf(held, name)];
      if (!mirrors[0]) {
        this.doubtAll([output], "reads");
      } else if (setHere.length + heldHere.length > 0) {
        for (const change of this.changesAt(output)) meet(change, "reads");
        const inputShape = this.oldShape(mirrors[0].property);
        const setBelow = setHere.flatMap((value) => objectsIn(value, inputShape));
        const heldBelow = heldHere.flatMap((value) => objectsIn(value, shape));
        const inputsBelow = mirrors.flatMap((mirror) => this.below(mirror));
        if (setBelow.length + heldBelow.length > 0)
          this.judgeOutputs(this.below(output), inputsBelow, setBelow, heldBelow);
      }
    }
  }

  /** Finds the retyped outputs for which the state holds a value that only the old type takes. */
  private judgeState(outputs: Member[], held: Objects): void {
    for (const output of outputs) {
      const values = valuesOf(held, output.property.name);
      const shape = itemAt(this.subject.shapes, output.property.shapes, this.pair.to);
      if (!shape || values.length === 0) continue;
      for (const change of this.changesAt(output))
        if (change.kind === "type-changed" && values.some((value) => fits(value, shape) === false))
          meet(change, "state");
      const below = values.flatMap((value) => objectsIn(value, this.oldShape(output.property)));
      this.judgeState(this.below(output), below);
    }
  }

  /** Records a doubt about every change at the members and below them. */
  private doubtAll(members: Member[], doubt: Doubt): void {
    const entered = new Set<Type>();
    const queue = [...members];
    for (const member of queue) {
      for (const change of this.changesAt(member)) meet(change, doubt);
      for (const type of this.pair.held(this.subject, member.property)) {
        if (!entered.has(type)) queue.push(...membersOf(member.side, type));
        entered.add(type);
      }
    }
  }

  private top(side: Side): Member[] {
    const top = this.subject.types?.find((type) => !type.owners && (type.side ?? "") === side);
    return top ? membersOf(side, top) : [];
  }

  private below({ side, property }: Member): Member[] {
    return this.pair.held(this.subject, property).flatMap((type) => membersOf(side, type));
  }

  private changesAt({ side, type, property }: Member): Judged[] {
    return this.byDeclaration.get(declaration(this.pair, side, type, property)) ?? [];
  }

  private oldShape(property: Property): Shape | undefined {
    return itemAt(this.subject.shapes, property.shapes, this.pair.from);
  }
}

function membersOf(side: Side, type: Type): Member[] {
  return (type.properties ?? []).map((property) => ({ side, type, property }));
}

function valuesOf(objects: Objects, key: string): Value[] {
  return objects
    .map((object) => (object === unseen ? undefined : object.get(key)))
    .filter((value) => value !== undefined);
}
