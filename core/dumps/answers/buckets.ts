/** Bucket b is `items` from first[b] up to first[b + 1]. */
export interface Buckets {
  readonly items: Int32Array;
  readonly first: Int32Array;
}

/** A stable counting sort, in which an item's bucket is `keys[item]`. */
export function distribute(items: Int32Array, keys: ArrayLike<number>, bucketCount: number): Buckets {
  const first = new Int32Array(bucketCount + 1);
  // Gathered once, since the reads are scattered and the second pass would miss the cache again.
  const itemKeys = new Int32Array(items.length);
  for (let at = 0; at < items.length; at++) first[(itemKeys[at] = keys[items[at]])]++;
  for (let bucket = 0; bucket < bucketCount; bucket++) first[bucket + 1] += first[bucket];
  const sorted = new Int32Array(items.length);
  for (let at = items.length - 1; at >= 0; at--) sorted[--first[itemKeys[at]]] = items[at];
  return { items: sorted, first };
}

export function bucket({ items, first }: Buckets, index: number): Int32Array {
  return items.subarray(first[index], first[index + 1]);
}

function range(length: number): Int32Array {
  const numbers = new Int32Array(length);
  for (let at = 0; at < length; at++) numbers[at] = at;
  return numbers;
}

/** A typed array's own `filter` gathers its result on the JavaScript heap. */
export function select(items: Int32Array, keeps: (item: number) => boolean): Int32Array {
  const kept = new Int32Array(items.length);
  let count = 0;
  for (let at = 0; at < items.length; at++) if (keeps(items[at])) kept[count++] = items[at];
  return kept.subarray(0, count);
}

const RADIX = 2 ** 16;

/** The indexes of whole numbers, largest first. Nearly all sizes in a heap are small, and one pass sorts those. */
export function largestFirst(sizes: Float64Array): Int32Array {
  const digits = new Int32Array(sizes.length);
  let largest = 0;
  for (let index = 0; index < sizes.length; index++) {
    if (sizes[index] < RADIX) digits[index] = RADIX - sizes[index];
    else if (sizes[index] > largest) largest = sizes[index];
  }
  const all = distribute(range(sizes.length), digits, RADIX + 1);
  let large = bucket(all, 0);
  for (let unit = 1; unit <= Math.min(largest, Number.MAX_SAFE_INTEGER); unit *= RADIX) {
    for (const index of large) digits[index] = RADIX - 1 - (Math.floor(sizes[index] / unit) % RADIX);
    large = distribute(large, digits, RADIX).items;
  }
  all.items.set(large);
  return all.items;
}
