import type { Collector } from '../collectors/collector';
import { type Address, formatBytes, NULL } from '../heap/address';
import { MAX_SHAPES, NO_SHAPE, type Shapes } from '../heap/shapes';
import type { Store } from '../heap/store';
import { type AllocationSite, NO_TYPE } from '../language/bytecode';
import { GC_EVERY, HEAP } from '../options/common';
import { valueOf } from '../options/option';
import { RunFailure, scriptError } from './failure';
import type { Machine } from './machine';
import { SiteCounts } from './site-counts';
import { protocol, type Steps } from './steps';
import { FINALIZER_THREAD, type ScriptThread, Wait } from './threads';

const ALLOCATE = protocol('allocate', undefined, {
  fast: ['cas', "take a cell from the collector's fast path; failing that, ask its slow path"],
  collect: ['local', 'if the heap is full, wait for a full collection and try again'],
  lastResort: ['local', 'if it is still full, let the finalizers run and collect once more, clearing soft references'],
});
const ALLOCATOR_STATE = -1;

/** One forced collection in this many is full, so that `gc-every` exercises both kinds. */
const FORCED_FULL_EVERY = 4;
const TRIES_PER_THREAD = 16;

/** Turns a script's `alloc` into an object: asks the collector, collects when it says no, and gives up in the end. */
export class Allocation {
  /** The shape of each site, or NO_SHAPE where the script computes the counts. */
  readonly siteShapes: readonly number[];
  /** Kept whenever identities are. */
  readonly sites: SiteCounts | undefined;
  private readonly shapes: Shapes;
  private readonly collector: Collector;
  private readonly forced: { every: number; at: number; count: number };

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.shapes = machine.shapes;
    this.collector = machine.collector;
    this.siteShapes = machine.program.sites.map((site) => this.shapeOfSite(site));
    this.sites = machine.identities && new SiteCounts(store, machine.program.sites.length);
    this.forced = store.record({ every: 0, at: 0, count: 0 });
    this.forceCollectionEvery(valueOf(GC_EVERY, machine.settings));
  }

  forceCollectionEvery(allocations: number): void {
    this.forced.every = allocations;
    this.forced.at = this.machine.counts.allocations + allocations - 1;
  }

  shapeFor(references: number, ints: number): number {
    if (references < 0 || ints < 0) throw scriptError(`alloc(${references}, ${ints}): a count is negative`);
    const known = this.shapes.findUntyped(references, ints);
    if (known !== NO_SHAPE) return known;
    if (!this.fitsHeap(references, ints)) throw this.outOfMemory(this.shapes.bytesFor(references, ints));
    const shape = this.shapes.intern(NO_TYPE, references, ints);
    if (shape === NO_SHAPE) throw scriptError(`a run can allocate at most ${MAX_SHAPES} different shapes of object`);
    return shape;
  }

  /** The size that the site asked for, of an object whose header is whole. */
  bytesAllocated(site: number, object: Address): number {
    const shape = this.siteShapes[site];
    return shape === NO_SHAPE ? this.machine.objects.bytesOf(object) : this.shapes.bytes(shape);
  }

  /** NULL unless the fast path serves. */
  private tryAllocate(shape: number, site: number): Address {
    if (this.isForcedCollectionDue) return NULL;
    const object = this.collector.tryAllocate(this.shapes.bytes(shape), this.shapes.isDestructible(shape));
    if (object !== NULL) this.initialize(object, shape, site);
    return object;
  }

  /** NULL if the thread has been parked, and must ask again. */
  *allocate(thread: ScriptThread, shape: number, site: number): Steps<Address> {
    yield ALLOCATE.fast.at(ALLOCATOR_STATE);
    const { state } = thread;
    if (this.isForcedCollectionDue) {
      this.forceCollection();
      return NULL;
    }
    let object = this.tryAllocate(shape, site);
    if (object === NULL) {
      object = yield* this.collector.allocate(this.shapes.bytes(shape), this.shapes.isDestructible(shape));
      if (object !== NULL) this.initialize(object, shape, site);
      else if (state.wait === Wait.Nothing) this.makeRoom(thread, shape);
    }
    // Other threads may be waiting for the same room.
    if (object !== NULL && state.stage > 0) this.machine.clock.endSlice();
    return object;
  }

  initialize(object: Address, shape: number, site: number): void {
    const { machine } = this;
    const id = ++machine.counts.allocations;
    machine.verifier?.claims.allocating(object, shape, id);
    machine.objects.initialize(object, shape);
    if (machine.identities) this.identify(object, shape, site);
  }

  /** For the latest object. */
  identify(object: Address, shape: number, site: number): void {
    const { identities, counts } = this.machine;
    identities!.assign(object, counts.allocations, site);
    this.sites!.countAllocation(site, this.shapes.bytes(shape));
  }

  /** The instruction in progress has its object. */
  announce(thread: ScriptThread, object: Address): void {
    const { events } = this.machine;
    if (!events.watched.allocate) return;
    thread.newborn = object;
    events.emit({ kind: 'allocate', cell: object });
    thread.newborn = NULL;
  }

  get isForcedCollectionDue(): boolean {
    return this.forced.every !== 0 && this.machine.counts.allocations >= this.forced.at;
  }

  private forceCollection(): void {
    const scope = ++this.forced.count % FORCED_FULL_EVERY === 0 ? 'full' : 'any';
    this.machine.cycles.request({ scope, cause: 'gc-every', concurrent: true });
    this.forced.at = this.machine.counts.allocations + this.forced.every;
  }

  private makeRoom({ state }: ScriptThread, shape: number): void {
    const { cycles, scheduler, weak } = this.machine;
    if (cycles.isRunning) return cycles.demandEnd();
    // What the first collection found may be held only by the finalizer queue.
    if (state.stage === 1 && !weak.queue.isIdle && state.id !== FINALIZER_THREAD)
      return scheduler.park(Wait.Finalizers, 0);
    // Another thread may have taken the room that the last resort made. That may happen again, but not for ever.
    const wasOvertaken = this.machine.counts.allocations > cycles.allocationsAtEnd;
    const lastStage = wasOvertaken ? TRIES_PER_THREAD * scheduler.scriptThreads.members.length : 2;
    if (state.stage >= lastStage) throw this.outOfMemory(this.shapes.bytes(shape));
    const clearSoft = ++state.stage >= 2;
    cycles.request({ scope: 'full', cause: clearSoft ? 'last-resort' : 'heap-full', concurrent: false, clearSoft });
  }

  private outOfMemory(bytes: number): RunFailure {
    const heap = formatBytes(valueOf(HEAP, this.machine.settings));
    const message = `out of memory: no room for an object of ${formatBytes(bytes)} in the heap of ${heap}`;
    return new RunFailure('out-of-memory', `${message}; raise the heap option, or keep less alive`);
  }

  private fitsHeap(references: number, ints: number): boolean {
    return this.shapes.bytesFor(references, ints) <= valueOf(HEAP, this.machine.settings);
  }

  private shapeOfSite({ type, counts }: AllocationSite): number {
    if (type !== NO_TYPE) {
      const { references, ints, destructible } = this.machine.program.types[type];
      return this.shapes.intern(type, references.length, ints.length, destructible);
    }
    if (counts === undefined || !this.fitsHeap(counts.references, counts.ints)) return NO_SHAPE;
    return this.shapes.intern(NO_TYPE, counts.references, counts.ints);
  }
}
