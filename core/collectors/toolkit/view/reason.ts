import type { CellState, Upstream } from '../../../../protocol/heap';

/** A branch of a collector's liveness test: the verdict, how the map draws the cell, and the words for the panel. */
export interface Reason {
  readonly live: boolean;
  /** Whether the collection in progress has no more to find out, which is what a `ParallelCollector` calls alive. */
  readonly reached?: boolean;
  readonly state: CellState;
  /** A few words for the end of a line, such as `live: marked`. */
  readonly brief: string;
  /** A sentence. */
  readonly reason: string;
  /** For a live verdict: what becomes of the object if it is unreachable. */
  readonly ifGarbage?: string;
  /** For a dead verdict: when its memory will be reclaimed. */
  readonly ifUnswept?: string;
  /** Set if another thread is changing what the test read; it says how. */
  readonly caveat?: string;
  readonly upstream?: Upstream;
}

/** Hears of each test that `decide` makes. Call it as `probe?.(…)`, and the text costs nothing when nobody is asking. */
export type Probe = (question: string, answer: boolean, values: string) => void;

export const NO_OBJECT: Reason = {
  live: false,
  state: 'free',
  brief: 'free',
  reason: 'No object starts at this address.',
};
