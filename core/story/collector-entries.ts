// What a GC event means for one object.
import { type Address, hex, NULL } from '../heap/address';
import { ObjectInfo } from '../inspect/object-info';
import type { GcEvent } from '../machine/events';
import { topFrame } from '../machine/frames';
import type { Machine } from '../machine/machine';
import { describeRoot } from '../machine/roots';
import type { ScriptThread } from '../machine/threads';
import { handleName } from '../weak/handles';
import { labelAt, type Wording } from './entries';

/** Undefined if the event has nothing to do with the object. */
export function wordingOf(machine: Machine, event: GcEvent, id: number): Wording | undefined {
  const identities = machine.identities!;
  if (!('cell' in event) || event.cell === undefined) return undefined;
  const { cell } = event;
  if (identities.idAt(cell) !== id) {
    if (event.kind !== 'weak-clear' || identities.idAt(event.from) !== id) return undefined;
    return { kind: 'cleared', title: 'Cleared', text: `as ${labelAt(machine, cell)} is dead`, step: event.step.text };
  }
  const step = 'step' in event ? event.step.text : undefined;
  switch (event.kind) {
    case 'allocate': {
      const { site } = ObjectInfo.at(machine, cell)!;
      const text = `at ${hex(cell)}, in ${site.functionName}()`;
      return { kind: 'allocated', title: 'Allocated', text, span: site.span };
    }
    case 'mark':
      return { kind: 'marked', title: 'Marked', text: describeParent(machine, cell, event.from), step };
    case 'forward':
      return { kind: 'moved', title: 'Moved', text: `from ${hex(event.from)} to ${hex(cell)}`, step };
    case 'weak-clear': {
      const holder = event.from === NULL ? handleName(event.handle!) : labelAt(machine, event.from);
      return { kind: 'cleared', title: 'Cleared', text: `from ${holder}`, step };
    }
    case 'finalize': {
      const { fn } = topFrame(machine.program, machine.scheduler.running as ScriptThread);
      return { kind: 'finalized', title: 'Finalized', text: `by ${fn.name}()`, span: fn.span };
    }
    case 'destroy':
      return { kind: 'destroyed', title: 'Destroyed', text: 'as its destructor runs', step };
    case 'free':
      return { kind: 'freed', title: 'Freed', text: `at ${hex(cell)}`, step };
    default:
      return undefined;
  }
}

function describeParent(machine: Machine, cell: Address, from: Address): string {
  const { identities, program, weak, scheduler } = machine;
  const object = ObjectInfo.at(machine, cell)!;
  const isIt = (address: Address): boolean => identities!.idAt(address) === object.id;
  if (from !== NULL) {
    const parent = ObjectInfo.at(machine, from)!;
    for (let index = 0; index < parent.referenceCount; index++) {
      const slot = parent.reference(index);
      if (isIt(slot.value)) return `from ${parent.label}.${slot.name}`;
    }
    return `from ${parent.label}`;
  }
  if (weak.phaseOf(scheduler.running) !== undefined) return 'by weak processing, which keeps it alive';
  // The event does not say why there is no parent: a barrier may have handed over an object that a root holds too.
  const roots = machine.roots();
  const root = roots.find((each) => isIt(each.object));
  if (root !== undefined) return `directly, held by ${describeRoot(program, root)}`;
  const word = roots.find((each) => each.word >= cell && each.word < cell + object.bytes);
  if (word !== undefined) return `directly, while the ambiguous word ${describeRoot(program, word)} points at it`;
  return 'directly, with no parent and no root that holds it now';
}
