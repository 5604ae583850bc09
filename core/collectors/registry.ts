import type { CollectorDefinition } from './collector';
import { JSC } from './jsc';
import { MARKSWEEP } from './marksweep';
import { POISONED } from './poisoned';

/** The first is the default. */
export const COLLECTORS: readonly CollectorDefinition[] = [JSC, MARKSWEEP, POISONED];
