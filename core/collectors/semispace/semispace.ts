import { type Address, NULL } from '../../heap/address';
import type { Host } from '../../machine/host';
import type { Steps } from '../../machine/steps';
import { GC_THREADS } from '../../options/common';
import type { Census, Collector, HeaderWord, Tracer } from '../collector';
import { Destructibles } from '../destructibles';
import type { HeapView } from '../view';
import { Cycle } from './cycle';
import { EdgePackets, MAX_PACKET_EDGES } from './edge-packets';
import { ForwardingWord } from '../toolkit/forwarding/forwarding-word';
import { type GcByte, HeaderGcByte, SideGcByte } from '../toolkit/forwarding/gc-byte';
import { geometryFor } from './geometry';
import { Hashes } from '../toolkit/forwarding/hashes';
import { type Layout, layoutFor } from '../toolkit/forwarding/layout';
import { isLiveReason, Liveness } from './liveness';
import { GC_BYTE, gcByteOffset } from './options';
import { ACCESS } from './phases';
import { Spaces } from './spaces';
import { headerWordsOf } from '../toolkit/forwarding/header-words';
import { SemiSpaceView } from './view/heap-view';
import { Worker } from './worker';

/** Allocates in one half of the heap, then stops the world and copies whatever the roots reach to the other. */
export class SemiSpace implements Collector, Tracer {
  readonly tracer = this;
  readonly layout: Layout;
  readonly gcByte: GcByte;
  readonly forwarding: ForwardingWord;
  readonly hashes: Hashes;
  readonly spaces: Spaces;
  readonly liveness: Liveness;
  readonly destructibles: Destructibles;
  readonly packets: EdgePackets;
  readonly cycle: Cycle;
  readonly workers: readonly Worker[];
  readonly headerWords: readonly HeaderWord[];

  constructor(readonly host: Host) {
    const { memory, store } = host;
    const workers = host.option(GC_THREADS);
    const layout = (this.layout = layoutFor(gcByteOffset(host.option(GC_BYTE))));
    const geometry = geometryFor(host.heapStart, memory.size, host.heapBytes, workers, layout.gcByte === undefined);
    this.gcByte =
      layout.gcByte === undefined ? new SideGcByte(memory, geometry) : new HeaderGcByte(memory, layout.gcByte);
    this.forwarding = new ForwardingWord(host, layout, this.gcByte);
    this.hashes = new Hashes(host, layout, this.forwarding);
    this.spaces = new Spaces(host, geometry, this.gcByte, this.gcByte instanceof SideGcByte ? this.gcByte : undefined);
    this.liveness = new Liveness(host, this.spaces, this.forwarding);
    this.destructibles = new Destructibles(host);
    // A short quantum gives small packets, so that even a few objects are shared out among the workers.
    this.packets = new EdgePackets(store, Math.min(MAX_PACKET_EDGES, host.packetObjects ** 2));
    this.cycle = new Cycle(this);
    this.workers = Array.from({ length: workers }, (_, index) => new Worker(this, index));
    this.headerWords = headerWordsOf(memory, layout, this.gcByte);
  }

  get threads(): readonly Worker[] {
    return this.workers;
  }

  tryAllocate(bytes: number, destructible: boolean): Address {
    this.forwarding.checkAllocSize(bytes);
    return this.registered(this.spaces.tryAllocate(bytes), destructible);
  }

  *allocate(bytes: number, destructible: boolean): Steps<Address> {
    return this.registered(this.spaces.allocate(bytes), destructible);
  }

  private registered(object: Address, destructible: boolean): Address {
    if (destructible && object !== NULL) this.destructibles.add(object);
    return object;
  }

  *readReference(_owner: Address, slot: Address): Steps<Address> {
    yield ACCESS.load.at(slot);
    return this.host.memory.loadReference(slot);
  }

  *writeReference(_owner: Address, slot: Address, target: Address): Steps {
    yield ACCESS.store.at(slot);
    this.host.memory.storeReference(slot, target);
  }

  *compareAndSwapReference(_owner: Address, slot: Address, expected: Address, target: Address): Steps<boolean> {
    yield ACCESS.swap.at(slot);
    return this.host.memory.compareAndSwapReference(slot, expected, target);
  }

  *hash(object: Address): Steps<number> {
    return yield* this.hashes.hash(object);
  }

  isAlive(object: Address): boolean {
    return this.liveness.isReached(object);
  }

  /** Weak processing revives objects only from `advance`, which the first worker runs. Other threads just look up. */
  *keepAlive(object: Address): Steps<Address> {
    const current = yield* this.workers[0].traceObject(object, NULL);
    this.cycle.failIfOutOfRoom();
    return current;
  }

  *isLive(address: Address): Steps<boolean> {
    return isLiveReason(this.liveness.decide(address));
  }

  /** Nothing is ever owed: the dead are given back within the pause. */
  *sweep(): Steps {}

  /** The script runs only between collections, when every object counts as live and none is marked. */
  *census(): Steps<Census> {
    const { toSpace, starts, large } = this.spaces;
    const live = starts.within(toSpace.start, toSpace.cursor).length + large.pages.allRuns().length;
    this.host.clock.tick(live);
    return { live, marked: 0, notLive: 0 };
  }

  /** A copy space cannot leave an object behind, and a large object never moves. */
  *setPinned(object: Address): Steps<boolean> {
    return this.spaces.isLarge(object);
  }

  view(): HeapView {
    return new SemiSpaceView(this);
  }
}
