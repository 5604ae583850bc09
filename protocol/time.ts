// Moving through a run.

export const MOMENT_EXTENSION = '.moment';

/** A statement, by its place in the script; a GC event, by its name; or `output`, a line that the run writes. */
export type PointName = string | { readonly line: number; readonly column: number };

/**
 * A point in a run: after this many of the scheduler's slices, wait for the `count`th of each leg's points in turn.
 * It does not depend on the breakpoints that are set. Panels only hand it back.
 */
export interface Moment {
  readonly clock: number;
  readonly slice: number;
  readonly legs: readonly { readonly point: PointName; readonly count: number }[];
}

export interface TimeRequests {
  /** `furthest` is the highest clock value that the run has reached. */
  position: { args: Record<string, never>; result: { moment: Moment; furthest: number; isAtomic: boolean } };
  /**
   * Replies at once; `stopped` follows. A clock value means the first stop possible at or after it. A jump passes over
   * breakpoints, and may be asked for while the run or another jump is under way.
   */
  jump: { args: { clock: number } | { moment: Moment }; result: Record<string, never> };
  /** Ends the long request that was given this `job`, which then fails. */
  cancelJob: { args: { job: string }; result: Record<string, never> };
}
