/** Work that may be long. About once a millisecond it yields how much of it is done, from 0 to 1, and can be left. */
export type Work<Result = void> = Generator<number, Result, void>;

export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}

/** Whether it ends before it has yielded more often than this. */
export function finishesWithin(work: Work<unknown>, yields: number): boolean {
  for (let left = yields; left >= 0; left--) if (work.next().done) return true;
  return false;
}
