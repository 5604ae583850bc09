/** Long work, which yields wherever other work may come in between. Dropping it there cancels it. */
export type Job<Result> = Generator<void, Result, void>;

export function finish<Result>(job: Job<Result>): Result {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}
