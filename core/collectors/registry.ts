import type { CollectorDefinition } from './collector';
import { MARKSWEEP } from './marksweep';

/** The first is the default. */
export const COLLECTORS: readonly CollectorDefinition[] = [MARKSWEEP];
