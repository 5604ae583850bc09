import { Family, type Store } from '../heap/store';
import { GRAIN, QUANTUM, SEED } from '../options/common';
import { valueOf } from '../options/option';
import { Worker } from '../weak/gang';
import type { Machine } from './machine';
import { JavaRandom } from './random';
import { type GcThread, ScriptThread, type Thread, Wait } from './threads';

/** A script thread with no rival runs this long at a time; the machine looks for a pause request in between. */
export const LONG_SLICE = 16384;
const SCHEDULER_STREAM = -1;

/** Decides which thread runs next, from the schedule where it says, and otherwise from the seed. */
export class Scheduler {
  readonly atomic: boolean;
  readonly quantum: number;
  readonly scriptThreads: Family<ScriptThread>;
  readonly gcThreads: GcThread[] = [];
  /** The thread whose slice this is. */
  running: Thread | undefined = undefined;
  private readonly world: { stopping: boolean };
  private readonly begun: { slices: number };
  private readonly random: JavaRandom;

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.atomic = valueOf(GRAIN, machine.settings) === 'atomic';
    this.quantum = valueOf(QUANTUM, machine.settings) || (this.atomic ? 1 : 1000);
    this.scriptThreads = store.add(new Family(() => new ScriptThread()));
    this.world = store.record({ stopping: false });
    this.begun = store.record({ slices: 0 });
    this.random = new JavaRandom(store);
    this.random.setStream(valueOf(SEED, machine.settings), SCHEDULER_STREAM);
  }

  /** How many slices have been started. */
  get slices(): number {
    return this.begun.slices;
  }

  /** Between slices, the threads that could have the next. */
  get runnable(): Thread[] {
    const { threads } = this;
    const mutatorBusy = this.atomic && threads.some(isMutatorInProtocol);
    return threads.filter((thread) => this.canRun(thread, mutatorBusy));
  }

  get threads(): Thread[] {
    return [...this.scriptThreads.members, ...this.gcThreads];
  }

  get isWorldStopping(): boolean {
    return this.world.stopping;
  }

  get isWorldStopped(): boolean {
    return this.world.stopping && !this.threads.some(isMutatorInProtocol);
  }

  /** False if a mutator must first finish its instruction. No new packet starts until it has. */
  stopTheWorld(): boolean {
    this.world.stopping = true;
    return this.isWorldStopped;
  }

  resumeTheWorld(): void {
    this.world.stopping = false;
    this.machine.clock.endSlice();
  }

  /** The running script thread leaves its instruction unfinished, and tries it again when the wait is over. */
  park(wait: Wait, waitsFor: number): void {
    Object.assign((this.running as ScriptThread).state, { wait, waitsFor });
  }

  /** Such as `at barrier "start"`; undefined if the thread is not waiting. */
  describeWait({ state }: ScriptThread): string | undefined {
    if (state.wait === Wait.Nothing) return undefined;
    if (state.wait === Wait.Barrier) return `at barrier "${this.machine.strings.text(state.waitsFor)}"`;
    if (state.wait === Wait.Finalizers) return 'for the finalizers';
    return `for collection ${state.waitsFor}`;
  }

  /** Chooses a thread and starts its slice. Undefined if none can run. */
  startSlice(): Thread | undefined {
    const { runnable } = this;
    const scheduled = this.machine.schedule.threadAt(this.begun.slices++);
    const forced = scheduled === undefined ? undefined : runnable.find(({ id }) => id === scheduled);
    // A thread that waited for a collection goes first, so that no other uses up the room that it waited for.
    const woken = runnable.find((thread) => thread.kind === 'script' && thread.state.wait !== Wait.Nothing);
    const thread = forced ?? woken ?? runnable[runnable.length > 1 ? this.random.below(runnable.length) : 0];
    if (thread?.kind === 'script') thread.state.wait = Wait.Nothing;

    const alone = runnable.length === 1 && thread.kind === 'script' && !this.atomic;
    this.machine.clock.startSlice(forced ? 1 : alone ? LONG_SLICE : this.quantum);
    return (this.running = thread);
  }

  /** Takes steps until the thread's protocol returns or its slice ends. */
  advance(thread: Thread): IteratorResult<unknown, number> {
    const { clock } = this.machine;
    for (;;) {
      const next = thread.suspended!.next();
      if (next.done) {
        thread.suspended = thread.nextStep = undefined;
        return next as IteratorReturnResult<number>;
      }
      thread.nextStep = next.value;
      clock.tick(1);
      if (next.value.step.access === 'spin') clock.endSlice();
      if (clock.slice.fuel <= 0) return next;
    }
  }

  runCollector(thread: GcThread): void {
    const { clock } = this.machine;
    do {
      if (thread.suspended === undefined) clock.tick(1);
      if (this.atomic) {
        thread.suspended ??= thread.work.packet();
        this.advance(thread);
      } else {
        thread.runPacket();
      }
    } while (clock.slice.fuel > 0 && this.canRun(thread, this.atomic && this.threads.some(isMutatorInProtocol)));
  }

  private canRun(thread: Thread, mutatorBusy: boolean): boolean {
    if (thread.suspended !== undefined) return true;
    const { gang, queue } = this.machine.weak;
    if (gang.isAtWork) return thread.kind === 'gc' && thread.work instanceof Worker && thread.work.hasWork();
    if (!isMutator(thread)) return !(this.world.stopping && mutatorBusy) && (thread as GcThread).work.hasWork();
    if (this.world.stopping || (mutatorBusy && this.machine.definition.oneMutatorAtATime)) return false;
    if (thread.kind === 'gc') return thread.work.hasWork();

    const { wait, waitsFor } = thread.state;
    if (wait === Wait.CycleStart) return this.machine.cycles.number >= waitsFor;
    if (wait === Wait.CycleEnd) return this.machine.cycles.completed >= waitsFor;
    if (wait === Wait.Finalizers) return queue.isIdle;
    return wait === Wait.Nothing;
  }
}

function isMutator(thread: Thread): boolean {
  return thread.kind === 'script' || thread.work.isMutator === true;
}

/** Invariant: the world is not stopped while such a thread exists, since it may hold an address that is no root. */
function isMutatorInProtocol(thread: Thread): boolean {
  return thread.suspended !== undefined && isMutator(thread);
}
