// What the Timeline panel asks. Every time is a value of the logical clock, which all threads share.
import type { Phase } from './heap';
import type { Moment } from './time';

export const MAX_TIMELINE_COLUMNS = 8192;

export interface ClockRange {
  readonly from: number;
  readonly to: number;
}

/** A range in which something went on for `ticks`: all of it, unless this sums up several with gaps between them. */
export interface Stretch extends ClockRange {
  readonly ticks: number;
}

/** The collections numbered `first` to `last`. */
export interface Collections extends Stretch {
  readonly first: number;
  readonly last: number;
}

/** Within the range, the bytes in use went from `before` to `after`, and were seen as low and as high as this. */
export interface HeapChange extends ClockRange {
  readonly before: number;
  readonly after: number;
  readonly low: number;
  readonly high: number;
}

export interface Lane {
  readonly name: string;
  /** Whether the thread stands still while the world is stopped. */
  readonly isMutator: boolean;
  readonly runsScript: boolean;
  readonly stretches: readonly Stretch[];
}

export interface PhaseSpan extends ClockRange {
  /** An index into the view's `phaseKinds`. */
  readonly kind: number;
  readonly collection: number;
  readonly start: Moment;
  readonly tense: 'past' | 'present' | 'future';
}

export interface BreakpointMark {
  /** Such as `line 12` or `mark`. */
  readonly label: string;
  readonly moment: Moment;
  /** How many hits it stands for, of which it is the first. */
  readonly count: number;
}

export interface Neighbours {
  readonly previous?: Moment;
  readonly next?: Moment;
}

/** What overlaps a range, in order. Things narrower than a column are summed up, so no list is much longer than `columns`. */
export interface TimelineView extends ClockRange {
  readonly present: number;
  /** The highest clock value that the run has reached. */
  readonly furthest: number;
  /** Where the present is, such as `collection 2, mark`. */
  readonly status: string;
  readonly lanes: readonly Lane[];
  readonly collections: readonly Collections[];
  /** While the world is stopped. */
  readonly pauses: readonly Stretch[];
  readonly phaseKinds: readonly Phase[];
  /** Empty if there are too many to tell apart. */
  readonly phases: readonly PhaseSpan[];
  /** The bytes of the blocks that the collector has taken, of `limit`. They are `initial` up to the first change. */
  readonly heap: { readonly limit: number; readonly initial: number; readonly changes: readonly HeapChange[] };
  readonly hits: readonly BreakpointMark[];
  /** These three are found from the present, whatever the range. */
  readonly nearestCollection?: ClockRange;
  readonly nearPhases: Neighbours;
  readonly nearHits: Neighbours;
}

export interface TimelineRequests {
  /** With no range, the whole run so far. It is answered while the run moves, too. */
  timeline: { args: { range?: ClockRange; columns: number }; result: TimelineView };
}
