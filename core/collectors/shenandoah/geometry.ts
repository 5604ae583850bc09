import { KB } from '../../heap/address';

export const UPSTREAM_MIN_REGION_BYTES = 256 * KB;
const TARGET_REGIONS = 2048;
const MIN_REGIONS = 10;

// The model's own limits. The smallest region has 32 mark bits, so no two regions share an int of the bitmap.
const SMALLEST_REGION_BYTES = 256;
const MAX_REGIONS = 16384;

export const MINIMUM_HEAP = 4 * KB;

/** Where upstream would refuse a heap of fewer than ten regions, the regions shrink. `asked` is 0 for no wish. */
export function regionBytesFor(heapBytes: number, asked: number): number {
  const wanted = asked || Math.max(UPSTREAM_MIN_REGION_BYTES, heapBytes / TARGET_REGIONS);
  const fitting = Math.min(Math.max(wanted, heapBytes / MAX_REGIONS), heapBytes / MIN_REGIONS);
  return 1 << (31 - Math.clz32(Math.max(fitting, SMALLEST_REGION_BYTES)));
}
