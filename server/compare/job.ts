// What passes between a comparison and its worker threads.
import type { ComparedRun, SmallestHeap } from '../../protocol/compare/comparison';

export interface Job {
  readonly kind: 'measure' | 'smallest-heap';
  readonly text: string;
  readonly options: ComparedRun['options'];
}

/** What a script printed: a hash of it all, and its start. */
export interface Printed {
  readonly hash: string;
  readonly lines: readonly string[];
}

export type Measured = Pick<ComparedRun, 'status' | 'message' | 'measurement'> & { readonly printed?: Printed };

export interface Results {
  measure: Measured;
  'smallest-heap': SmallestHeap;
}
