import type { CollectorDefinition } from './collector';
import { JSC } from './jsc';
import { MARKSWEEP } from './marksweep';
import { POISONED } from './poisoned';
import { SEMISPACE } from './semispace';
import { SHENANDOAH } from './shenandoah';

/** The first is the default. */
export const COLLECTORS: readonly CollectorDefinition[] = [JSC, MARKSWEEP, POISONED, SEMISPACE, SHENANDOAH];
