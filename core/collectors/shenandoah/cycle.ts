import type { Phase } from '../../../protocol/heap';
import type { Host } from '../../machine/host';
import type { Steps } from '../../machine/steps';
import type { CollectorThread } from '../collector';
import { Compaction } from './compaction';
import { EVACUATION, HAS_FORWARDED, MARKING, UPDATE_REFS } from './gc-state';
import type { Heap } from './heap';
import { PHASES } from './phases';
import { Mode, Recovery } from './recovery';
import { State } from './regions';

/** The control thread. It acts whenever the workers have finished a phase, or have stopped for a cancellation. */
export class Cycle implements CollectorThread {
  readonly name = 'control';
  readonly recovery: Recovery;

  constructor(
    private readonly host: Host,
    private readonly heap: Heap,
  ) {
    this.recovery = new Recovery(host, heap);
  }

  hasWork(): boolean {
    const { cycles } = this.host;
    return cycles.isRunning ? this.heap.gang.isIdle : cycles.isRequested;
  }

  *packet(): Steps {
    const { host, heap, recovery } = this;
    const { phase } = host.cycles;
    // By the last phase a pause could gain nothing: trash is as good as free.
    if (heap.gcState.cancelled && phase !== PHASES.cleanup) return recovery.handleCancellation();
    switch (phase) {
      case undefined:
        return this.start();
      case PHASES.initMark:
        heap.marker.begin();
        heap.gcState.bits = MARKING;
        return this.resume(PHASES.mark);
      case PHASES.mark:
        return this.pause(PHASES.finalMark);
      case PHASES.finalMark:
      case PHASES.fullMark:
        heap.gcState.bits &= ~MARKING;
        return host.cycles.enter(PHASES.weak);
      case PHASES.weak:
        return yield* this.processWeak();
      case PHASES.chooseCset:
        return yield* this.prepareEvacuation();
      case PHASES.earlyCleanup:
        heap.reclaimer.recycleAllTrash();
        return host.cycles.enter(PHASES.evacuate);
      case PHASES.evacuate:
        return this.pause(PHASES.initUpdateRefs);
      case PHASES.initUpdateRefs:
        return this.initUpdateRefs();
      case PHASES.updateRefs:
        return this.pause(PHASES.finalUpdateRefs);
      case PHASES.finalUpdateRefs:
        return this.finalUpdateRefs();
      case PHASES.cleanup:
        return this.cleanUp();
      case PHASES.degenerated:
        return recovery.takeOverCycle();
      case PHASES.fullPrepare:
        return recovery.prepareFull();
      case PHASES.fullCompact:
        new Compaction(host, heap).run();
        return this.end();
    }
  }

  /** As upstream by default, `gc()` runs a concurrent cycle, for which only its caller waits. */
  private start(): void {
    const { cycles } = this.host;
    if (!this.host.stopTheWorld()) return;
    this.recovery.reset();
    this.heap.heuristics.recordStart();
    cycles.begin('full');
    if (cycles.cause === 'last-resort') this.recovery.startFull('lastResort');
    else if (cycles.cause === 'heap-full') this.recovery.degenerate('outside the cycle');
    else cycles.enter(PHASES.initMark);
  }

  private *processWeak(): Steps {
    const { marker } = this.heap;
    if (marker.hasWork) return yield* marker.drainSome();
    if (!(yield* this.host.weak.advance())) return;
    marker.complete();
    this.host.cycles.enter(this.recovery.mode === Mode.Full ? PHASES.fullCompact : PHASES.chooseCset);
  }

  private *prepareEvacuation(): Steps {
    const { regions, reclaimer, context, heuristics, freeSet, gang, gcState, evacuator } = this.heap;
    const used = regions.usedBytes;
    reclaimer.reclaimDeadHumongous(context);
    const collectionSet = heuristics.chooseCollectionSet(used - regions.usedBytes);
    regions.raiseWatermarks();
    freeSet.rebuild();
    if (collectionSet.length === 0) return this.resume(PHASES.cleanup);
    gcState.bits = HAS_FORWARDED | EVACUATION;
    gang.assign(collectionSet);
    yield* evacuator.evacuateRoots();
    if (!gcState.cancelled) this.resume(PHASES.earlyCleanup);
  }

  private initUpdateRefs(): void {
    const { regions, locals, gang, gcState } = this.heap;
    locals.clear();
    gcState.bits = HAS_FORWARDED | UPDATE_REFS;
    gang.assign(regions.inState(State.Regular, State.Pinned, State.HumongousStart, State.PinnedHumongousStart));
    this.resume(PHASES.updateRefs);
  }

  private finalUpdateRefs(): void {
    const { regions, updater, pins, freeSet, gcState } = this.heap;
    updater.updateRoots();
    gcState.bits = 0;
    pins.syncRegionStates();
    for (const region of regions.inState(State.Cset)) regions.become(region, State.Trash);
    freeSet.rebuild();
    this.resume(PHASES.cleanup);
  }

  private cleanUp(): void {
    this.heap.reclaimer.recycleAllTrash();
    if (!this.host.stopTheWorld()) return;
    if (this.recovery.wasFutile) this.recovery.startFull('futile');
    else this.end();
  }

  private end(): void {
    this.heap.gcState.cancelled = false;
    this.heap.heuristics.recordEnd(this.recovery.mode === Mode.Degenerated);
    this.host.cycles.end();
    this.host.resumeTheWorld();
  }

  private pause(phase: Phase): void {
    if (this.host.stopTheWorld()) this.host.cycles.enter(phase);
  }

  private resume(phase: Phase): void {
    if (this.recovery.mode === Mode.Concurrent) this.host.resumeTheWorld();
    this.host.cycles.enter(phase);
  }
}
