import { type Address, NULL } from '../../heap/address';
import type { IntList } from '../../heap/int-list';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import { GC_THREADS } from '../../options/common';
import type { CollectorThread } from '../collector';
import type { Heap } from './heap';
import { PHASES } from './phases';
import type { Region } from './regions';
import { shenandoah } from './upstream';

const TASK = protocol('evacuate a region', shenandoah('shenandoahHeap.cpp', 'ShenandoahEvacuationTask'), {
  test: ['load', 'claim a region of the collection set; evacuate each marked object in it that is not forwarded'],
});

/** The workers share the marking queue, and claim whole regions to evacuate or to update. */
export class WorkerGang {
  readonly workers: readonly Worker[];
  readonly unclaimed: IntList;
  /** How many workers are in the middle of a packet. */
  readonly state: { busy: number };

  constructor(host: Host, heap: Heap) {
    this.unclaimed = host.store.list();
    this.state = host.store.record({ busy: 0 });
    const length = host.option(GC_THREADS);
    this.workers = Array.from({ length }, (_, index) => new Worker(`worker ${index + 1}`, host, heap, this));
  }

  get isIdle(): boolean {
    return this.state.busy === 0 && !this.workers.some((worker) => worker.hasWork());
  }

  /** The regions of the next phase, in the order in which they are to be claimed. Unfinished ones are dropped. */
  assign(regions: readonly Region[]): void {
    this.unclaimed.load(Int32Array.from(regions).reverse());
    for (const { claim } of this.workers) claim.next = NULL;
  }
}

class Worker implements CollectorThread {
  /** `next` is how far it has got in the region, or NULL if it has claimed none. */
  readonly claim: { region: Region; next: Address };

  constructor(
    readonly name: string,
    private readonly host: Host,
    private readonly heap: Heap,
    private readonly gang: WorkerGang,
  ) {
    this.claim = host.store.record({ region: 0, next: NULL });
  }

  hasWork(): boolean {
    const { phase } = this.host.cycles;
    if (phase === undefined || this.heap.gcState.cancelled) return false;
    if (phase === PHASES.evacuate || phase === PHASES.updateRefs)
      return this.claim.next !== NULL || this.gang.unclaimed.length > 0;
    return (
      (phase === PHASES.mark || phase === PHASES.finalMark || phase === PHASES.fullMark) && this.heap.marker.hasWork
    );
  }

  *packet(): Steps {
    const { phase } = this.host.cycles;
    this.gang.state.busy++;
    if (phase === PHASES.evacuate) yield* this.evacuateSome();
    else if (phase === PHASES.updateRefs) yield* this.updateSome();
    else yield* this.heap.marker.drainSome();
    this.gang.state.busy--;
  }

  private *evacuateSome(): Steps {
    const { regions, forwarding, evacuator, oom, locals, gcState } = this.heap;
    const thread = locals.ofRunningThread();
    yield* oom.enter(thread);
    for (let left = this.host.packetObjects; left > 0 && !gcState.cancelled; left--) {
      const object = this.nextObject(regions.tops);
      if (object === NULL) break;
      yield TASK.test.at(object);
      if (!forwarding.isForwarded(object)) yield* evacuator.evacuate(object, thread);
    }
    yield* oom.leave(thread);
  }

  private *updateSome(): Steps {
    const { regions, updater } = this.heap;
    for (let left = this.host.packetObjects; left > 0; left--) {
      const object = this.nextObject(regions.watermarks);
      if (object === NULL) break;
      yield* updater.updateSlots(object);
    }
  }

  /** The next marked object below its region's limit, or NULL once there is no region left to claim. */
  private nextObject(limits: Int32Array): Address {
    const { claim } = this;
    const { regions, walker } = this.heap;
    for (; claim.next !== NULL || this.gang.unclaimed.length > 0; claim.next = NULL) {
      if (claim.next === NULL) {
        claim.region = this.gang.unclaimed.pop();
        claim.next = regions.bottom(claim.region);
      }
      const object = walker.nextMarked(claim.region, claim.next, limits[claim.region]);
      if (object >= limits[claim.region]) continue;
      claim.next = walker.after(object);
      this.host.clock.tick(1);
      return object;
    }
    return NULL;
  }
}
