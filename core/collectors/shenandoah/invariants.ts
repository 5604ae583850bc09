import { type Address, hex, NULL, WORD_BYTES } from '../../heap/address';
import { cluesToMissed, SNAPSHOT } from '../../verify/invariants';
import type { CollectorInvariant } from '../invariant';
import type { Heap } from './heap';
import { PHASES } from './phases';

export const COPY_SIZE: CollectorInvariant<Heap> = {
  name: 'copy-size',
  statement: "an object's copy is made with its true size",
};

export const OOM_WAIT_ENDS: CollectorInvariant<Heap> = {
  name: 'oom-wait-ends',
  statement: 'threads that wait out a failed evacuation never deadlock',
};

export const INVARIANTS: readonly CollectorInvariant<Heap>[] = [
  SNAPSHOT,
  COPY_SIZE,
  OOM_WAIT_ENDS,
  {
    name: 'roots-in-to-space',
    statement: 'no root points into the collection set when the script resumes for evacuation',
    at: [PHASES.earlyCleanup],
    check({ regions }, heap) {
      const root = heap.findReference((owner, target) => owner === NULL && regions.inCollectionSet(target));
      return (
        root && {
          detail: `${root.place} holds ${heap.name(root.target)}, and no barrier guards a root`,
          objects: [root.target],
          clues: cluesToMissed(root),
        }
      );
    },
  },
  {
    name: 'cset-evacuated',
    statement: 'when evacuation ends, every reachable object of the collection set has been forwarded',
    at: [PHASES.initUpdateRefs],
    check({ regions }, heap) {
      const object = heap.findObject((each) => regions.inCollectionSet(each));
      if (object === undefined) return undefined;
      return {
        detail: `${heap.name(object)} has no copy, and region ${regions.of(object)} is to be recycled`,
        objects: [object],
        clues: [{ kind: 'mark', object }],
      };
    },
  },
  {
    name: 'references-updated',
    statement: 'once references have been updated, no reachable slot points into the collection set',
    at: [PHASES.finalUpdateRefs],
    check(collector, heap) {
      const owner = heap.findObject((each) => staleSlotOf(collector, each) !== NULL);
      if (owner === undefined) return undefined;
      const { host, regions } = collector;
      const slot = staleSlotOf(collector, owner);
      const target = host.memory.loadReference(slot);
      const watermark = regions.watermarks[regions.of(owner)];
      const why = owner < watermark ? '' : `, and is not below its region's update watermark, ${hex(watermark)}`;
      return {
        detail: `${heap.name(owner)} still points to the old copy of ${heap.name(target)}${why}`,
        objects: [owner, target],
        clues: cluesToMissed({ owner, slot }),
      };
    },
  },
];

/** Weak slots count too. */
function staleSlotOf({ host: { objects, memory }, regions }: Heap, object: Address): Address {
  const end = objects.referencesEnd(object);
  for (let slot = objects.referenceSlot(object, 0); slot < end; slot += WORD_BYTES)
    if (regions.inCollectionSet(memory.loadReference(slot))) return slot;
  return NULL;
}
