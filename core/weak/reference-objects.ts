import type { Tracer } from '../collectors/collector';
import { type Address, NULL } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import { protocol, type Steps } from '../machine/steps';
import type { Ledger } from './ledger';
import { Reason, survival } from './reasons';
import { internReferenceShape } from './reference-kinds';

const PROCESS = protocol('process references', undefined, {
  drop: ['local', 'forget each reference object that is dead itself, unless resurrection may yet reach it'],
  test: ['load', 'for each other one, ask whether its referent is alive'],
  clear: ['store', 'if not, store null in the reference'],
});

/** The weak, the soft or the phantom references: heap objects whose one slot, the referent, collectors do not follow. */
export class ReferenceObjects {
  readonly shape: number;
  readonly phase: 'weakrefs' | 'softrefs' | 'phantomrefs';
  /** Those that still have a referent. */
  private readonly active: IntList;
  /** Dead ones that wait to see if resurrection reaches them. The referents of the `doomed` were dead as well. */
  private readonly spared: IntList;
  private readonly doomed: IntList;

  constructor(
    private readonly machine: Machine,
    store: Store,
    private readonly ledger: Ledger,
    kind: 'weakref' | 'softref' | 'phantomref',
  ) {
    this.shape = internReferenceShape(machine.shapes, kind);
    this.phase = `${kind}s`;
    this.active = store.list();
    this.spared = store.list();
    this.doomed = store.list();
  }

  get size(): number {
    return this.active.length;
  }

  /** During processing, some may come twice. */
  members(): Address[] {
    return [...this.active.view(), ...this.spared.view(), ...this.doomed.view()];
  }

  register(reference: Address): void {
    this.active.push(reference);
  }

  /** While referents are held, collectors trace them like any other slot. */
  hold(held: boolean): void {
    this.machine.shapes.setTraced(this.shape, Number(held));
  }

  /** Keeps each live reference's referent alive, and leaves the collector to trace from it. */
  *retain(tracer: Tracer): Steps {
    for (const address of this.active.view()) {
      if (tracer.isAlive(address)) yield* tracer.keepAlive(this.referentOf(yield* tracer.keepAlive(address)));
    }
  }

  /** Clears the references to dead objects, and renews the addresses of the rest. */
  *process(tracer: Tracer, mayResurrect: boolean): Steps {
    this.ledger.enter(this.phase, this.size);
    const references = this.active.view();
    let kept = 0;
    for (const address of references) {
      if (mayResurrect && !tracer.isAlive(address)) {
        this.defer(address, tracer);
        continue;
      }
      const reference = yield* this.settle(address, tracer, false);
      if (reference !== NULL) references[kept++] = reference;
    }
    this.active.length = kept;
  }

  /** Once resurrection is over. A referent that was dead at `process` is cleared from every reference alike. */
  *processDeferred(tracer: Tracer): Steps {
    for (const list of [this.spared, this.doomed]) {
      for (const address of list.view()) {
        const reference = yield* this.settle(address, tracer, list === this.doomed);
        if (reference !== NULL) this.active.push(reference);
      }
      list.length = 0;
    }
  }

  updateAddresses(current: (object: Address) => Address): void {
    const references = this.active.view();
    references.forEach((reference, index) => (references[index] = current(reference)));
  }

  private get isHeld(): boolean {
    return this.machine.shapes.traced(this.shape) > 0;
  }

  private referentOf(reference: Address): Address {
    return this.machine.memory.loadReference(this.machine.objects.referenceSlot(reference, 0));
  }

  private defer(reference: Address, tracer: Tracer): void {
    const referent = this.referentOf(reference);
    (this.isHeld || tracer.isAlive(referent) ? this.spared : this.doomed).push(reference);
    this.ledger.record(this.phase, reference, referent, Reason.HolderMayReturn);
  }

  /** The reference's current address, or NULL if it needs no more processing, ever. */
  private *settle(address: Address, tracer: Tracer, isDoomed: boolean): Steps<Address> {
    const { memory, objects, events, verifier } = this.machine;
    const { ledger, phase } = this;
    if (!tracer.isAlive(address)) {
      ledger.record(phase, address, this.referentOf(address), Reason.HolderDead);
      return NULL;
    }
    const reference = yield* tracer.keepAlive(address);
    const slot = objects.referenceSlot(reference, 0);
    const referent = memory.loadReference(slot);
    if (!isDoomed && tracer.isAlive(referent)) {
      const current = yield* tracer.keepAlive(referent);
      memory.storeReference(slot, current);
      ledger.record(phase, reference, current, this.isHeld ? Reason.SoftlyHeld : survival(referent, current));
      return reference;
    }
    const plainReason = phase === 'softrefs' ? Reason.SoftlyDropped : Reason.Dead;
    ledger.record(phase, reference, referent, isDoomed ? Reason.DeadBeforeResurrection : plainReason);
    events.emit({ kind: 'weak-clear', cell: referent, from: reference, step: PROCESS.clear });
    verifier?.weak.clearing(reference, referent);
    memory.storeReference(slot, NULL);
    return NULL;
  }
}
