import type { Phase } from '../../protocol/heap';
import type { Address } from '../heap/address';
import type { Collector } from './collector';

export interface Invariant {
  /** In lower case with hyphens, such as `remembered-set`. */
  readonly name: string;
  /** One line, with no capital and no full stop. */
  readonly statement: string;
}

/**
 * A phase is checked as it is entered, and `collection` as one starts. `traced` is the first call of `weak.advance` in a
 * collection. `exit` is the end of a script, unless a collection is still running.
 */
export type Boundary = Phase | 'collection' | 'traced' | 'collection-end' | 'exit';

/** One that a collector states of itself. With no `check`, its own code throws `violation(invariant, …)`. */
export interface CollectorInvariant<Own extends Collector = Collector> extends Invariant {
  readonly at?: readonly Boundary[];
  /** Runs only under the verifier, and must change nothing. */
  check?(collector: Own, heap: TrueHeap): Breach | undefined;
}

/**
 * The objects that the script can still get hold of, as its own stores made them. A store counts once its barrier is
 * over. A test may first be tried on garbage that has not been freed, but garbage is never given back.
 */
export interface TrueHeap {
  findObject(test: (object: Address) => boolean): Address | undefined;
  /** Among the roots, whose `owner` is NULL, and the strong slots that are not null. */
  findReference(test: (owner: Address, target: Address) => boolean): Reference | undefined;
  /** Such as `#3 at 0x8010`. */
  name(object: Address): string;
}

export interface Reference {
  readonly owner: Address;
  /** NULL for a root. */
  readonly slot: Address;
  readonly target: Address;
  /** Such as `slot 0 of #1 at 0x4000`, or `list in main()`. */
  readonly place: string;
}

export interface Evidence {
  /** The first is the one that the debugger selects. */
  readonly objects?: readonly Address[];
  /** The ids of those involved, besides the running thread. */
  readonly threads?: readonly number[];
  /** The cause is the last step before the violation that fits one of these. */
  readonly clues?: readonly Clue[];
}

export interface Breach extends Evidence {
  readonly detail: string;
}

/** A kind of step for a replay to look for. One with `isFallback` counts only if no other is found. */
export type Clue = { readonly isFallback?: boolean } & (
  | { readonly kind: 'word'; readonly address: Address; readonly mask?: number } // changes these 32 bits, or the mask's
  | { readonly kind: 'store'; readonly object: Address; readonly slot: Address } // the script's, wherever the object was
  | { readonly kind: 'allocate' | 'mark' | 'forward' | 'destroy' | 'free'; readonly object: Address } // that event
  | { readonly kind: 'turns-live' | 'turns-dead'; readonly object: Address } // changes the collector's verdict on it
  | { readonly kind: 'weak-load' | 'unlink'; readonly object: Address } // in this collection: gets it, or stores over it
  | { readonly kind: 'slide'; readonly address: Address } // a compaction moves an object away from there
  | { readonly kind: 'root-scan' }
);
