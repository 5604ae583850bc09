import { GC_THREADS } from '../../options/common';
import { valueOf } from '../../options/option';
import type { CollectorDefinition } from '../collector';
import { copyingHeapFor } from '../toolkit/copying/geometry';
import { Copier } from '../toolkit/forwarding/copier';
import { SEMISPACE_FAULTS } from './faults';
import { INVARIANTS } from './invariants';
import { layoutFor, objectModelFor } from '../toolkit/forwarding/layout';
import { FAIL_COPY, GC_BYTE, gcByteOffset } from './options';
import { PHASES } from './phases';
import { SemiSpace } from './semispace';
import { mmtk } from '../toolkit/forwarding/upstream';
import { WORD_LAYOUTS } from '../toolkit/forwarding/word-layouts';

export const SEMISPACE: CollectorDefinition = {
  name: 'semispace',
  description: "MMTk's parallel, stop-the-world copying between two semispaces",
  upstream: mmtk('plan/semispace/global.rs', 'SemiSpace'),
  options: [GC_THREADS, GC_BYTE, FAIL_COPY],
  phases: Object.values(PHASES),
  events: Copier.events,
  faults: SEMISPACE_FAULTS,
  invariants: INVARIANTS,
  conservative: false,
  oneMutatorAtATime: false,
  wordLayouts: WORD_LAYOUTS,
  objectModel: (settings) => objectModelFor(layoutFor(gcByteOffset(valueOf(GC_BYTE, settings)))),
  heapFor: copyingHeapFor,
  traits: () => ['copies'],
  create: (host) => new SemiSpace(host),
};
