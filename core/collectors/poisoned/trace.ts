import { type Address, NULL, WORD_BYTES } from '../../heap/address';
import type { IntList } from '../../heap/int-list';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import type { Tracer } from '../collector';
import type { MarkSweepSpace } from './mark-sweep-space';
import { mmtk } from './upstream';

const QUEUE = -2;

const TRACE = protocol('trace', mmtk('plan/TraceLocal.java', 'processEdge'), {
  pop: ['cas', 'take an object from the queue; for each of its reference slots:'],
  load: ['load', '    load the slot, and clear the poison bit'],
  test: ['load', "    load the target's mark count; if it is not the mark state:"],
  mark: ['store', '        store the mark state, with no CAS; mark its block, and queue it'],
  store: ['store', '    store the target back in the slot, poisoned'],
});

/** The transitive closure, which any number of threads work on together. */
export class Trace implements Tracer {
  readonly queue: IntList;
  /** The threads that may be holding an object from the queue. */
  private readonly state: { active: number };

  constructor(
    private readonly host: Host,
    private readonly space: MarkSweepSpace,
  ) {
    this.queue = host.store.list();
    this.state = host.store.record({ active: 0 });
  }

  get isComplete(): boolean {
    return this.queue.length === 0 && this.state.active === 0;
  }

  isAlive(object: Address): boolean {
    return this.space.isMarked(object);
  }

  *keepAlive(object: Address): Steps<Address> {
    yield* this.traceObject(object, NULL);
    return object;
  }

  *scanSome(): Steps {
    const { objects, memory, clock } = this.host;
    this.state.active++;
    for (let left = this.host.packetObjects; left > 0; left--) {
      yield TRACE.pop.at(QUEUE);
      if (this.queue.length === 0) break;
      const object = this.queue.pop();
      const end = objects.tracedEnd(object);
      this.host.meter?.scanned((end - objects.referenceSlot(object, 0)) / WORD_BYTES, this.queue.length);
      for (let slot = objects.referenceSlot(object, 0); slot < end; slot += WORD_BYTES) {
        yield TRACE.load.at(slot);
        const target = memory.loadReference(slot);
        yield* this.traceObject(target, object);
        // Nothing moves, but the store happens all the same, and so repairs a write that skipped its barrier.
        yield TRACE.store.at(slot);
        memory.storeReference(slot, target);
      }
      clock.tick(1);
    }
    this.state.active--;
  }

  /** Two threads may both mark an object. It is then scanned twice, which does no harm. */
  private *traceObject(object: Address, from: Address): Steps {
    if (object === NULL) return;
    yield TRACE.test.at(object);
    if (this.space.isMarked(object)) return;
    yield TRACE.mark.at(object);
    this.space.setMarked(object);
    this.queue.push(object);
    this.host.marked(object, from, TRACE.mark);
  }
}
