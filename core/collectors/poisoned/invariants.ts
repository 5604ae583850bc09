import { NULL } from '../../heap/address';
import { FREE_LIST } from '../../verify/invariants';
import type { CollectorInvariant } from '../invariant';
import { MARK_COUNT_MASK } from './mark-sweep-space';
import { PHASES } from './phases';
import type { Poisoned } from './poisoned';

export const VALID_ROOT: CollectorInvariant<Poisoned> = {
  name: 'valid-root',
  statement: 'a root in the boot image leads to an object',
};

export const INVARIANTS: readonly CollectorInvariant<Poisoned>[] = [
  VALID_ROOT,
  {
    name: 'fresh-mark-state',
    statement: "no object's mark count is the mark state when tracing starts",
    at: [PHASES.roots],
    check({ space }, heap) {
      const object = heap.findObject((each) => space.isMarked(each));
      if (object === undefined) return undefined;
      return {
        detail: `${heap.name(object)} has the count ${space.markCount(object)} already, so it would not be scanned`,
        objects: [object],
        clues: [{ kind: 'word', address: object, mask: MARK_COUNT_MASK }],
      };
    },
  },
  {
    // A free cell's link lies over the mark count, so only a cell that holds an object can be called marked.
    ...FREE_LIST,
    at: ['collection', 'exit'],
    check({ host, space }, heap) {
      const cell = space.findFree((each) => host.holdsObject(each));
      if (cell === NULL) return undefined;
      return {
        detail: `${heap.name(cell)} is on a free list`,
        objects: [cell],
        clues: [{ kind: 'word', address: cell }],
      };
    },
  },
];
