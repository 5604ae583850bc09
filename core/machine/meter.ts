/**
 * Hears of the work that no event tells of, for `tricolor compare`. Only a measured run has one, so report as
 * `host.meter?.scanned(…)`, which otherwise evaluates nothing. A report must change nothing.
 */
export interface Meter {
  /**
   * One object's reference slots have been gone through, to trace or to update them. If threads share a work list,
   * `waiting` is how much is left on it for the others.
   */
  scanned(slots: number, waiting?: number): void;
  /** A sweep has dealt with this much memory, and looked at this many cells or lines: none, if it took the block whole. */
  swept(bytes: number, entries: number): void;
  /** The remembered set with which an eden collection begins. */
  remembered(entries: number, unit: 'objects' | 'slots' | 'cards'): void;

  // The machine makes these itself.
  copied(bytes: number): void;
  loadedReference(): void;
  storedReference(): void;
  /** Sweeps between these two are not counted, and nor are the ticks. */
  beginCensus(): void;
  endCensus(ticks: number): void;
}

/** What a collector does at all, so that a comparison can tell "none" from "does not apply". */
export type Trait =
  'marks' | 'copies' | 'sweeps' | 'concurrent' | 'remembers' | 'load-barrier' | 'store-barrier' | 'slow-paths';
