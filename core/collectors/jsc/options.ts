import { GC_THREADS } from '../../options/common';
import { booleanOption, integerOption } from '../../options/option';
import { INITIAL_VERSION } from './versions';

export const CONCURRENT = booleanOption('concurrent', true, 'jsc: mark while the script runs.');
export const GENERATIONAL = booleanOption('generational', true, 'jsc: use eden collections as well as full ones.');
export const BUMP = booleanOption('bump', true, 'jsc: allocate in an empty block by bumping a pointer.');
export const SCRIBBLE_FREE_CELLS = booleanOption('scribble', false, 'jsc: fill free cells with 0xbadbeef0.');
export const FIRST_VERSION = integerOption(
  'first-version',
  { default: INITIAL_VERSION, min: INITIAL_VERSION, max: 0xffffffff },
  'jsc: where both heap versions start; 0xfffffffe shows them wrap around.',
);
export const SWEEP_DELAY = integerOption(
  'sweep-delay',
  { default: 100_000, min: 0, max: 2 ** 31 - 1 },
  'jsc: clock ticks from the end of a collection until the incremental sweeper starts.',
);

export const JSC_OPTIONS = [
  GC_THREADS,
  CONCURRENT,
  GENERATIONAL,
  BUMP,
  SCRIBBLE_FREE_CELLS,
  FIRST_VERSION,
  SWEEP_DELAY,
];
