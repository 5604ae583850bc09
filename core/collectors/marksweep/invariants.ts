import { NULL } from '../../heap/address';
import { FREE_LIST } from '../../verify/invariants';
import type { CollectorInvariant } from '../invariant';
import { MARK_OFFSET, NEXT_OFFSET } from './free-list-space';
import type { MarkSweep } from './marksweep';

export const INVARIANTS: readonly CollectorInvariant<MarkSweep>[] = [
  {
    name: 'marks-start-clear',
    statement: 'no object is marked when a collection starts',
    at: ['collection'],
    check(collector, heap) {
      const object = heap.findObject((each) => collector.isMarked(each));
      if (object === undefined) return undefined;
      return {
        detail: `${heap.name(object)} is marked, so its references would not be followed`,
        objects: [object],
        clues: [{ kind: 'word', address: object + MARK_OFFSET }],
      };
    },
  },
  {
    ...FREE_LIST,
    at: ['traced', 'collection-end'],
    check(collector, heap) {
      const cell = collector.space.findFree((each) => collector.isMarked(each) || collector.host.holdsObject(each));
      if (cell === NULL) return undefined;
      return {
        detail: `${heap.name(cell)} is on a free list${collector.isMarked(cell) ? ', and is marked' : ''}`,
        objects: [cell],
        clues: [MARK_OFFSET, NEXT_OFFSET].map((offset) => ({ kind: 'word', address: cell + offset })),
      };
    },
  },
];
