import { type Address, NULL } from '../../heap/address';
import type { Host } from '../../machine/host';
import type { Steps } from '../../machine/steps';
import type { Census, Collector, CollectorThread, HeaderWord, Tracer } from '../collector';
import { Destructibles } from '../destructibles';
import type { HeapView } from '../view';
import type { WordLayout } from '../word-layout';
import { Barriers } from './barriers';
import { Cycle } from './cycle';
import { EvacOomHandler } from './evac-oom';
import { Evacuator } from './evacuation';
import { Forwarding } from './forwarding';
import { FreeSet } from './free-set';
import type { GcState } from './gc-state';
import { Heuristics } from './heuristics';
import { IdentityHashes } from './identity-hash';
import { Liveness, saysLive } from './liveness';
import { Marker } from './marking';
import { BITMAP_RATIO, MarkingContext } from './marking-context';
import { Pins } from './pins';
import { Reclaimer } from './reclaimer';
import { Regions, State } from './regions';
import { ThreadLocals } from './thread-locals';
import { ReferenceUpdater } from './update-refs';
import { ShenandoahView } from './view/heap-view';
import { Walker } from './walker';
import { COMPACT_LAYOUT, ORDINARY_LAYOUT } from './word-layouts';
import { WorkerGang } from './workers';

/** Shenandoah's parts, and the machine's way in to each. */
export class Heap implements Collector {
  readonly gcState: GcState;
  readonly regions: Regions;
  readonly context: MarkingContext;
  /** A copy of the last complete marking, from which `isLive` answers while the next is under way. */
  readonly previousContext: MarkingContext;
  readonly forwarding: Forwarding;
  readonly hashes: IdentityHashes;
  readonly walker: Walker;
  readonly reclaimer: Reclaimer;
  readonly freeSet: FreeSet;
  readonly heuristics: Heuristics;
  readonly pins: Pins;
  readonly destructibles: Destructibles;
  readonly locals: ThreadLocals;
  readonly oom: EvacOomHandler;
  readonly marker: Marker;
  readonly evacuator: Evacuator;
  readonly updater: ReferenceUpdater;
  readonly barriers: Barriers;
  readonly liveness: Liveness;
  readonly gang: WorkerGang;
  readonly cycle: Cycle;
  readonly threads: readonly CollectorThread[];
  readonly tracer: Tracer;
  readonly markLayout: WordLayout;
  readonly headerWords: readonly HeaderWord[];

  constructor(readonly host: Host) {
    const { store, memory } = host;
    const regions = (this.regions = new Regions(host));
    this.gcState = store.record({ bits: 0, cancelled: false });
    this.context = new MarkingContext(host, regions, regions.end);
    this.previousContext = new MarkingContext(host, regions, regions.end + regions.capacity / BITMAP_RATIO);
    this.forwarding = new Forwarding(host, regions);
    this.hashes = new IdentityHashes(memory, this.forwarding);
    this.walker = new Walker(memory, regions, this.forwarding, this.context);
    this.reclaimer = new Reclaimer(host, regions, this.walker, [this.context, this.previousContext]);
    this.freeSet = new FreeSet(store, regions, this.reclaimer);
    this.heuristics = new Heuristics(host, regions, this.freeSet);
    this.pins = new Pins(store, regions);
    this.destructibles = new Destructibles(host);
    this.locals = new ThreadLocals(host);
    this.oom = new EvacOomHandler(host, this.locals);
    this.tracer = this.marker = new Marker(host, this);
    this.evacuator = new Evacuator(host, this);
    this.updater = new ReferenceUpdater(host, this);
    this.barriers = new Barriers(host, this);
    this.liveness = new Liveness(this);
    this.gang = new WorkerGang(host, this);
    this.cycle = new Cycle(host, this);
    this.threads = [this.cycle, ...this.gang.workers];
    this.markLayout = this.forwarding.compact ? COMPACT_LAYOUT : ORDINARY_LAYOUT;
    const read = (object: Address, half: number): number => memory.i32[(object >> 2) + half];
    this.headerWords = [{ name: 'mark word', layout: this.markLayout, read }];
  }

  tryAllocate(bytes: number, destructible: boolean): Address {
    const object = this.freeSet.bump(bytes);
    if (destructible && object !== NULL) this.destructibles.add(object);
    return object;
  }

  *allocate(bytes: number, destructible: boolean): Steps<Address> {
    const { cycles } = this.host;
    if (!cycles.isRunning && !cycles.isRequested && this.heuristics.shouldStartCycle) {
      cycles.request({ scope: 'full', cause: 'heuristic', concurrent: true });
      return NULL;
    }
    const object = this.freeSet.allocate(bytes);
    if (object === NULL) this.gcState.cancelled ||= cycles.isRunning;
    else if (destructible) this.destructibles.add(object);
    return object;
  }

  *readReference(_owner: Address, slot: Address): Steps<Address> {
    return yield* this.barriers.read(slot);
  }

  *writeReference(_owner: Address, slot: Address, target: Address): Steps {
    yield* this.barriers.write(slot, target);
  }

  *compareAndSwapReference(_owner: Address, slot: Address, expected: Address, target: Address): Steps<boolean> {
    return yield* this.barriers.compareAndSwap(slot, expected, target);
  }

  *resolveWeak(target: Address): Steps<Address> {
    return yield* this.barriers.resolveWeak(target);
  }

  *hash(object: Address): Steps<number> {
    return yield* this.hashes.hash(object);
  }

  *isLive(address: Address): Steps<boolean> {
    return saysLive(this.liveness.decide(address));
  }

  /** Shenandoah never sweeps. This gives up the dead where they lie, and makes no room. */
  *sweep(object: Address): Steps {
    const { regions, reclaimer } = this;
    for (const region of regions.inState(State.Regular, State.Pinned, State.Cset, State.Trash)) {
      if (object !== NULL && region !== regions.of(object)) continue;
      if (regions.state(region) === State.Trash) reclaimer.recycle(region);
      else reclaimer.fillDead(region, this.marker.lastComplete);
    }
  }

  *census(): Steps<Census> {
    const census = this.liveness.census();
    this.host.clock.tick(census.live + census.notLive);
    return census;
  }

  *setPinned(object: Address, pinned: boolean): Steps<boolean> {
    if (!pinned) return this.pins.unpin(object);
    this.pins.pin(object);
    return true;
  }

  failEvacuation(): void {
    this.evacuator.failNextCopy();
  }

  view(): HeapView {
    return new ShenandoahView(this);
  }
}
