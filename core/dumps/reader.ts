import { formatCount } from '../../protocol/format';
import type { Dump } from './dump';

/** The most that a dump may hold, after it is unzipped. */
export const MAX_DUMP_BYTES = 16 * 2 ** 30;
/** The most nodes, and the most edges: both are indexed by signed 32-bit numbers. */
export const MAX_COUNT = 2 ** 31 - 2;

/** For a reader that goes through the file several times: the fractions of its work at which one pass starts and ends. */
export type Pass = readonly [from: number, to: number];

/** A dump's bytes, unzipped. Whoever supplies them reports progress, and cancels by throwing from `chunks`. */
export interface DumpInput {
  /** No more bytes than this will come. A reader checks a count against it before allocating for the count. */
  readonly maxBytes: number;
  /** From the start, each time that it is called. A chunk is valid only until the next is asked for. */
  chunks(pass?: Pass): AsyncIterable<Uint8Array>;
}

export interface DumpReader {
  /** For messages, such as "a V8 heap snapshot". */
  readonly title: string;
  /** Whether a file is surely of this format, by its first kilobyte, given as one character for each byte. */
  recognizes?(head: string): boolean;
  /** For a format that is a JSON object, whose keys may come in any order: a key that no other format has. */
  readonly jsonKey?: string;
  /** Fails with a DumpError on any bad input. */
  read(input: DumpInput): Promise<Dump>;
}

/** What is wrong with a dump, and where. */
export class DumpError extends Error {
  /** `problem` has no full stop. `offset` counts unzipped bytes; without one, `problem` itself names the place. */
  constructor(
    readonly problem: string,
    readonly offset?: number,
  ) {
    super(offset === undefined ? problem : `${problem} (at byte ${formatCount(offset)})`);
  }
}

/** Refuses a count of things that take at least `bytesEach` in the file, if the file has no room for them. */
export function checkCount(input: DumpInput, count: number, bytesEach: number, things: string, offset?: number): void {
  const claim = `the file claims ${formatCount(count)} ${things}`;
  if (count * bytesEach > input.maxBytes) {
    throw new DumpError(`${claim}, more than it has room for: it is cut short or damaged`, offset);
  }
  if (count > MAX_COUNT) throw new DumpError(`${claim}, and the limit is ${formatCount(MAX_COUNT)}`, offset);
}
