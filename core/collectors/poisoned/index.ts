import { GC_THREADS } from '../../options/common';
import type { CollectorDefinition } from '../collector';
import { POISONED_FAULTS } from './faults';
import { INVARIANTS } from './invariants';
import { POISONED_REFERENCE } from './layouts';
import { MODEL } from './mark-sweep-space';
import { PHASES } from './phases';
import { Poisoned } from './poisoned';
import { blockBytesFor, CELL_SIZES, LARGEST_BLOCK } from './size-classes';
import { mmtk } from './upstream';

/** The most heap that a byte of object can take: ten objects just above 2 KB fill the largest block. */
const WORST_FIT = LARGEST_BLOCK / (10 * 2056);

export const POISONED: CollectorDefinition = {
  name: 'poisoned',
  description: "Jikes RVM's lazy mark-sweep, with every reference in the heap poisoned to expose missing barriers",
  upstream: mmtk('plan/poisoned/Poisoned.java', 'Poisoned'),
  options: [GC_THREADS],
  phases: Object.values(PHASES),
  events: [],
  faults: POISONED_FAULTS,
  invariants: INVARIANTS,
  conservative: false,
  oneMutatorAtATime: false,
  poisons: true,
  wordLayouts: [POISONED_REFERENCE],
  minimumHeap: LARGEST_BLOCK,
  objectModel: () => MODEL,
  // Besides, every size class may have a block just begun.
  heapFor: (objectBytes) => objectBytes * WORST_FIT + CELL_SIZES.reduce((sum, size) => sum + blockBytesFor(size), 0),
  traits: () => ['marks', 'sweeps', 'load-barrier', 'store-barrier'],
  create: (host) => new Poisoned(host),
};
