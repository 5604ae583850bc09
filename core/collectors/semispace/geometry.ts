import { type Address, alignUp, KB, WORD_BYTES } from '../../heap/address';
import { BYTES_PER_SIDE_BYTE } from '../toolkit/forwarding/gc-byte';

export const FULL_BLOCK_BYTES = 32 * KB;
const MIN_BLOCK_BYTES = 128;
const FULL_PAGE_BYTES = 4 * KB;
const MIN_PAGE_BYTES = 32;
/** Below this, a block's wasted tail would be much of the heap. */
const UNDIVIDED_HEAP_BYTES = 2 * KB;

/** Heap bytes for each byte of a table with one bit to the word. */
export const BYTES_PER_START_BYTE = 64;

/** How the addresses are divided: two copy spaces, the large-object space, then the side tables. */
export interface Geometry {
  /** Each copy space is a single block, as in a textbook, and the script allocates straight after the survivors. */
  readonly isUndivided: boolean;
  readonly blockBytes: number;
  readonly pageBytes: number;
  /** A larger object goes to the large-object space. */
  readonly maxSmallBytes: number;
  /** Each may leave a block nearly empty, so in a small heap several workers share one. */
  readonly copyAllocators: number;
  readonly start: Address;
  readonly copySpaceBytes: number;
  readonly largeStart: Address;
  readonly largeEnd: Address;
  readonly startBits: Address;
  readonly sideBits: Address;
}

export function geometryFor(start: Address, end: Address, heapBytes: number, workers: number, side: boolean): Geometry {
  const fitting = 2 ** Math.floor(Math.log2(heapBytes / 64));
  const isUndivided = heapBytes < UNDIVIDED_HEAP_BYTES;
  const blockBytes = isUndivided
    ? Math.floor(heapBytes / 2 / BYTES_PER_START_BYTE) * BYTES_PER_START_BYTE
    : Math.min(FULL_BLOCK_BYTES, Math.max(MIN_BLOCK_BYTES, fitting));
  const blocks = Math.floor(heapBytes / blockBytes);
  const copySpaceBytes = (blocks >> 1) * blockBytes;
  const sideBits = end - (side ? (end - start) / BYTES_PER_SIDE_BYTE : 0);
  const startBits = sideBits - alignUp((2 * copySpaceBytes) / BYTES_PER_START_BYTE, 8);
  return {
    isUndivided,
    blockBytes,
    pageBytes: isUndivided
      ? MIN_PAGE_BYTES
      : Math.max(MIN_PAGE_BYTES, (blockBytes * FULL_PAGE_BYTES) / FULL_BLOCK_BYTES),
    maxSmallBytes: isUndivided ? blockBytes - WORD_BYTES : Math.max(64, blockBytes / 4),
    copyAllocators: Math.max(1, Math.min(workers, blocks >> 4)),
    start,
    copySpaceBytes,
    largeStart: start + 2 * copySpaceBytes,
    largeEnd: startBits,
    startBits,
    sideBits,
  };
}

/**
 * Half of the heap is the reserve; a quarter of a block may be lost to its tail, and an eighth of the heap to the
 * workers' last blocks. The word that a hash may add counts as part of its object.
 */
export function heapFor(objectBytes: number): number {
  return objectBytes * 2 * (4 / 3) * (8 / 7) + 4 * FULL_BLOCK_BYTES;
}
