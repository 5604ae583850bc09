import { KB, WORD_BYTES } from '../../../heap/address';

const FULL_BLOCK_BYTES = 32 * KB;
const MIN_BLOCK_BYTES = 128;
const FULL_PAGE_BYTES = 4 * KB;
const MIN_PAGE_BYTES = 32;
/** Below this, a block's wasted tail would be much of the heap. */
const UNDIVIDED_HEAP_BYTES = 2 * KB;
const UNDIVIDED_ALIGNMENT = 64;

/** The sizes of a copying heap's parts, which shrink with a small heap. */
export interface CopyGeometry {
  /** Each copy space is a single block, as in a textbook, and the script allocates straight after the survivors. */
  readonly isUndivided: boolean;
  readonly blockBytes: number;
  /** Of the large-object space. */
  readonly pageBytes: number;
  /** A larger object goes to the large-object space. */
  readonly maxSmallBytes: number;
  /** Each may leave a block nearly empty, so in a small heap several workers share one. */
  readonly copyAllocators: number;
  /** Half of the heap's blocks: the most that a copy space can come to hold. */
  readonly halfBytes: number;
}

export function copyGeometry(heapBytes: number, workers: number): CopyGeometry {
  const fitting = 2 ** Math.floor(Math.log2(heapBytes / 64));
  const isUndivided = heapBytes < UNDIVIDED_HEAP_BYTES;
  const blockBytes = isUndivided
    ? Math.floor(heapBytes / 2 / UNDIVIDED_ALIGNMENT) * UNDIVIDED_ALIGNMENT
    : Math.min(FULL_BLOCK_BYTES, Math.max(MIN_BLOCK_BYTES, fitting));
  const blocks = Math.floor(heapBytes / blockBytes);
  return {
    isUndivided,
    blockBytes,
    pageBytes: isUndivided
      ? MIN_PAGE_BYTES
      : Math.max(MIN_PAGE_BYTES, (blockBytes * FULL_PAGE_BYTES) / FULL_BLOCK_BYTES),
    maxSmallBytes: isUndivided ? blockBytes - WORD_BYTES : Math.max(64, blockBytes / 4),
    copyAllocators: Math.max(1, Math.min(workers, blocks >> 4)),
    halfBytes: (blocks >> 1) * blockBytes,
  };
}

/**
 * Half of the heap is the reserve; a quarter of a block may be lost to its tail, and an eighth of the heap to the
 * workers' last blocks. The word that a hash may add counts as part of its object.
 */
export function copyingHeapFor(objectBytes: number): number {
  return objectBytes * 2 * (4 / 3) * (8 / 7) + 4 * FULL_BLOCK_BYTES;
}
