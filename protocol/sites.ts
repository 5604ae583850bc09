// What the allocation sites' lenses, and the map that lights their cells, ask.
import type { BlockId, SourcePlace } from './heap';

export type SiteId = string;

/** Thousands of sites may share one long line. */
export const SITE_LINE_LENGTH = 200;

/** Bytes are those that were asked for: header and slots, without a cell's padding or a word added for a hash. */
export interface Tally {
  readonly count: number;
  readonly bytes: number;
}

/** A place in the script that allocates. Each object that it has made is either live or dead. */
export interface Site {
  readonly id: SiteId;
  readonly place: SourcePlace;
  /** The start of its line in the script that runs, by which to tell whether an editor still shows the same. */
  readonly line: string;
  /** A user type's name, `object`, or such as `weakref`. */
  readonly type: string;
  /** By the collector's own verdict. An object with a stale copy counts once. */
  readonly live: Tally;
  /** Freed or not. */
  readonly dead: Tally;
  /** The dead that are still in the heap. */
  readonly unswept: number;
  /** An object counts once for each move, even if it has died since. Absent if the collector moves nothing. */
  readonly moved?: Tally;
  /** The tallies in a line, such as `2 live (64 B) · 4 dead (128 B)`. */
  readonly summary: string;
}

export interface SiteRequests {
  /** In text order. */
  sites: { args: Record<string, never>; result: { sites: readonly Site[] } };
  /**
   * For each block, one `0` or `1` per cell: whether it holds an object from the site, or a stale copy of one.
   * The text is empty if none does, or if the block has gone.
   */
  siteCells: { args: { site: SiteId; blocks: readonly BlockId[] }; result: { cells: readonly string[] } };
}
