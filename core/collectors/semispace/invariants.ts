import { hex } from '../../heap/address';
import type { CollectorInvariant } from '../invariant';
import { PHASES } from './phases';
import type { SemiSpace } from './semispace';

export const FORWARDED_HAS_POINTER: CollectorInvariant<SemiSpace> = {
  name: 'forwarded-has-pointer',
  statement: 'an object whose bits say forwarded has a pointer to its copy',
};

export const INVARIANTS: readonly CollectorInvariant<SemiSpace>[] = [
  FORWARDED_HAS_POINTER,
  {
    name: 'unforwarded-at-start',
    statement: 'no object is forwarded, claimed or marked when tracing starts',
    at: [PHASES.closure],
    check(plan, heap) {
      const object = heap.findObject((each) => plan.isAlive(each));
      if (object === undefined) return undefined;
      const bits = (plan.gcByte.read(object) & 0b11).toString(2).padStart(2, '0');
      return {
        detail: `${heap.name(object)} has the bits ${bits} before anything has been traced`,
        objects: [object],
        clues: [plan.forwarding.changeOfBits(object)],
      };
    },
  },
  {
    name: 'copied-once',
    statement: 'every copy in to-space is the one copy of a survivor',
    at: [PHASES.release],
    check({ host, spaces: { starts, toSpace } }) {
      const spare = starts.within(toSpace.start, toSpace.cursor).find((copy) => !host.holdsObject(copy));
      if (spare === undefined) return undefined;
      return {
        detail: `no object was forwarded to the copy at ${hex(spare)}`,
        objects: [spare],
        clues: [{ kind: 'word', address: spare + host.objects.model.shapeOffset }],
      };
    },
  },
];
