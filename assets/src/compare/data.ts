// The compare page's data. Package compare explains each field, and makes every verdict.

export type Severity = "breaking" | "notice" | "addition" | "docs";
export type Side = "" | "input" | "output";

export interface Index {
  provider: string;
  /** The Pulumi package's name. */
  package: string;
  latest: number;
  releases: Release[];
  scripts: string[];
}

export interface Release {
  version: string;
  href: string;
  day: string;
  base: number;
  language: string;
  coverage: "full" | "partial" | "none";
  warnings: number;
}

export interface Subject {
  token: string;
  kind: string;
  name: string;
  href: string;
  from?: string;
  tracks: [own: Track, ...properties: Track[]];
  verdicts: Verdict[];
}

/** A release's index and the value from that release on, in turn. */
export type Runs = number[];

export interface Track {
  side?: Side;
  path?: string;
  local?: string;
  states?: Runs;
  pairs?: Record<string, number[]>;
  docs?: Runs;
  owners?: Runs;
}

export interface Verdict {
  kind: string;
  severity: Severity;
  before?: string;
  after?: string;
  /** Words and code, in turn. */
  text: string[];
}
