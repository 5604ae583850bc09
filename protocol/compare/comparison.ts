// One script on several collectors. Every time is in the cost model's units, which docs/compare.md states.
import type { Moment } from '../time';

export const COMPARISON_FORMAT = { format: 'tricolor-comparison', version: 1 } as const;
export const MAX_RUNS = 100;
export const MAX_LISTED_PAUSES = 500;

export const NOT_APPLICABLE = 'n/a';
/** `n/a` if the collector has no such thing; null if it has, but this run gave nothing to measure. */
export type Figure = number | typeof NOT_APPLICABLE | null;

export interface Figures {
  readonly collections: number;
  readonly pauses: number;
  readonly shortestPause: Figure;
  readonly lowerQuartilePause: Figure;
  readonly medianPause: Figure;
  readonly upperQuartilePause: Figure;
  readonly p95Pause: Figure;
  readonly longestPause: Figure;
  /** The sum of the next four. */
  readonly elapsed: number;
  readonly scriptTime: number;
  readonly barrierTime: Figure;
  readonly lazyTime: number;
  readonly pausedTime: number;
  readonly concurrentWork: Figure;
  readonly collectorWork: number;
  readonly allocatedBytes: number;
  readonly markedBytes: Figure;
  readonly copiedBytes: Figure;
  readonly sweptBytes: Figure;
  readonly barrierFastPaths: Figure;
  readonly barrierSlowPaths: Figure;
  readonly meanRememberedSet: Figure;
  readonly largestRememberedSet: Figure;
  /** From 0 to 1. */
  readonly fragmentation: Figure;
  readonly floatingGarbageBytes: Figure;
  /** How many collections the last two were measured after. */
  readonly heapSamples: number;
}

export interface Pause {
  readonly start: number;
  readonly length: number;
  readonly collection: number;
  /** Only where there are generations. */
  readonly scope?: 'eden' | 'full';
  /** The one that took longest. */
  readonly phase?: string;
  /** Whether, for some of it, the world was running and the script was waiting for the collector. */
  readonly stalled: boolean;
  readonly moment: Moment;
}

export interface Measurement {
  readonly figures: Figures;
  readonly rememberedUnit?: string;
  /** In order of time. Of more than MAX_LISTED_PAUSES, the longest in each of that many parts of the run. */
  readonly pauses: readonly Pause[];
  /** The minimum mutator utilisation, for windows up to the whole run. */
  readonly mmu: readonly (readonly [window: number, utilisation: number])[];
}

export type RunStatus = 'waiting' | 'running' | 'done' | 'out-of-memory' | 'failed' | 'cancelled';

/** `bytes` is missing if no heap works, and then `message` says why. */
export interface SmallestHeap {
  readonly bytes?: number;
  readonly message?: string;
}

export interface ComparedRun {
  /** Its name, or the file's as it was given. */
  readonly collector: string;
  readonly heapBytes: number;
  /** The values of the varied options that apply to this collector. */
  readonly varied: Readonly<Record<string, string>>;
  /** All that `tricolor run` or a launch needs to repeat it. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Which of the heaps that were asked for it has. */
  readonly heapIndex: number;
  readonly status: RunStatus;
  readonly message?: string;
  /** Set if it printed something else than most runs with its seed. */
  readonly outputDiffers?: string;
  readonly measurement?: Measurement;
  readonly smallestHeap?: SmallestHeap;
}

export interface Comparison {
  readonly format: typeof COMPARISON_FORMAT.format;
  readonly version: typeof COMPARISON_FORMAT.version;
  readonly script: string;
  readonly unit: string;
  readonly costs: Readonly<Record<string, number>>;
  /** Runs, and searches for the smallest heap. */
  readonly jobs: { readonly done: number; readonly total: number };
  readonly runs: readonly ComparedRun[];
}
