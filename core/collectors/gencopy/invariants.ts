import { type Address, cluesToMissed, type CollectorInvariant, NULL, REMEMBERED_SET, WORD_BYTES } from '../../api';
import type { GenCopy } from './gencopy';

export const COPY_RESERVE: CollectorInvariant<GenCopy> = {
  name: 'copy-reserve',
  statement: 'every survivor finds room in the mature space',
};

export const INVARIANTS: readonly CollectorInvariant<GenCopy>[] = [
  {
    ...REMEMBERED_SET,
    at: ['collection', 'exit'],
    check(plan, heap) {
      const { objects, memory } = plan.host;
      const remembered = new Set<Address>();
      plan.forEachRemembered((_owner, start, end) => {
        for (let slot = start; slot < end; slot += WORD_BYTES) remembered.add(slot);
      });
      const missedSlot = (owner: Address): Address => {
        const end = plan.heap.isYoung(owner) ? NULL : objects.referencesEnd(owner);
        for (let slot = objects.referenceSlot(owner, 0); slot < end; slot += WORD_BYTES)
          if (plan.heap.isYoung(memory.loadReference(slot)) && !remembered.has(slot)) return slot;
        return NULL;
      };
      const owner = heap.findObject((object) => missedSlot(object) !== NULL);
      if (owner === undefined) return undefined;
      const slot = missedSlot(owner);
      const target = memory.loadReference(slot);
      const index = (slot - objects.referenceSlot(owner, 0)) / WORD_BYTES;
      return {
        detail: `slot ${index} of ${heap.name(owner)} holds ${heap.name(target)}, and the barrier has not remembered it`,
        objects: [owner, target],
        clues: cluesToMissed({ owner, slot }),
      };
    },
  },
  {
    // A log bit that outlived its buffer would make the barrier pass over the next store.
    name: 'barrier-reset',
    statement: 'after a collection no object is logged, and no card of one is dirty',
    at: ['collection-end'],
    check({ host, barrier: { table } }, heap) {
      const entryOf = (object: Address): Address => table.next(object, host.objects.referencesEnd(object));
      const object = heap.findObject((each) => entryOf(each) !== NULL);
      if (object === undefined) return undefined;
      return {
        detail: `${heap.name(object)} still has an entry in the table "${table.name}"`,
        objects: [object],
        clues: [{ kind: 'word', address: table.addressOf(entryOf(object)) & ~3 }],
      };
    },
  },
  COPY_RESERVE,
];
