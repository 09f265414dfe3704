// The search index, as packages site and search write it.

export interface Index {
  catalogues: string[];
  pages: { title: string; href: string; text: string }[];
}

export interface Catalogue {
  provider: string;
  /** The provider's folder, which its links are relative to. */
  dir: string;
  versions: [version: string, href: string][];
  entities: Entity[];
  /** Every property name, folded and sorted. */
  names: string[];
  shards: { first: number; script: string }[];
  deprecations: { message: string; places: Place[] }[];
}

export interface Entity {
  token: string;
  name: string;
  kind: string;
  href: string;
  gone?: boolean;
}

/** An index of entities; then an anchor on its timeline, if it is a property; then "gone", if it is. */
export type Place = string;

/** The places of each name of a stretch of Catalogue.names. */
export type Shard = Place[][];

export interface Result {
  score: number;
  title: string;
  /** Shown before the title. */
  owner?: string;
  kind: string;
  provider: string;
  note?: string;
  gone?: boolean;
  /** From the site's root. */
  href: string;
}
