import { KB } from '../../heap/address';
import type { CollectorDefinition } from '../collector';
import { MODEL } from './free-list-space';
import { INVARIANTS } from './invariants';
import { MarkSweep } from './marksweep';
import { PHASES } from './phases';

export const MARKSWEEP: CollectorDefinition = {
  name: 'marksweep',
  description: 'Stop-the-world mark-sweep over segregated free lists',
  options: [],
  phases: Object.values(PHASES),
  events: [],
  invariants: INVARIANTS,
  conservative: false,
  oneMutatorAtATime: true,
  objectModel: () => MODEL,
  // Rounding to a size class and then to pages wastes up to a quarter each; every class may have a block just begun.
  heapFor: (objectBytes) => objectBytes * 1.25 * 1.25 + 512 * KB,
  traits: () => ['marks', 'sweeps'],
  create: (host) => new MarkSweep(host),
};
