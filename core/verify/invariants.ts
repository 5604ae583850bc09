// What holds under every collector, and what many state of themselves.
import type { Breach, Clue, CollectorInvariant, Invariant, Reference, TrueHeap } from '../collectors/invariant';
import type { Collector, CollectorDefinition } from '../collectors/collector';
import { NULL } from '../heap/address';

const stated = (name: string, statement: string): Invariant => ({ name, statement });

const TRICOLOUR: CollectorInvariant = {
  name: 'tricolour',
  statement: 'when tracing ends, no root and no black object refers to a white one',
  at: ['traced'],
  check: (collector, heap) => findUntraced(collector, heap, cluesToMissed),
};

export const NOT_FREED = stated('reachable-not-freed', 'no reachable object is freed or destroyed');
export const NOT_OVERWRITTEN = stated('reachable-not-overwritten', 'no reachable object is overwritten');
export const LIVE_NEVER_DEAD = stated('live-never-dead', 'no reachable object is called dead');
export const NO_FREE_CELL_TRACED = stated('no-free-cell-traced', 'tracing never reaches a free or destroyed cell');
export const ONE_COPY = stated('one-surviving-copy', 'an object has one surviving copy');
export const TO_SPACE = stated(
  'to-space',
  'the script never uses a stale copy, and no slot keeps one past a collection',
);
export const STABLE_HASH = stated('stable-hash', 'a hash never changes');
export const DESTRUCTOR_ONCE = stated('destructor-once', 'a destructor runs once, and only on a constructed object');
export const POISON_BIT = stated('poison-bit', 'every reference in the heap is poisoned, or none is');
export const POISON_NOT_USED = stated('poison-not-used', 'a poisoned word is never used as a reference');
export const WEAK_CURRENT = stated(
  'weak-entry-current',
  'a weak entry is null or holds the current address of a live object',
);
export const WEAK_KEPT = stated('weak-entry-kept', 'no reference to a strongly reachable object is cleared');
export const WEAK_ORDER = stated(
  'weak-order',
  'only soft and weak references are cleared while a finalizer can reach their object',
);
export const NOT_FINALIZED = stated('reachable-not-finalized', 'no strongly reachable object is finalized');

const COMMON_INVARIANTS: readonly Invariant[] = [
  TRICOLOUR,
  NOT_FREED,
  NOT_OVERWRITTEN,
  LIVE_NEVER_DEAD,
  NO_FREE_CELL_TRACED,
  ONE_COPY,
  TO_SPACE,
  STABLE_HASH,
  DESTRUCTOR_ONCE,
  POISON_BIT,
  POISON_NOT_USED,
  WEAK_CURRENT,
  WEAK_KEPT,
  WEAK_ORDER,
  NOT_FINALIZED,
];

/** For a snapshot-at-the-beginning marker to list. It is the tricolour test, but its barriers guard other steps. */
export const SNAPSHOT: CollectorInvariant = {
  name: 'snapshot',
  statement: 'whatever the script can reach when marking ends was in the snapshot and is marked, or is new',
  at: ['traced'],
  check: (collector, heap) =>
    findUntraced(collector, heap, (reference) => [
      { kind: 'weak-load', object: reference.target },
      { kind: 'unlink', object: reference.target },
      ...cluesToMissed(reference).map((clue) => ({ ...clue, isFallback: true })),
    ]),
};

/** These two need a `check` from the collector that lists them. */
export const REMEMBERED_SET = stated('remembered-set', 'an old object that refers to a young one is remembered');
export const FREE_LIST = stated('free-list', 'no cell on a free list is marked or holds an object');

/** The collector's own come first, as they are checked. */
export function invariantsOf({ invariants = [] }: CollectorDefinition): readonly CollectorInvariant[] {
  return [...invariants, ...COMMON_INVARIANTS];
}

/** A reference that the collector did not see was stored after it had passed, or else passed over. */
export function cluesToMissed({ owner, slot }: Pick<Reference, 'owner' | 'slot'>): Clue[] {
  if (owner === NULL) return [{ kind: 'root-scan' }];
  return [
    { kind: 'store', object: owner, slot },
    { kind: 'mark', object: owner },
    { kind: 'forward', object: owner },
  ];
}

function findUntraced(
  { tracer }: Collector,
  heap: TrueHeap,
  cluesTo: (missed: Reference) => Clue[],
): Breach | undefined {
  const missed = heap.findReference(
    (owner, target) => !tracer.isAlive(target) && (owner === NULL || tracer.isAlive(owner)),
  );
  if (missed === undefined) return undefined;
  return {
    detail: `${missed.place} holds ${heap.name(missed.target)}, which tracing has missed`,
    objects: [missed.target, missed.owner],
    clues: cluesTo(missed),
  };
}
