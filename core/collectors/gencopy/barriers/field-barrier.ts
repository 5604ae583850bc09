import { type Address, type Meter, protocol, type SideTableSpec, type Steps, WORD_BYTES } from '../../../api';
import { Barrier, type SlotVisitor } from './barrier';

const LOG = protocol('field barrier', undefined, {
  load: ['load', "if the object is old, load the slot's log bit; if that is set, it is remembered already"],
  swap: ['cas', 'compare and swap the bit to 1; the thread that succeeds adds the slot to the buffer'],
});

/** Remembers a slot of an old object at its first write. The collection looks at that slot alone. */
export class FieldBarrier extends Barrier {
  static readonly table = (): SideTableSpec => ({ name: 'logged', note: 'A slot of it is in the remembered set.' });
  private readonly slots = this.host.store.list();
  private readonly owners = this.host.store.list();

  override *before(owner: Address, start: Address, end: Address): Steps {
    if (this.heap.isYoung(owner)) return;
    for (let slot = start; slot < end; slot += WORD_BYTES) {
      if (!(yield* this.table.testAndSet(slot, LOG.load, LOG.swap))) continue;
      this.slots.push(slot);
      this.owners.push(owner);
      this.host.events.emit({ kind: 'barrier', cell: owner, step: LOG.swap });
    }
  }

  forEachRemembered(visit: SlotVisitor): void {
    this.slots.view().forEach((slot, index) => visit(this.owners.items[index], slot, slot + WORD_BYTES));
  }

  report(meter: Meter): void {
    meter.remembered(this.slots.length, 'slots');
  }

  forget(): void {
    for (const slot of this.slots.view()) this.table.set(slot, 0);
    this.slots.length = this.owners.length = 0;
  }
}
