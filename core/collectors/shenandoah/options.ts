import { MB } from '../../heap/address';
import { GC_THREADS } from '../../options/common';
import { booleanOption, choiceOption, sizeOption } from '../../options/option';

export const COMPACT_HEADERS = booleanOption(
  'compact-headers',
  true,
  'shenandoah: keep the class in the mark word, and let a hashed object grow when it moves.',
);
export const HEURISTICS = choiceOption(
  'heuristics',
  ['adaptive', 'aggressive'],
  'shenandoah: evacuate the regions that are worth it, or every region with any garbage.',
);
export const REGION_SIZE = sizeOption(
  'region-size',
  { default: 0, min: 0, max: 32 * MB },
  'shenandoah: the size of a region, adjusted to a power of two that suits the heap; 0 leaves it to the collector.',
);

export const SHENANDOAH_OPTIONS = [GC_THREADS, COMPACT_HEADERS, HEURISTICS, REGION_SIZE];
