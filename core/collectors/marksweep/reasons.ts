/** The branch of `decide` that answered. */
export enum Reason {
  NotACell,
  Free,
  Unmarked,
  Marked,
  NotReachedYet,
  Allocated,
}

export function isLiveReason(reason: Reason): boolean {
  return reason >= Reason.Marked;
}

export type Test = 'cell' | 'shape' | 'mark' | 'phase';

/** Hears of each test that `decide` makes, with the value that it read. */
export type Probe = (test: Test, answer: boolean, value: number) => void;
