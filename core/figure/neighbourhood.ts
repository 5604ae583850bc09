import { type Address, NULL } from '../heap/address';
import type { PointerIndex } from './pointer-index';

/** A heap of up to this many objects is drawn whole: it is as many as 64 words can hold. */
export const WHOLE_HEAP_OBJECTS = 64;
const NEIGHBOURHOOD_OBJECTS = 20;
/** In each direction, so that one array cannot fill the picture. */
const NEIGHBOURS_EACH = 6;
/** A long list would be too wide to read. */
const MAX_DISTANCE = 4;

/** The objects nearest to the centres, along pointers and against them. */
export function neighbourhood(index: PointerIndex, centres: readonly Address[]): Set<Address> {
  const distances = new Map<Address, number>();
  for (const centre of centres) if (centre !== NULL && distances.size < NEIGHBOURS_EACH) distances.set(centre, 0);
  for (const [object, distance] of distances) {
    if (distance === MAX_DISTANCE) break;
    for (const neighbours of [index.holders(object), index.targets(object)]) {
      const limit = Math.min(NEIGHBOURHOOD_OBJECTS, distances.size + NEIGHBOURS_EACH);
      for (const neighbour of neighbours) {
        if (distances.size === limit) break;
        if (!distances.has(neighbour)) distances.set(neighbour, distance + 1);
      }
    }
  }
  return new Set(distances.keys());
}

/** How many pointers join the object to others that are not among those drawn. */
export function hiddenPointers(
  index: PointerIndex,
  object: Address,
  drawn: ReadonlySet<Address>,
): { in: number; out: number } {
  const count = (neighbours: Iterable<Address>): number => {
    let hidden = 0;
    for (const neighbour of neighbours) if (!drawn.has(neighbour)) hidden++;
    return hidden;
  };
  return { in: count(index.holders(object)), out: count(index.targets(object)) };
}
