import type { HeapView } from '../collectors/view';
import { EdgeKind } from '../graph/object-graph';
import { type Address, NULL } from '../heap/address';
import type { Machine } from '../machine/machine';
import { describeRoot, type Root } from '../machine/roots';
import { handleName } from '../weak/handles';
import { cellContaining } from './cells';

/** An edge into the heap from outside it. */
export interface Origin {
  readonly target: Address;
  readonly kind: EdgeKind;
  /** A root, or the number of a weak handle or of a finalizer's registration. */
  readonly source: Root | number;
}

export interface Path {
  /** The weakest edge on it. */
  readonly strength: EdgeKind;
  /** Undefined if the path starts at a weak handle or at a finalizer's registration. */
  readonly root: Root | undefined;
  /** Such as `list in main()` or `jni handle 3`. */
  readonly origin: string;
  /** From the root's on. */
  readonly objects: Int32Array;
  /** For any of them but the first, the index of the slot in the one before that leads to it. */
  slotInto(index: number): number;
}

export function rootOrigins(machine: Machine, view: HeapView): Origin[] {
  return machine.roots().map((source) => {
    if (source.object !== NULL) return { target: source.object, kind: EdgeKind.Strong, source };
    return { target: cellContaining(view, source.word)?.address ?? NULL, kind: EdgeKind.Ambiguous, source };
  });
}

export function entryOrigins({ weak }: Machine): Origin[] {
  const origins: Origin[] = [];
  for (const { entry, object } of weak.finalizers.entries())
    origins.push({ target: object, kind: EdgeKind.Finalizer, source: entry });
  for (const table of Object.values(weak.tables)) {
    for (const { entry, object } of table.entries())
      origins.push({ target: object, kind: EdgeKind.Weak, source: entry });
  }
  return origins;
}

export function startOfPath({ program }: Machine, { kind, source }: Origin): Pick<Path, 'root' | 'origin'> {
  if (typeof source !== 'number') return { root: source, origin: describeRoot(program, source) };
  return { root: undefined, origin: kind === EdgeKind.Finalizer ? `finalizer ${source}` : handleName(source) };
}
