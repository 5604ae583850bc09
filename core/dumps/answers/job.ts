/** Long work, which yields wherever other work may come in between. Dropping it there cancels it. */
export type Job<Result> = Generator<void, Result, void>;
