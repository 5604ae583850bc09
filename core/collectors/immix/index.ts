import { type CollectorDefinition, Copier, GC_THREADS } from '../../api';
import { DEFRAG } from './defrag';
import { IMMIX_FAULTS } from './faults';
import { heapFor, MINIMUM_HEAP } from './geometry';
import { Immix } from './immix';
import { INVARIANTS } from './invariants';
import { PHASES } from './phases';
import { mmtk } from './upstream';

export const IMMIX: CollectorDefinition = {
  name: 'immix',
  description: "MMTk's mark-region collector: lines, blocks and opportunistic evacuation",
  upstream: mmtk('plan/immix/global.rs', 'Immix'),
  options: [GC_THREADS, DEFRAG],
  phases: Object.values(PHASES),
  events: [
    ...Copier.events,
    { name: 'left-in-place', description: 'An object that was to be evacuated is pinned or finds no room' },
  ],
  faults: IMMIX_FAULTS,
  invariants: INVARIANTS,
  conservative: false,
  oneMutatorAtATime: false,
  // The Immix space, the large objects, and the side tables.
  addressSpace: 3,
  minimumHeap: MINIMUM_HEAP,
  objectModel: () => Copier.objectModel,
  heapFor,
  traits: () => ['marks', 'copies', 'sweeps'],
  create: (host) => new Immix(host),
};
