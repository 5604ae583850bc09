import { KB } from '../../../heap/address';
import type { CollectorDefinition } from '../../collector';
import { SIMPLE_MODEL } from './header';

/** Completes a definition. What is left out suits a precise collector with the header of `SimpleCollector`. */
export function defineCollector(
  given: Pick<CollectorDefinition, 'name' | 'create'> & Partial<CollectorDefinition>,
): CollectorDefinition {
  return {
    description: 'A collector of your own',
    options: [],
    phases: [],
    events: [],
    conservative: false,
    oneMutatorAtATime: true,
    objectModel: () => SIMPLE_MODEL,
    // Enough for a copy reserve, or for rounding and fragments.
    heapFor: (objectBytes) => 3 * objectBytes + 64 * KB,
    ...given,
  };
}
