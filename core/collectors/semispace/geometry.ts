import { type Address, alignUp, KB } from '../../heap/address';

export const FULL_BLOCK_BYTES = 32 * KB;
const MIN_BLOCK_BYTES = 128;
const FULL_PAGE_BYTES = 4 * KB;

/** Heap bytes for each byte of a table with one bit, or two, to the word. */
export const BYTES_PER_START_BYTE = 64;
export const BYTES_PER_SIDE_BYTE = 32;

/** How the addresses are divided: two copy spaces, the large-object space, then the side tables. */
export interface Geometry {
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
  const blockBytes = Math.min(FULL_BLOCK_BYTES, Math.max(MIN_BLOCK_BYTES, fitting));
  const blocks = Math.floor(heapBytes / blockBytes);
  const copySpaceBytes = (blocks >> 1) * blockBytes;
  const sideBits = end - (side ? (end - start) / BYTES_PER_SIDE_BYTE : 0);
  const startBits = sideBits - alignUp((2 * copySpaceBytes) / BYTES_PER_START_BYTE, 8);
  return {
    blockBytes,
    pageBytes: Math.max(32, (blockBytes * FULL_PAGE_BYTES) / FULL_BLOCK_BYTES),
    maxSmallBytes: Math.max(64, blockBytes / 4),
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
