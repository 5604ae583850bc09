import type { Address } from '../../heap/address';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import type { Census, Collector, CollectorThread, Tracer } from '../collector';
import type { HeapView } from '../view';
import { DescribedView, type HeapDescription } from './view/described-view';
import type { Probe, Reason } from './view/reason';

const ACCESS = protocol('reference access', undefined, {
  load: ['load', 'load the slot: there is no read barrier'],
  store: ['store', 'store to the slot, with the write barrier around it if there is one'],
  swap: ['cas', 'compare and swap the slot, likewise'],
});

/**
 * The parts of `Collector` that most collectors have alike: loads and stores with hooks for barriers, and the view,
 * `isLive` and the census, which all come from `decide` and `describe`.
 */
export abstract class BaseCollector implements Collector {
  abstract readonly threads: readonly CollectorThread[];
  abstract readonly tracer: Tracer;

  constructor(readonly host: Host) {}

  abstract tryAllocate(bytes: number, destructible: boolean): Address;
  abstract hash(object: Address): Steps<number>;
  /** The collector's verdict on any address. It must change nothing. */
  abstract decide(address: Address, probe?: Probe): Reason;
  abstract describe(): HeapDescription;

  /** For a collector with no slow path. */
  *allocate(bytes: number, destructible: boolean): Steps<Address> {
    return this.tryAllocate(bytes, destructible);
  }

  /** Runs while the slot still holds its old value, also before a CAS that then fails. */
  *beforeWrite(_owner: Address, _slot: Address, _target: Address): Steps {}

  /** Runs in one step with the store. */
  afterWrite(_owner: Address, _slot: Address, _target: Address): void {}

  *readReference(_owner: Address, slot: Address): Steps<Address> {
    yield ACCESS.load.at(slot);
    return this.host.memory.loadReference(slot);
  }

  *writeReference(owner: Address, slot: Address, target: Address): Steps {
    yield* this.beforeWrite(owner, slot, target);
    yield ACCESS.store.at(slot);
    this.host.memory.storeReference(slot, target);
    this.afterWrite(owner, slot, target);
  }

  *compareAndSwapReference(owner: Address, slot: Address, expected: Address, target: Address): Steps<boolean> {
    yield* this.beforeWrite(owner, slot, target);
    yield ACCESS.swap.at(slot);
    const swapped = this.host.memory.compareAndSwapReference(slot, expected, target);
    if (swapped) this.afterWrite(owner, slot, target);
    return swapped;
  }

  *isLive(address: Address): Steps<boolean> {
    return this.decide(address).live;
  }

  /** For a collector that sweeps within its pause, and so never owes any. */
  *sweep(_object: Address): Steps {}

  *census(): Steps<Census> {
    const census = { live: 0, marked: 0, notLive: 0 };
    for (const space of this.describe().spaces) {
      for (const object of space.blocks().flatMap((block) => space.describeBlock(block).objects)) {
        const { live, state } = this.decide(object);
        census[live ? 'live' : 'notLive']++;
        if (state === 'marked') census.marked++;
      }
    }
    this.host.clock.tick(census.live + census.notLive);
    return census;
  }

  view(): HeapView {
    return new DescribedView(this.describe(), (address, probe) => this.decide(address, probe));
  }
}
