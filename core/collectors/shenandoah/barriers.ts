import { type Address, NULL } from '../../heap/address';
import type { Memory } from '../../heap/memory';
import type { Host } from '../../machine/host';
import { protocol, type Step, type Steps } from '../../machine/steps';
import { WEAK_LOAD_NO_KEEPALIVE } from './faults';
import { EVACUATION, type GcState, HAS_FORWARDED, LOCATIONS, MARKING } from './gc-state';
import type { Heap } from './heap';
import { shenandoah } from './upstream';

const FILE = 'shenandoahBarrierSet.inline.hpp';

const LOAD = protocol('load-reference barrier', shenandoah(FILE, 'ShenandoahBarrierSet::load_reference_barrier'), {
  load: ['load', 'load the slot; return its value, unless that is in the collection set'],
  resolve: ['load', "load that object's mark word; if it is not forwarded, evacuate it"],
  heal: ['cas', 'CAS the slot from the old address to the new, ignoring failure, and return the new'],
});

const STORE = protocol('SATB barrier', shenandoah(FILE, 'ShenandoahBarrierSet::satb_barrier'), {
  previous: ['load', "while marking, load the slot's old value"],
  enqueue: ['store', '    if that is unmarked, queue it for the markers; a weak load queues its result likewise'],
  store: ['store', 'store the new value'],
});

const SWAP = protocol('CAS barrier', shenandoah(FILE, 'ShenandoahBarrierSet::oop_cmpxchg'), {
  swap: ['cas', 'CAS the slot'],
  resolve: ['load', 'if that failed, resolve the value found; if it is another object than the one expected, give up'],
  retry: ['local', 'otherwise the two were copies of one object: try again, expecting the value found'],
});

/** Invariant: unless evacuation has failed, the script never holds an address in the collection set. */
export class Barriers {
  private readonly memory: Memory;
  private readonly gcState: GcState;
  private readonly skipsKeepAlive: boolean;

  constructor(
    private readonly host: Host,
    private readonly heap: Heap,
  ) {
    this.memory = host.memory;
    this.gcState = heap.gcState;
    this.skipsKeepAlive = host.hasFault(WEAK_LOAD_NO_KEEPALIVE);
  }

  *read(slot: Address): Steps<Address> {
    yield LOAD.load.at(slot);
    const object = this.memory.loadReference(slot);
    return this.isInFromSpace(object) ? yield* this.resolveAndHeal(object, slot) : object;
  }

  /** The referent may lie outside the snapshot, and the script is about to hold it strongly (JDK-8166188). */
  *resolveWeak(object: Address): Steps<Address> {
    if (this.isMarking && !this.skipsKeepAlive) yield* this.enqueue(object);
    return this.isInFromSpace(object) ? yield* this.resolve(object) : object;
  }

  *write(slot: Address, target: Address): Steps {
    if (this.isMarking) {
      yield STORE.previous.at(slot);
      yield* this.enqueue(this.memory.loadReference(slot));
    }
    yield STORE.store.at(slot);
    this.memory.storeReference(slot, target);
  }

  *compareAndSwap(slot: Address, expected: Address, target: Address): Steps<boolean> {
    const { memory } = this;
    // The only value that this can overwrite.
    if (this.isMarking) yield* this.enqueue(expected);
    for (let compared = expected; ;) {
      yield SWAP.swap.at(slot);
      if (memory.compareAndSwapReference(slot, compared, target)) return true;
      const found = memory.loadReference(slot);
      if (found === NULL || found === compared || (this.gcState.bits & HAS_FORWARDED) === 0) return false;
      yield SWAP.resolve.at(found);
      if (this.heap.forwarding.getForwardee(found) !== expected) return false;
      this.host.events.emit({ kind: 'own', name: 'cas-retry', cell: expected, step: SWAP.retry });
      compared = found;
    }
  }

  private get isMarking(): boolean {
    return (this.gcState.bits & MARKING) !== 0;
  }

  private isInFromSpace(object: Address): boolean {
    return (this.gcState.bits & HAS_FORWARDED) !== 0 && this.heap.regions.inCollectionSet(object);
  }

  private *resolveAndHeal(object: Address, slot: Address): Steps<Address> {
    const forwardee = yield* this.resolve(object);
    if (forwardee === object) return object;
    yield LOAD.heal.at(slot);
    if (this.memory.compareAndSwapReference(slot, object, forwardee))
      this.host.events.emit({ kind: 'own', name: 'heal', cell: forwardee, step: LOAD.heal });
    return forwardee;
  }

  private *resolve(object: Address): Steps<Address> {
    const { forwarding, evacuator, locals } = this.heap;
    this.reportSlowPath(object, LOAD.resolve);
    yield LOAD.resolve.at(object);
    const forwardee = forwarding.getForwardeeMutator(object);
    if (forwardee !== object || (this.gcState.bits & EVACUATION) === 0) return forwardee;
    return yield* evacuator.evacuate(object, locals.ofRunningThread());
  }

  private *enqueue(object: Address): Steps {
    const { marker, context } = this.heap;
    if (object === NULL || context.isMarked(object)) return;
    this.reportSlowPath(object, STORE.enqueue);
    yield STORE.enqueue.at(LOCATIONS.satb);
    marker.satbQueue.push(object);
  }

  private reportSlowPath(cell: Address, step: Step): void {
    if (this.host.events.watched.barrier) this.host.events.emit({ kind: 'barrier', cell, step });
  }
}
