import { type Address, NULL, WORD_BYTES } from '../../heap/address';
import type { IntList } from '../../heap/int-list';
import type { Host } from '../../machine/host';
import { protocol, type Step, type Steps } from '../../machine/steps';
import type { Tracer } from '../collector';
import { HAS_FORWARDED, LOCATIONS } from './gc-state';
import type { Heap } from './heap';
import type { MarkingContext } from './marking-context';
import { RECLAIM } from './reclaimer';
import { shenandoah } from './upstream';

const MARK = protocol('mark', shenandoah('shenandoahMark.inline.hpp', 'ShenandoahMark::mark_through_ref'), {
  root: ['cas', 'mark each root, and queue it'],
  satb: ['cas', 'mark each object that a barrier has queued'],
  load: ['load', "pop an object, add its size to its region's live data, and load each of its references"],
  child: ['cas', '    if the target is below TAMS and its bit is clear, set the bit and queue the target'],
  keepAlive: ['cas', 'mark what weak processing keeps alive'],
});

/** Marks what was reachable when it began: the snapshot. Whatever is allocated later lies above TAMS. */
export class Marker implements Tracer {
  /** The grey objects. */
  readonly queue: IntList;
  /** What the barriers have saved of the snapshot. */
  readonly satbQueue: IntList;
  private readonly context: MarkingContext;
  private readonly state: { isComplete: boolean };

  constructor(
    private readonly host: Host,
    private readonly heap: Heap,
  ) {
    this.context = heap.context;
    this.queue = host.store.list();
    this.satbQueue = host.store.list();
    this.state = host.store.record({ isComplete: true });
  }

  get isComplete(): boolean {
    return this.state.isComplete;
  }

  get lastComplete(): MarkingContext {
    return this.state.isComplete ? this.context : this.heap.previousContext;
  }

  get hasWork(): boolean {
    return this.queue.length > 0 || this.satbQueue.length > 0;
  }

  /** In a pause. It abandons any marking that is under way. */
  begin(): void {
    const { regions, previousContext } = this.heap;
    for (const region of regions.active()) {
      if (this.state.isComplete) previousContext.copyFrom(this.context, region);
      this.context.begin(region);
    }
    regions.liveBytes.fill(0);
    this.state.isComplete = false;
    this.queue.length = this.satbQueue.length = 0;
    for (const { object } of this.host.roots()) if (object !== NULL) this.mark(object, NULL, MARK.root);
  }

  *drainSome(): Steps {
    const { queue, satbQueue } = this;
    for (let left = this.host.packetObjects; left > 0 && this.hasWork; left--) {
      if (queue.length > 0) {
        yield* this.scan(queue.pop());
      } else {
        yield MARK.satb.at(LOCATIONS.satb);
        if (satbQueue.length > 0) this.mark(satbQueue.pop(), NULL, MARK.satb);
      }
    }
  }

  /** After weak processing, which may still revive an object. */
  complete(): void {
    const { regions, destructibles, pins } = this.heap;
    const isMarked = (object: Address): boolean => this.context.isMarked(object);
    for (const region of regions.active())
      regions.liveBytes[region] += regions.tops[region] - this.context.tams[region];
    this.state.isComplete = true;
    destructibles.destroyDead(isMarked, RECLAIM.destroy);
    pins.dropDead(isMarked);
    pins.syncRegionStates();
  }

  isAlive(object: Address): boolean {
    return this.context.isMarked(this.heap.updater.current(object));
  }

  *keepAlive(object: Address): Steps<Address> {
    const current = this.heap.updater.current(object);
    yield MARK.keepAlive.at(this.context.wordOf(current));
    this.mark(current, NULL, MARK.keepAlive);
    return current;
  }

  private *scan(object: Address): Steps {
    const { objects, memory, clock } = this.host;
    const { regions, forwarding, gcState, updater } = this.heap;
    regions.liveBytes[regions.of(object)] += forwarding.size(object);
    // Only a full collection marks a heap that an unfinished cycle has left with two copies of some objects.
    if ((gcState.bits & HAS_FORWARDED) !== 0) yield* updater.updateSlots(object);
    const end = objects.tracedEnd(object);
    this.host.meter?.scanned((end - objects.referenceSlot(object, 0)) / WORD_BYTES, this.queue.length);
    for (let slot = objects.referenceSlot(object, 0); slot < end; slot += WORD_BYTES) {
      yield MARK.load.at(slot);
      const target = memory.loadReference(slot);
      if (target === NULL) continue;
      yield MARK.child.at(this.context.wordOf(target));
      this.mark(target, object, MARK.child);
    }
    clock.tick(1);
  }

  private mark(object: Address, from: Address, step: Step): void {
    if (!this.context.mark(object)) return;
    this.queue.push(object);
    this.host.marked(object, from, step);
  }
}
