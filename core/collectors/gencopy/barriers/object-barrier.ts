import { type Address, type Meter, protocol, type SideTableSpec, type Steps } from '../../../api';
import { mmtk } from '../upstream';
import { Barrier, type SlotVisitor } from './barrier';

const LOG = protocol('object barrier', mmtk('plan/barriers.rs', 'ObjectRememberingBarrier::enqueue_node'), {
  load: ['load', 'if the object is old, load its log bit; if that is set, it is remembered already'],
  swap: ['cas', 'compare and swap the bit to 1; the thread that succeeds adds the object to the buffer'],
});

/** Remembers an old object at its first write. The collection scans all of it. */
export class ObjectBarrier extends Barrier {
  static readonly table = (): SideTableSpec => ({ name: 'logged', note: 'The object is in the remembered set.' });
  private readonly objects = this.host.store.list();

  override *before(owner: Address): Steps {
    if (this.heap.isYoung(owner) || !(yield* this.table.testAndSet(owner, LOG.load, LOG.swap))) return;
    this.objects.push(owner);
    this.host.events.emit({ kind: 'barrier', cell: owner, step: LOG.swap });
  }

  forEachRemembered(visit: SlotVisitor): void {
    for (const owner of this.objects.view()) visit(owner, owner, this.host.objects.tracedEnd(owner));
  }

  report(meter: Meter): void {
    meter.remembered(this.objects.length, 'objects');
  }

  forget(): void {
    for (const owner of this.objects.view()) this.table.set(owner, 0);
    this.objects.length = 0;
  }
}
