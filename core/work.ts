/** Work that may be long. About once a millisecond it yields how much of it is done, from 0 to 1, and can be left. */
export type Work<Result = void> = Generator<number, Result, void>;

export function finish<Result>(work: Generator<unknown, Result, void>): Result {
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

const ITEMS_PER_PIECE = 1 << 15;

/** A long loop, which goes on while `count` is ahead of it. `most` is as far as that can get. */
export function* inPieces(most: number, run: (from: number, to: number) => void, count = (): number => most): Work {
  for (let from = 0, to; from < count(); from = to) {
    run(from, (to = Math.min(from + ITEMS_PER_PIECE, count())));
    if (Math.floor(from / ITEMS_PER_PIECE) < Math.floor(to / ITEMS_PER_PIECE)) yield to / most;
  }
}

/** As a part of longer work, of which it takes the stretch between two fractions. */
export function* asPart<Result>(work: Work<Result>, start: number, end: number): Work<Result> {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
    yield start + next.value * (end - start);
  }
}
