import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import type { CollectorThread } from '../collector';
import type { Heap } from './heap';
import { CONCURRENT, GENERATIONAL } from './options';
import { PHASES } from './phases';
import { webkit } from './upstream';

/** After this many concurrent phases, marking finishes in one pause. */
const MAX_INCREMENTS = 8;
const UNLIMITED = 2 ** 31 - 1;
const HEAP_VERSIONS = -4;

const VERSIONS = protocol('begin and end marking', webkit('MarkedSpace.cpp', 'MarkedSpace::beginMarking'), {
  marking: [
    'store',
    'marking begins; if it is a full one, advance the marking version (before a wrap, give each block the null one)',
  ],
  newlyAllocated: ['store', 'any marking ends: advance the newlyAllocated version, likewise'],
});

/** The collector thread, which takes a collection through its phases. */
export class Cycle implements CollectorThread {
  readonly name = 'collector';
  /** `pauseBudget` is how many more cells may be visited before the script must be let go on. */
  private readonly state: { increments: number; pauseBudget: number };

  constructor(
    private readonly host: Host,
    private readonly heap: Heap,
  ) {
    this.state = host.store.record({ increments: 0, pauseBudget: 0 });
  }

  get hasCellsToVisit(): boolean {
    const { phase } = this.host.cycles;
    const draining = phase === PHASES.concurrent || (phase === PHASES.fixpoint && this.state.pauseBudget > 0);
    return draining && this.heap.marker.stack.length > 0;
  }

  hasWork(): boolean {
    const { cycles } = this.host;
    const { marker } = this.heap;
    return cycles.isRunning ? marker.stack.length > 0 || marker.didReachTermination : cycles.isRequested;
  }

  *packet(): Steps {
    switch (this.host.cycles.phase) {
      case undefined:
        return yield* this.start();
      case PHASES.begin:
        return yield* this.runBeginPhase();
      case PHASES.fixpoint:
        return yield* this.runFixpointPhase();
      case PHASES.concurrent:
        return yield* this.runConcurrentPhase();
      case PHASES.reloop:
        return this.enterFixpoint();
      case PHASES.end:
        return yield* this.runEndPhase();
      case PHASES.sweep:
        return this.finalize();
    }
  }

  *drain(): Steps {
    const visited = yield* this.heap.marker.drain(this.host.packetObjects);
    if (this.state.pauseBudget !== UNLIMITED) this.state.pauseBudget -= visited;
  }

  private *start(): Steps {
    const { host, heap } = this;
    if (!host.stopTheWorld()) return;
    yield* heap.stopAllocating();
    const wanted = host.cycles.requestedScope;
    const isFull =
      !host.option(GENERATIONAL) || (wanted === 'any' ? heap.limits.state.shouldDoFull : wanted === 'full');
    host.cycles.begin(isFull ? 'full' : 'eden');
    host.cycles.enter(PHASES.begin);
  }

  private *runBeginPhase(): Steps {
    const { marker, space, precise, barrier, limits } = this.heap;
    const isFull = this.host.cycles.scope === 'full';
    limits.willStartCollection(isFull);
    if (!isFull) this.host.meter?.remembered(marker.mutatorStack.length, 'objects');
    if (isFull) {
      // Everything will be visited afresh, so what the barrier remembered is of no use.
      marker.mutatorStack.length = 0;
      yield* precise.flip();
    }
    yield VERSIONS.marking.at(HEAP_VERSIONS);
    const wrapped = space.beginMarking(isFull);
    barrier.setMutatorShouldBeFenced(true);
    marker.state.bytesVisited = 0;
    this.state.increments = 0;
    if (wrapped) this.host.events.emit({ kind: 'own', name: 'version-wrap', step: VERSIONS.marking });
    this.enterFixpoint();
  }

  /** Upstream, pauses are timed. Here the first only scans the roots, and each later one visits a packet of cells. */
  private enterFixpoint(): void {
    const { host, state } = this;
    const mayResume = host.cycles.mayRunConcurrently && host.option(CONCURRENT) && state.increments < MAX_INCREMENTS;
    if (!mayResume) state.pauseBudget = UNLIMITED;
    else state.pauseBudget = state.increments === 0 ? 0 : host.packetObjects;
    host.cycles.enter(PHASES.fixpoint);
  }

  private *runFixpointPhase(): Steps {
    const { host, heap } = this;
    const { marker } = heap;
    if (marker.didReachTermination) {
      yield* marker.scanConservatively();
      marker.mergeMutatorStack();
      if (marker.didReachTermination) host.cycles.enter(PHASES.end);
    } else if (this.state.pauseBudget > 0) {
      yield* this.drain();
    } else {
      this.state.increments++;
      yield* heap.resumeAllocating();
      host.resumeTheWorld();
      host.cycles.enter(PHASES.concurrent);
    }
  }

  private *runConcurrentPhase(): Steps {
    const { host, heap } = this;
    if (!heap.marker.didReachTermination && host.cycles.mayRunConcurrently) return yield* this.drain();
    if (!host.stopTheWorld()) return;
    yield* heap.stopAllocating();
    host.cycles.enter(PHASES.reloop);
  }

  private *runEndPhase(): Steps {
    const { host } = this;
    const { marker, space, precise, barrier, limits, allocators, incrementalSweeper } = this.heap;
    if (!marker.didReachTermination) return yield* this.drain();
    if (!(yield* host.weak.advance())) return;
    yield VERSIONS.newlyAllocated.at(HEAP_VERSIONS);
    barrier.setMutatorShouldBeFenced(false);
    const wrapped = space.endMarking();
    precise.endMarking();
    if (wrapped) host.events.emit({ kind: 'own', name: 'version-wrap', step: VERSIONS.newlyAllocated });
    for (const directory of space.directories) directory.snapshotUnswept(space.state.isFull);
    incrementalSweeper.startSweeping();
    for (const allocator of allocators) allocator.prepareForAllocation();
    limits.update(space.state.isFull, marker.state.bytesVisited);
    host.cycles.enter(PHASES.sweep);
  }

  private finalize(): void {
    this.heap.precise.sweep();
    this.host.cycles.end();
    this.host.resumeTheWorld();
  }
}

/** A further thread that visits cells, and has no other part in the cycle. */
export class HelperMarker implements CollectorThread {
  constructor(
    readonly name: string,
    private readonly cycle: Cycle,
  ) {}

  hasWork(): boolean {
    return this.cycle.hasCellsToVisit;
  }

  *packet(): Steps {
    yield* this.cycle.drain();
  }
}
