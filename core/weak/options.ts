import { booleanOption, integerOption, type Option } from '../options/option';

export const JVMTI = booleanOption('jvmti', true, 'Include the jvmti weak phase, which tag() needs.');
export const JFR = booleanOption('jfr', true, 'Include the jfr weak phase, which sample() needs.');
export const REFERENCES_PER_THREAD = integerOption(
  'references-per-thread',
  { default: 1000, min: 0, max: 2 ** 31 - 1 },
  'Weak processing takes one more worker for every N handles, up to gc-threads; 0 always takes them all.',
);

export const WEAK_OPTIONS: readonly Option[] = [JVMTI, JFR, REFERENCES_PER_THREAD];
