import { KB } from '../../api';

const FULL_BLOCK_BYTES = 32 * KB;
const FULL_LINE_BYTES = 256;
const MIN_BLOCKS = 16;
const MIN_LINES = 16;
const MIN_LINE_BYTES = 32;
const PAGES_PER_BLOCK = 8;

export const MINIMUM_HEAP = MIN_BLOCKS * MIN_LINES * MIN_LINE_BYTES;

export interface Geometry {
  readonly blockBytes: number;
  readonly lineBytes: number;
  readonly linesPerBlock: number;
  /** A larger object goes to the large-object space. */
  readonly maxObjectBytes: number;
  /** Of the large-object space. */
  readonly pageBytes: number;
}

/** Upstream's sizes, unless the heap would then have under 16 blocks, or a block under 16 lines. */
export function geometryFor(heapBytes: number): Geometry {
  const blockBytes = Math.min(FULL_BLOCK_BYTES, 1 << Math.floor(Math.log2(heapBytes / MIN_BLOCKS)));
  const lineBytes = Math.min(FULL_LINE_BYTES, blockBytes / MIN_LINES);
  return {
    blockBytes,
    lineBytes,
    linesPerBlock: blockBytes / lineBytes,
    maxObjectBytes: blockBytes / 2,
    pageBytes: blockBytes / PAGES_PER_BLOCK,
  };
}

/** Up to half of a block may be lost to its tail. No size makes up for garbage that shares lines with survivors. */
export function heapFor(objectBytes: number): number {
  return objectBytes * 2 + 8 * FULL_BLOCK_BYTES;
}
