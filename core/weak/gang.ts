import type { CollectorThread } from '../collectors/collector';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import type { Steps } from '../machine/steps';
import { GC_THREADS } from '../options/common';
import { valueOf } from '../options/option';
import { Claims } from './claims';
import type { Ledger } from './ledger';
import { REFERENCES_PER_THREAD } from './options';
import type { TablePhase } from './phases';
import type { WeakProcessorPhases } from './processor-phases';

/** Only the storages count: a serial phase has no use for a second worker. */
export function workerCount(limit: number, storageEntries: number, referencesPerThread: number): number {
  return referencesPerThread === 0 ? limit : Math.min(limit, 1 + Math.floor(storageEntries / referencesPerThread));
}

/** The threads that run the table phases. While any has work, the scheduler holds the collector's own. */
export class Gang {
  readonly workers: readonly Worker[];
  readonly claims: Claims;
  /** How many workers the last task had, and how many have yet to finish it. */
  readonly task: { workers: number; unfinished: number };

  /** A script that makes no handle gets no workers. */
  constructor(
    readonly machine: Machine,
    store: Store,
    readonly ledger: Ledger,
    readonly phases: WeakProcessorPhases,
    isNeeded: boolean,
  ) {
    this.claims = new Claims(store, phases.serialPhaseCount, phases.oopStoragePhaseCount);
    this.task = store.record({ workers: 0, unfinished: 0 });
    const length = isNeeded ? valueOf(GC_THREADS, machine.settings) : 0;
    this.workers = Array.from({ length }, (_, index) => new Worker(`weak worker ${index + 1}`, this, store));
  }

  get isAtWork(): boolean {
    return this.task.unfinished > 0;
  }

  start(): void {
    const { phases, task } = this;
    const entries = phases.oopStoragePhases.reduce((sum, phase) => sum + phases.oopStorage(phase).size, 0);
    const perThread = valueOf(REFERENCES_PER_THREAD, this.machine.settings);
    task.workers = task.unfinished = workerCount(this.workers.length, entries, perThread);
    this.claims.reset();
    for (const { state } of this.workers.slice(0, task.workers)) state.next = 0;
  }
}

/** Goes through every phase in order. No worker waits for another between phases. */
export class Worker implements CollectorThread {
  /** The index of the phase that it is in; the number of phases once it is through. */
  readonly state: { next: number };

  constructor(
    readonly name: string,
    private readonly gang: Gang,
    store: Store,
  ) {
    this.state = store.record({ next: gang.phases.phaseCount });
  }

  get phase(): TablePhase | undefined {
    return this.hasWork() ? this.gang.phases.phase(this.state.next) : undefined;
  }

  hasWork(): boolean {
    return this.state.next < this.gang.phases.phaseCount;
  }

  /** One serial phase, or one segment of blocks. */
  *packet(): Steps {
    const { phases, task } = this.gang;
    const phase = phases.phase(this.state.next);
    if (phases.isSerial(phase)) yield* this.runSerial(phase);
    else if (yield* this.runSegment(phase)) return;
    this.state.next = phases.index(phase) + 1;
    if (!this.hasWork()) task.unfinished--;
  }

  private *runSerial(phase: TablePhase): Steps {
    const { phases, claims, ledger, machine } = this.gang;
    const processor = phases.processor(phase);
    ledger.enter(phase, processor.size);
    if (yield* claims.claimPhase(phases.serialIndex(phase))) yield* processor.weakOopsDo(machine.collector.tracer);
  }

  /** False if no block was left. */
  private *runSegment(phase: TablePhase): Steps<boolean> {
    const { phases, claims, ledger, machine, task } = this.gang;
    const storage = phases.oopStorage(phase);
    ledger.enter(phase, storage.size);
    const segment = yield* claims.claimSegment(phases.oopStorageIndex(phase), storage.blockCount, task.workers);
    if (segment === undefined) return false;
    for (let block = segment.start; block < segment.end; block++) {
      yield* storage.weakOopsDo(block, machine.collector.tracer);
    }
    return true;
  }
}
