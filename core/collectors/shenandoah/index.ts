import { KB } from '../../heap/address';
import { valueOf } from '../../options/option';
import type { CollectorDefinition } from '../collector';
import { SHENANDOAH_FAULTS } from './faults';
import { MINIMUM_HEAP } from './geometry';
import { Heap } from './heap';
import { INVARIANTS } from './invariants';
import { COMPACT_MODEL, ORDINARY_MODEL } from './mark-word';
import { COMPACT_HEADERS, SHENANDOAH_OPTIONS } from './options';
import { PHASES } from './phases';
import { shenandoah } from './upstream';
import { WORD_LAYOUTS } from './word-layouts';

export const SHENANDOAH: CollectorDefinition = {
  name: 'shenandoah',
  description: "OpenJDK's Shenandoah, which marks and evacuates regions while the script runs",
  upstream: shenandoah('shenandoahHeap.cpp', 'ShenandoahHeap'),
  options: SHENANDOAH_OPTIONS,
  phases: Object.values(PHASES),
  events: [
    { name: 'heal', description: "The load-reference barrier has pointed a stale slot at the object's copy" },
    { name: 'rollback', description: 'A thread that lost a race has rolled its buffer back over its copy' },
    { name: 'fill-copy', description: 'A thread that lost a race has overwritten its copy with a filler' },
    { name: 'cas-retry', description: 'A reference CAS found the other copy of the object that it expected' },
    { name: 'evacuation-failure', description: 'A thread has found no room for a copy' },
    { name: 'degenerate', description: 'A cycle is about to be finished in one pause' },
    { name: 'full-gc', description: 'A full, sliding collection is about to start' },
  ],
  faults: SHENANDOAH_FAULTS,
  invariants: INVARIANTS,
  conservative: false,
  oneMutatorAtATime: false,
  wordLayouts: WORD_LAYOUTS,
  minimumHeap: MINIMUM_HEAP,
  objectModel: (settings) => (valueOf(COMPACT_HEADERS, settings) ? COMPACT_MODEL : ORDINARY_MODEL),
  // Objects of just over half a region, or just over one, waste half. The reserve takes up to a tenth of the regions.
  heapFor: (objectBytes) => (2 * objectBytes) / 0.9 + 512 * KB,
  traits: () => ['marks', 'copies', 'concurrent', 'load-barrier', 'store-barrier', 'slow-paths'],
  create: (host) => new Heap(host),
};
