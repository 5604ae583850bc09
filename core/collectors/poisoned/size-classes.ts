import { KB } from '../../heap/address';

export const PAGE_BYTES = 4 * KB;
export const LARGEST_BLOCK = 32 * KB;
/** Anything larger goes to the large-object space. */
export const LARGEST_CELL = 8 * KB;
const MIN_CELLS = 6;

const RANGES = [
  { from: 8, to: 112, step: 8 },
  { from: 128, to: 224, step: 16 },
  { from: 256, to: 320, step: 32 },
  { from: 384, to: 576, step: 64 },
  { from: 768, to: 2048, step: 256 },
  { from: 3072, to: LARGEST_CELL, step: 1024 },
];

/** The cell size of each of the 40 classes of a 64-bit build. */
export const CELL_SIZES: readonly number[] = RANGES.flatMap(({ from, to, step }) =>
  Array.from({ length: (to - from) / step + 1 }, (_, index) => from + index * step),
);

const CLASS_BY_WORDS = new Uint8Array(LARGEST_CELL / 8 + 1);
CELL_SIZES.forEach((size, index) => CLASS_BY_WORDS.fill(index + 1, size / 8 + 1));

export function sizeClassOf(bytes: number): number {
  return CLASS_BY_WORDS[bytes >> 3];
}

/** The smallest block with more than six cells, or else the largest. */
export function blockBytesFor(cellBytes: number): number {
  let bytes = PAGE_BYTES;
  while (bytes < LARGEST_BLOCK && Math.floor(bytes / cellBytes) <= MIN_CELLS) bytes *= 2;
  return bytes;
}
