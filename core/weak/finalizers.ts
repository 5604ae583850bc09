import type { Tracer } from '../collectors/collector';
import type { Address } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import type { Steps } from '../machine/steps';
import type { FinalizerQueue } from './finalizer-queue';
import type { Ledger } from './ledger';
import { Reason, survival } from './reasons';

const NUMBER = 0;
const FUNCTION = 1;
const OBJECT = 2;
const STATUS = 3;
const ROW = 4;

enum Status {
  Registered,
  /** This collection has found the object alive, and left its address as it was. */
  Kept,
  Dead,
}

/** The finalizers that have yet to be queued. Each registration leads to one call at most. */
export class Finalizers {
  private readonly rows: IntList;
  private readonly state: { registrations: number };

  constructor(
    private readonly machine: Machine,
    store: Store,
    private readonly ledger: Ledger,
  ) {
    this.rows = store.list();
    this.state = store.record({ registrations: 0 });
  }

  get size(): number {
    return this.rows.length / ROW;
  }

  entries(): { entry: number; object: Address }[] {
    const { items } = this.rows;
    return Array.from({ length: this.size }, (_, index) => ({
      entry: items[index * ROW + NUMBER],
      object: items[index * ROW + OBJECT],
    }));
  }

  /** `fn` is an index into the program's functions. */
  register(fn: number, object: Address): void {
    const row = this.rows.extend(ROW);
    const number = ++this.state.registrations;
    this.rows.items.set([number, fn, object, Status.Registered], row);
    this.machine.verifier?.weak.registered(number, object);
  }

  /** Keeps the dead alive. True if there were any, which the collector must then trace. */
  *resurrect(tracer: Tracer): Steps<boolean> {
    this.ledger.enter('finalizers', this.size);
    const { items, length } = this.rows;
    let found = false;
    // Every verdict comes first, so that keeping one object alive does not hide the death of another.
    for (let row = 0; row < length; row += ROW) {
      const isDead = !tracer.isAlive(items[row + OBJECT]);
      if (isDead) this.machine.verifier?.weak.resurrecting(items[row + OBJECT]);
      items[row + STATUS] = isDead ? Status.Dead : Status.Registered;
      found ||= isDead;
    }
    for (let row = 0; row < length; row += ROW) {
      const object = items[row + OBJECT];
      const current = yield* tracer.keepAlive(object);
      items[row + OBJECT] = current;
      const reason = items[row + STATUS] === Status.Dead ? Reason.Resurrected : survival(object, current);
      if (reason === Reason.Alive) items[row + STATUS] = Status.Kept;
      this.ledger.record('finalizers', items[row + NUMBER], current, reason);
    }
    return found;
  }

  /** The last thing that weak processing does, since the queue makes its objects strongly reachable. */
  enqueueDead(queue: FinalizerQueue): void {
    const { items, length } = this.rows;
    this.rows.length = 0;
    for (let row = 0; row < length; row += ROW) {
      if (items[row + STATUS] === Status.Dead) {
        queue.push(items[row + FUNCTION], items[row + OBJECT]);
        this.machine.verifier?.weak.queued(items[row + NUMBER]);
      } else {
        items.copyWithin(this.rows.length, row, row + ROW);
        this.rows.length += ROW;
      }
    }
  }

  updateAddresses(current: (object: Address) => Address): void {
    const { items, length } = this.rows;
    for (let row = 0; row < length; row += ROW) {
      const moved = current(items[row + OBJECT]);
      if (moved === items[row + OBJECT]) continue;
      this.ledger.recordLateMove('finalizers', items[row + NUMBER], moved, items[row + STATUS] === Status.Kept);
      items[row + OBJECT] = moved;
      items[row + STATUS] = Status.Registered;
    }
  }
}
