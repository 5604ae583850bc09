// What the Node Timeline panel asks. A time is in milliseconds since recording began, less those spent paused.
import type { ClockRange, Stretch } from './timeline';

/** The bytes in use at one instant, for each of the timeline's `spaces`. */
export interface SpaceSample {
  readonly at: number;
  readonly used: readonly number[];
}

/** `count` collections, which held up the program for `ticks` milliseconds in all. */
export interface RealCollections extends Stretch {
  readonly count: number;
}

/** A breakpoint was hit, or a watched object was found to be gone. */
export interface LiveMark {
  readonly at: number;
  readonly kind: 'hit' | 'collected';
  readonly text: string;
}

export interface SpaceNow {
  /** V8's own, such as `old_space`. */
  readonly name: string;
  readonly used: number;
  readonly size: number;
}

/** What overlaps a range, in order. Things narrower than a column are summed up. */
export interface LiveTimeline extends ClockRange {
  readonly furthest: number;
  readonly spaces: readonly SpaceNow[];
  readonly samples: readonly SpaceSample[];
  readonly minor: readonly RealCollections[];
  readonly major: readonly RealCollections[];
  readonly marks: readonly LiveMark[];
}

export interface LiveView {
  /** Differs from one program to the next. */
  readonly id: string;
  readonly name: string;
  readonly status: 'running' | 'paused' | 'ended';
  readonly timeline: LiveTimeline;
}

export interface LiveRequests {
  /** With no range, all that was recorded. */
  liveTimeline: { args: { range?: ClockRange; columns: number }; result: LiveView };
}

export function totalUsed({ used }: SpaceSample): number {
  return used.reduce((sum, bytes) => sum + bytes, 0);
}
