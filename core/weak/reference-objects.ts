import type { Tracer } from '../collectors/collector';
import { type Address, NULL } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import { protocol, type Steps } from '../machine/steps';

export type ReferenceKind = 'weakref' | 'softref' | 'phantomref';

/** Reference objects have these types in the shape table, below those of scripts. */
export const REFERENCE_TYPES: Readonly<Record<ReferenceKind, number>> = { weakref: -2, softref: -3, phantomref: -4 };

const PROCESS = protocol('process references', undefined, {
  drop: ['local', 'forget each reference object that is dead itself'],
  test: ['load', 'for each other one, ask whether its referent was marked'],
  clear: ['store', 'if not, store null in the reference'],
});

/** Weak, soft and phantom references: heap objects whose one slot, the referent, collectors do not follow. */
export class ReferenceObjects {
  readonly shapes: Readonly<Record<ReferenceKind, number>>;
  /** Those that still have a referent. */
  private readonly active: IntList;

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    const intern = (kind: ReferenceKind): number => {
      const shape = machine.shapes.intern(REFERENCE_TYPES[kind], 1, 0);
      machine.shapes.setTraced(shape, 0);
      return shape;
    };
    this.shapes = { weakref: intern('weakref'), softref: intern('softref'), phantomref: intern('phantomref') };
    this.active = store.list();
  }

  kindOf(shape: number): ReferenceKind | undefined {
    if (this.machine.shapes.type(shape) > REFERENCE_TYPES.weakref) return undefined;
    return (Object.keys(this.shapes) as ReferenceKind[]).find((kind) => this.shapes[kind] === shape);
  }

  register(reference: Address): void {
    this.active.push(reference);
  }

  /** While soft referents are held, collectors trace them like any other slot. */
  holdSoftReferents(hold: boolean): void {
    this.machine.shapes.setTraced(this.shapes.softref, Number(hold));
  }

  /** Clears the references to dead objects, and renews the addresses of the rest. */
  *process(tracer: Tracer): Steps {
    const { memory, objects, events, verifier } = this.machine;
    const references = this.active.view();
    let kept = 0;
    for (const address of references) {
      if (!tracer.isAlive(address)) continue;
      const reference = yield* tracer.keepAlive(address);
      const slot = objects.referenceSlot(reference, 0);
      const referent = memory.loadReference(slot);
      if (tracer.isAlive(referent)) {
        memory.storeReference(slot, yield* tracer.keepAlive(referent));
        references[kept++] = reference;
        continue;
      }
      events.emit({ kind: 'weak-clear', cell: referent, from: reference, step: PROCESS.clear });
      verifier?.clearing(reference, referent);
      memory.storeReference(slot, NULL);
    }
    this.active.length = kept;
  }

  updateAddresses(current: (object: Address) => Address): void {
    const references = this.active.view();
    references.forEach((reference, index) => (references[index] = current(reference)));
  }
}
