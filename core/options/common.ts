import { MB } from '../heap/address';
import { booleanOption, choiceOption, integerOption, sizeOption } from './option';

const MAX_INT = 2 ** 31 - 1;
export const MIN_HEAP_BYTES = 512;
export const MAX_GC_THREADS = 64;
export const MAX_HEAP_BYTES = 1024 * MB;

export const HEAP = sizeOption(
  'heap',
  { default: 64 * MB, min: MIN_HEAP_BYTES, max: MAX_HEAP_BYTES },
  'The most memory that the collector may use, such as 512K or 64M.',
);
export const SEED = integerOption(
  'seed',
  { default: 0, min: -MAX_INT - 1, max: MAX_INT },
  'Decides the order of threads, and every other choice that looks random.',
);
export const GC_THREADS = integerOption(
  'gc-threads',
  { default: 1, min: 1, max: MAX_GC_THREADS },
  'The number of collector threads, where the collector can use several, and the most workers for weak handles.',
);
export const GC_EVERY = integerOption(
  'gc-every',
  { default: 0, min: 0, max: MAX_INT },
  'Start a collection at every Nth allocation; 0 leaves it to the collector.',
);
export const GRAIN = choiceOption(
  'grain',
  ['packet', 'atomic'],
  'Where threads may switch: between packets of work, or at every load, store, CAS and lock.',
);
export const QUANTUM = integerOption(
  'quantum',
  { default: 0, min: 0, max: 16384 },
  'Clock ticks that a thread runs before another may; 0 means 1000 at packet grain and 1 at atomic grain.',
);
export const VERIFY = booleanOption('verify', false, 'Check the collector against a shadow heap.');
export const POISON = booleanOption(
  'poison',
  false,
  'Store each reference in the heap with its low bit set, to expose missing barriers.',
);
export const HISTORY = sizeOption(
  'history',
  { default: 512 * MB, min: 0, max: 16 * 1024 * MB },
  'The most memory that the debugger spends on checkpoints; with less, going back takes longer.',
);
export const HANG_LIMIT = integerOption(
  'hang-limit',
  { default: 0, min: 0, max: MAX_INT },
  'Your own collector: the millions of loop turns and calls after which it counts as hanging; 0 scales with the heap.',
);
export const IGNORE_SYSTEM_GC = booleanOption('ignore-system-gc', false, 'Make gc() do nothing.');
