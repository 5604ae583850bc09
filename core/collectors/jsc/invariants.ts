import { type Address, hex, NULL } from '../../heap/address';
import { cluesToMissed, FREE_LIST, REMEMBERED_SET } from '../../verify/invariants';
import type { CollectorInvariant } from '../invariant';
import { CELL_STATE_OFFSET, POSSIBLY_BLACK } from './cell';
import { Bit } from './directory';
import { LINK_OFFSET } from './free-list';
import { atomOf, blockOf, isPrecise } from './geometry';
import type { Heap } from './heap';
import { PHASES } from './phases';

export const INVARIANTS: readonly CollectorInvariant<Heap>[] = [
  {
    // Marks are sticky, so the old cells are the marked ones.
    ...REMEMBERED_SET,
    at: ['collection'],
    check({ host, marker }, heap) {
      if (host.cycles.scope !== 'eden') return undefined;
      const remembered = new Set(marker.mutatorStack.view());
      const missed = heap.findReference(
        (owner, target) =>
          owner !== NULL && marker.isMarked(owner) && !marker.isMarked(target) && !remembered.has(owner),
      );
      return (
        missed && {
          detail: `${missed.place} holds ${heap.name(missed.target)}, and the mutator mark stack lacks the owner`,
          objects: [missed.owner, missed.target],
          clues: cluesToMissed(missed),
        }
      );
    },
  },
  {
    // The barrier reads only the cell state.
    name: 'survivors-black',
    statement: 'every survivor is black when a collection ends, so that a store into it is remembered',
    at: ['collection-end'],
    check({ host: { memory }, marker }, heap) {
      const cell = heap.findObject(
        (each) => memory.u8[each + CELL_STATE_OFFSET] !== POSSIBLY_BLACK && marker.isMarked(each),
      );
      if (cell === undefined) return undefined;
      return {
        detail: `${heap.name(cell)} has the cell state ${memory.u8[cell + CELL_STATE_OFFSET]}`,
        objects: [cell],
        clues: [{ kind: 'word', address: cell + CELL_STATE_OFFSET - 3, mask: 0xff << 24 }],
      };
    },
  },
  {
    // The sweep of an empty block looks at no bitmap.
    name: 'empty-block',
    statement: 'no block that its directory calls empty holds a reachable object',
    at: ['collection-end'],
    check({ space, marker }, heap) {
      const cell = heap.findObject(
        (each) => !isPrecise(each) && space.has(blockOf(each), Bit.Empty) && marker.isMarked(each),
      );
      if (cell === undefined) return undefined;
      return {
        detail: `${heap.name(cell)} is in block ${hex(blockOf(cell))}, whose empty bit is set`,
        objects: [cell],
        clues: [{ kind: 'mark', object: cell }],
      };
    },
  },
  {
    // There are free lists only while the script may run.
    ...FREE_LIST,
    at: [PHASES.concurrent, 'exit'],
    check({ host, marker, allocators }, heap) {
      const isInUse = (cell: Address): boolean => marker.isMarked(cell) || host.holdsObject(cell);
      const cell = allocators.map(({ freeList }) => freeList.find(isInUse)).find((found) => found !== NULL);
      if (cell === undefined) return undefined;
      return {
        detail: `${heap.name(cell)} is on its block's free list${marker.isMarked(cell) ? ', and is marked' : ''}`,
        objects: [cell],
        clues: [
          { kind: 'word', address: marker.markLocation(cell), mask: 1 << (atomOf(cell) % 32) },
          { kind: 'word', address: cell + LINK_OFFSET },
        ],
      };
    },
  },
];
