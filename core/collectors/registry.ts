import type { CollectorDefinition } from './collector';
import { JSC } from './jsc';
import { MARKSWEEP } from './marksweep';

/** The first is the default. */
export const COLLECTORS: readonly CollectorDefinition[] = [JSC, MARKSWEEP];
