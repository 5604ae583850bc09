// The search for a schedule that breaks a run: what `tricolor explore --json` prints, and what the lanes show.
import type { Moment } from './time';

export const SCHEDULE_EXTENSION = '.gcschedule';

export const STRATEGIES = ['both', 'systematic', 'pct'] as const;
export type Strategy = (typeof STRATEGIES)[number];

export interface Coverage {
  readonly systematic: {
    readonly schedules: number;
    /** Every schedule with at most this many preemptions has been covered. -1 if not even those with none have. */
    readonly preemptions: number;
    /** Whether every schedule has been, however many preemptions it has. */
    readonly complete: boolean;
  };
  readonly sampled: { readonly schedules: number };
  /** Whether two threads could ever run at once. */
  readonly hasChoices: boolean;
  /** Over all schedules. A search does not repeat the steps before the first choice. */
  readonly steps: number;
  /** The steps of the longest, from the run's start. */
  readonly longest: number;
}

/** One slice of a thread: an atomic step, and what the thread does alone until its next. */
export interface LaneStep {
  /** Just after the step. */
  readonly moment: Moment;
  readonly protocol: string | undefined;
  readonly text: string;
  /** The script's line, for a script thread. */
  readonly line: number | undefined;
  /** What it touches in the heap, in hex. */
  readonly address: string | undefined;
  /** Whether a thread that was preempted, or that preempted it, touches the same word, and one of the two writes. */
  readonly races: boolean;
  /** The phases that began and the collector's own events. */
  readonly events: readonly string[];
}

/** What one thread does between two context switches. */
export interface LaneTurn {
  readonly thread: string;
  readonly headline: string;
  /** Just after the step that the headline names. */
  readonly key: Moment;
  /** Its place among the turns that make the race, from 1. */
  readonly act: number | undefined;
  /** Whether the thread could have gone on. */
  readonly preempted: boolean;
  /** How many steps there are before those listed. */
  readonly omitted: number;
  readonly steps: readonly LaneStep[];
}

export interface Lanes {
  readonly threads: readonly string[];
  /** How many turns there are before those listed. */
  readonly omitted: number;
  readonly turns: readonly LaneTurn[];
  readonly switches: number;
  readonly preemptions: number;
  /** Undefined if the run did not fail. */
  readonly failure: string | undefined;
  readonly end: Moment;
}

export interface Progress {
  readonly seconds: number;
  readonly coverage: Coverage;
}

/** What a search sends to a parent process that has a channel to it. Any message back ends the search. */
export interface ProgressNews {
  readonly seconds: number;
  readonly message: string;
}

export interface LaneRequests {
  /** There are no lanes unless the run replays a schedule. `slice` is that of the step that the run is in, or just after. */
  lanes: { args: Record<string, never>; result: { lanes: Lanes | undefined; slice: number } };
}

export interface ExploreReport extends Progress {
  readonly status: number;
  readonly memoryModel: 'sequential consistency';
  readonly endedBy: 'finding' | 'exhaustion' | 'budget' | 'cancel';
  readonly schedules: number;
  readonly workers: number;
  readonly shard: string;
  /** What came of it and what was covered, in words. */
  readonly verdict: string;
  readonly summary: string;
  readonly finding?: {
    readonly kind: string;
    readonly message: string;
    readonly invariant: string | undefined;
    /** The file that it was saved in. */
    readonly schedule: string;
    readonly lanes: Lanes;
  };
}
