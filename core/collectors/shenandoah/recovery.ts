import type { Host } from '../../machine/host';
import { protocol } from '../../machine/steps';
import { KEEP_UPDATE_WATERMARK } from './faults';
import { HAS_FORWARDED } from './gc-state';
import type { Heap } from './heap';
import { PHASES } from './phases';
import { State } from './regions';
import { shenandoah } from './upstream';

const RECOVER = protocol(
  'recover from lack of room',
  shenandoah('shenandoahDegeneratedGC.cpp', 'ShenandoahDegenGC::op_degenerated'),
  {
    degenerate: ['local', 'stop the world, and finish the cycle from the point that it had reached'],
    tooMany: ['local', 'collect fully instead: after too many degenerated cycles in a row'],
    pinned: ['local', '    or if a region of the collection set has been pinned'],
    failedAgain: ['local', '    or if there is no room for a copy even in the pause'],
    futile: ['local', '    or if the degenerated cycle freed too little'],
    lastResort: ['local', '    or if an allocation still fails after it'],
  },
);

export enum Mode {
  Concurrent,
  Degenerated,
  Full,
}

const POINTS = ['outside the cycle', 'mark', 'evacuation', 'update-refs'] as const;
type Point = (typeof POINTS)[number];

/** What becomes of a cycle when room runs out: it degenerates into one pause, or gives way to a full collection. */
export class Recovery {
  private readonly state: { mode: Mode; point: number; usedBefore: number };
  private readonly keepsWatermarks: boolean;

  constructor(
    private readonly host: Host,
    private readonly heap: Heap,
  ) {
    this.state = host.store.record({ mode: Mode.Concurrent, point: 0, usedBefore: 0 });
    this.keepsWatermarks = host.hasFault(KEEP_UPDATE_WATERMARK);
  }

  /** Of the cycle in progress, or else the last one. */
  get mode(): Mode {
    return this.state.mode;
  }

  /** Where a degenerated cycle took over. */
  get point(): Point {
    return POINTS[this.state.point];
  }

  get wasFutile(): boolean {
    return this.mode === Mode.Degenerated && !this.heap.heuristics.isGoodProgress(this.state.usedBefore);
  }

  reset(): void {
    this.state.mode = Mode.Concurrent;
  }

  handleCancellation(): void {
    if (!this.host.stopTheWorld()) return;
    const { phase } = this.host.cycles;
    this.heap.gcState.cancelled = false;
    this.heap.oom.clear();
    if (this.mode === Mode.Degenerated) this.startFull('failedAgain');
    else if (phase === PHASES.mark) this.degenerate('mark');
    else this.degenerate(phase === PHASES.updateRefs ? 'update-refs' : 'evacuation');
  }

  degenerate(point: Point): void {
    const { heuristics, regions } = this.heap;
    if (!heuristics.shouldDegenerate) return this.startFull('tooMany');
    Object.assign(this.state, { mode: Mode.Degenerated, point: POINTS.indexOf(point), usedBefore: regions.usedBytes });
    this.host.events.emit({ kind: 'own', name: 'degenerate', step: RECOVER.degenerate });
    this.host.cycles.enter(PHASES.degenerated);
  }

  takeOverCycle(): void {
    const { cycles } = this.host;
    switch (this.point) {
      case 'outside the cycle':
        return cycles.enter(PHASES.initMark);
      case 'mark':
        return cycles.enter(PHASES.finalMark);
      case 'evacuation':
        return this.restartEvacuation();
      case 'update-refs':
        return cycles.enter(PHASES.updateRefs);
    }
  }

  startFull(reason: Exclude<keyof typeof RECOVER, 'degenerate'>): void {
    this.state.mode = Mode.Full;
    this.host.events.emit({ kind: 'own', name: 'full-gc', step: RECOVER[reason] });
    this.host.cycles.enter(PHASES.fullPrepare);
  }

  /** The collection set stays, so that marking can tell which slots may be stale. */
  prepareFull(): void {
    const { gcState, locals, reclaimer, updater, marker } = this.heap;
    gcState.bits &= HAS_FORWARDED;
    locals.clear();
    reclaimer.recycleAllTrash();
    updater.updateRoots();
    marker.begin();
    this.host.cycles.enter(PHASES.fullMark);
  }

  private restartEvacuation(): void {
    const { regions, pins, gang } = this.heap;
    // Since the failure, the script may have stored from-space addresses anywhere, even in new objects (JDK-8323086).
    if (!this.keepsWatermarks) regions.raiseWatermarks();
    pins.syncRegionStates();
    if (regions.inState(State.PinnedCset).length > 0) return this.startFull('pinned');
    gang.assign(regions.inState(State.Cset));
    this.host.cycles.enter(PHASES.evacuate);
  }
}
