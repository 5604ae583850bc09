import { type CollectorDefinition, Copier, copyingHeapFor, GC_THREADS, KB } from '../../api';
import { GenCopy } from './gencopy';
import { INVARIANTS } from './invariants';
import { BARRIER, NURSERY } from './options';
import { PHASES } from './phases';
import { mmtk } from './upstream';

export const GENCOPY: CollectorDefinition = {
  name: 'gencopy',
  description: "MMTk's generational copying, with an object, field or card barrier",
  upstream: mmtk('plan/generational/copying/global.rs', 'GenCopy'),
  options: [GC_THREADS, BARRIER, NURSERY],
  phases: Object.values(PHASES),
  events: Copier.events,
  invariants: INVARIANTS,
  generational: true,
  conservative: false,
  oneMutatorAtATime: false,
  // Three copy spaces of up to half of the heap each, the large objects, and the side tables.
  addressSpace: 3,
  minimumHeap: 2 * KB,
  objectModel: () => Copier.objectModel,
  heapFor: copyingHeapFor,
  // The card barrier is the same store every time.
  traits: (settings) => [
    'copies',
    'remembers',
    'store-barrier',
    ...(settings.get(BARRIER.name) === 'card' ? [] : (['slow-paths'] as const)),
  ],
  create: (host) => new GenCopy(host),
};
