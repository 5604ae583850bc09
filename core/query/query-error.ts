import type { Range } from './ast';

/** An expression cannot be understood or has no value. The message is for the user. */
export class QueryError extends Error {
  /** The part of the text that is wrong, if that could be seen without running it. */
  constructor(
    message: string,
    public range?: Range,
  ) {
    super(message);
  }
}
