import type { Phase } from '../../protocol/heap';
import type { Store } from '../heap/store';
import type { Machine } from './machine';
import { type ScriptThread, Wait } from './threads';

export const SCOPES = ['eden', 'any', 'full'] as const;
export const CAUSES = ['heuristic', 'gc-every', 'script', 'heap-full', 'last-resort'] as const;

export interface CycleRequest {
  /** `any` leaves it to the collector. One without generations always collects everything. */
  readonly scope: (typeof SCOPES)[number];
  readonly cause: (typeof CAUSES)[number];
  /** Whether the script may go on before the cycle is over. */
  readonly concurrent: boolean;
  readonly clearSoft?: boolean;
}

const NO_PHASE = -1;

function requestRecord(
  store: Store,
): Record<'scope' | 'cause' | 'thread', number> & Record<'concurrent' | 'clearSoft', boolean> {
  return store.record({ scope: 0, cause: 0, thread: 0, concurrent: false, clearSoft: false });
}

/** Where script threads ask for collections, and where the collector says how far it has got. */
export class Cycles {
  private readonly state;
  /** Requests made before a cycle starts merge into one that satisfies them all. */
  private readonly next;
  private readonly current;

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.state = store.record({ requested: false, started: 0, completed: 0, allocationsAtEnd: 0, phase: NO_PHASE });
    this.next = requestRecord(store);
    this.current = requestRecord(store);
  }

  get isRequested(): boolean {
    return this.state.requested;
  }

  get isRunning(): boolean {
    return this.state.started > this.state.completed;
  }

  /** The number of the cycle in progress, or else of the last one. */
  get number(): number {
    return this.state.started;
  }

  get completed(): number {
    return this.state.completed;
  }

  /** How many objects had been allocated when the last cycle ended. */
  get allocationsAtEnd(): number {
    return this.state.allocationsAtEnd;
  }

  get phase(): Phase | undefined {
    return this.state.phase === NO_PHASE ? undefined : this.machine.definition.phases[this.state.phase];
  }

  get requestedScope(): CycleRequest['scope'] {
    return SCOPES[this.next.scope];
  }

  // These four describe the cycle in progress, or else the last one.
  get scope(): 'eden' | 'full' {
    return this.current.scope === SCOPES.indexOf('eden') ? 'eden' : 'full';
  }

  get cause(): CycleRequest['cause'] {
    return CAUSES[this.current.cause];
  }

  get startedBy(): number {
    return this.current.thread;
  }

  get mayRunConcurrently(): boolean {
    return this.current.concurrent;
  }

  /** Parks the running script thread until the cycle is over or, if it may be concurrent, under way. */
  request({ scope, cause, concurrent, clearSoft = false }: CycleRequest): void {
    const { next, state } = this;
    const thread = this.machine.scheduler.running as ScriptThread;
    if (!state.requested) Object.assign(next, { scope: 0, cause: 0, thread: thread.id, concurrent, clearSoft });
    state.requested = true;
    next.scope = Math.max(next.scope, SCOPES.indexOf(scope));
    next.cause = Math.max(next.cause, CAUSES.indexOf(cause));
    next.concurrent &&= concurrent;
    next.clearSoft ||= clearSoft;
    this.machine.scheduler.park(concurrent ? Wait.CycleStart : Wait.CycleEnd, state.started + 1);
  }

  /** Parks the running script thread until the cycle in progress is over. */
  awaitEnd(): void {
    this.machine.scheduler.park(Wait.CycleEnd, this.state.started);
  }

  /** As `awaitEnd`, for a thread that is out of room: the rest of the cycle should be one pause. */
  demandEnd(): void {
    this.current.concurrent = false;
    this.awaitEnd();
  }

  begin(scope: 'eden' | 'full'): void {
    Object.assign(this.current, this.next, { scope: SCOPES.indexOf(scope) });
    this.state.requested = false;
    this.state.started++;
    this.machine.weak.beginCycle(this.current.clearSoft);
    this.machine.verifier?.reached('collection');
    this.machine.events.emit({ kind: 'collection' });
  }

  enter(phase: Phase): void {
    this.machine.events.stepped();
    this.state.phase = this.machine.definition.phases.indexOf(phase);
    this.machine.verifier?.reached(phase);
    this.machine.events.emit({ kind: 'phase', phase });
  }

  end(): void {
    this.machine.events.stepped();
    this.state.phase = NO_PHASE;
    this.state.completed++;
    this.state.allocationsAtEnd = this.machine.counts.allocations;
    this.machine.verifier?.reached('collection-end');
    this.machine.events.emit({ kind: 'collection-end' });
    this.machine.weak.queue.wake();
  }
}
