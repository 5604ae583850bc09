import type { HeapView } from '../collectors/view';
import { type Address, NULL } from '../heap/address';
import { cellContaining } from '../inspect/cells';
import type { Machine } from '../machine/machine';
import { describeRoot } from '../machine/roots';
import { handleName } from '../weak/handles';
import type { PointerKind } from './scene';

/** A pointer from outside the heap. Its texts are made on demand, since a deep stack has many. */
export interface RootPointer {
  readonly target: Address;
  readonly kind: PointerKind;
  /** The same for as long as the variable or entry lasts. */
  key(): string;
  name(): { name: string; place: string };
}

/** The roots and ambiguous words, then the weak handles and the finalizers' registrations. */
export function rootPointers(machine: Machine, view: HeapView): RootPointer[] {
  const { program, weak } = machine;
  const entry = (name: () => string, target: Address): RootPointer => ({
    target,
    kind: 'weak',
    key: name,
    name: () => ({ name: name(), place: 'outside the heap' }),
  });
  return [
    ...machine.roots().map((root): RootPointer => ({
      target: root.object === NULL ? (cellContaining(view, root.word)?.address ?? NULL) : root.object,
      kind: root.object === NULL ? 'ambiguous' : 'strong',
      key: () => `${describeRoot(program, root)} ${root.frame?.start ?? ''}:${root.slot}`,
      name: () => splitRootName(describeRoot(program, root)),
    })),
    ...Object.values(weak.tables).flatMap((table) =>
      table.entries().map(({ entry: handle, object }) => entry(() => handleName(handle), object)),
    ),
    ...weak.finalizers.entries().map(({ entry: number, object }) => entry(() => `finalizer ${number}`, object)),
  ];
}

/** `list in main()` as `list` and `in main()`; `global cache` as `cache` and `global`. */
export function splitRootName(description: string): { name: string; place: string } {
  const [, variable, frame] = /^(.+?) (in .+)$/.exec(description) ?? [];
  if (variable !== undefined) return { name: variable, place: frame };
  const [, global] = /^global (.+)$/.exec(description) ?? [];
  return global === undefined ? { name: description, place: 'root' } : { name: global, place: 'global' };
}
