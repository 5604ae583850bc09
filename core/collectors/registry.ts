import type { CollectorDefinition } from './collector';
import { GENCOPY } from './gencopy';
import { IMMIX } from './immix';
import { JSC } from './jsc';
import { MARKSWEEP } from './marksweep';
import { POISONED } from './poisoned';
import { SEMISPACE } from './semispace';
import { SHENANDOAH } from './shenandoah';

/** The first is the default. */
export const COLLECTORS: readonly CollectorDefinition[] = [
  JSC,
  MARKSWEEP,
  POISONED,
  SEMISPACE,
  SHENANDOAH,
  IMMIX,
  GENCOPY,
];
