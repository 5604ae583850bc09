import { valueOf } from '../../options/option';
import type { CollectorDefinition } from '../collector';
import { MODEL } from './cell';
import { JSC_FAULTS } from './faults';
import { BLOCK_BYTES, sizeClasses } from './geometry';
import { Heap } from './heap';
import { INVARIANTS } from './invariants';
import { CELL_HEADER } from './layouts';
import { CONCURRENT, GENERATIONAL, JSC_OPTIONS } from './options';
import { PHASES } from './phases';
import { webkit } from './upstream';

/** The most heap that a byte of object can take: one survivor just above 5360 bytes retires its whole block. */
const WORST_FIT = BLOCK_BYTES / 5368;

export const JSC: CollectorDefinition = {
  name: 'jsc',
  description: "JavaScriptCore's concurrent, generational, conservative mark-sweep over marked blocks",
  upstream: webkit('Heap.cpp', 'JSC::Heap'),
  options: JSC_OPTIONS,
  phases: Object.values(PHASES),
  events: [
    { name: 'about-to-mark', description: "A block's stale marks have been cleared for its first mark" },
    { name: 'stop-allocating', description: "A block's free list has been turned into newly-allocated bits" },
    { name: 'locked-is-live', description: "isLive's optimistic read failed, and it has taken the block's lock" },
    { name: 'steal', description: 'An empty block is about to move to another directory' },
    { name: 'version-wrap', description: 'A heap version has wrapped around' },
  ],
  faults: JSC_FAULTS,
  generational: true,
  invariants: INVARIANTS,
  conservative: true,
  oneMutatorAtATime: true,
  wordLayouts: [CELL_HEADER],
  // Once for blocks, and twice for precise allocations, which leave holes.
  addressSpace: 3,
  minimumHeap: BLOCK_BYTES,
  objectModel: () => MODEL,
  // Besides, every size class may have a block just begun.
  heapFor: (objectBytes) => objectBytes * WORST_FIT + sizeClasses().length * BLOCK_BYTES,
  traits: (settings) => [
    'marks',
    'sweeps',
    'store-barrier',
    'slow-paths',
    ...(valueOf(CONCURRENT, settings) ? (['concurrent'] as const) : []),
    ...(valueOf(GENERATIONAL, settings) ? (['remembers'] as const) : []),
  ],
  create: (host) => new Heap(host),
};
