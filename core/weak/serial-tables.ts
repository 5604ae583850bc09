import type { Tracer } from '../collectors/collector';
import { type Address, NULL } from '../heap/address';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import type { Steps } from '../machine/steps';
import type { Handle } from './handles';
import type { Ledger } from './ledger';
import { Reason } from './reasons';
import { WeakTable } from './weak-table';

/** A table that only one thread can go through. */
export abstract class SerialTable extends WeakTable {
  abstract weakOopsDo(tracer: Tracer): Steps;

  add(handle: Handle, object: Address): void {
    this.occupy(this.grow(1), handle, object);
  }

  protected *visitAll(tracer: Tracer, ifDead: Reason): Steps {
    for (let index = 0; index < this.handles.length; index++) yield* this.visit(index, tracer, ifDead);
  }

  protected removeDead(): void {
    const columns = [this.objects, this.handles, this.kept];
    let length = 0;
    for (let index = 0; index < this.objects.length; index++) {
      if (this.objects.items[index] === NULL) continue;
      for (const { items } of columns) items[length] = items[index];
      length++;
    }
    if (length === this.objects.length) return;
    for (const column of columns) column.length = length;
    this.reindex();
  }
}

/** JVMTI's tags. The collection itself removes the tag of a dead object. */
export class TagMap extends SerialTable {
  constructor(machine: Machine, store: Store, ledger: Ledger) {
    super(machine, store, ledger, 'jvmti');
  }

  *weakOopsDo(tracer: Tracer): Steps {
    yield* this.visitAll(tracer, Reason.TagFreed);
    this.removeDead();
  }
}

/** JFR's samples of old objects. The collection only flags a dead one, and taking the next sample removes it. */
export class ObjectSampler extends SerialTable {
  private readonly state: { mayHaveDead: boolean };

  constructor(machine: Machine, store: Store, ledger: Ledger) {
    super(machine, store, ledger, 'jfr');
    this.state = store.record({ mayHaveDead: false });
  }

  override add(handle: Handle, object: Address): void {
    if (this.state.mayHaveDead) this.removeDead();
    this.state.mayHaveDead = false;
    super.add(handle, object);
  }

  *weakOopsDo(tracer: Tracer): Steps {
    yield* this.visitAll(tracer, Reason.SampleDead);
    this.state.mayHaveDead = true;
  }
}
