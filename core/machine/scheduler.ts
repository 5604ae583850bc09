import { Family, NO_TAP, type Store } from '../heap/store';
import { GRAIN, QUANTUM, SEED } from '../options/common';
import { valueOf } from '../options/option';
import { Worker } from '../weak/gang';
import { RunFailure } from './failure';
import { checkTotalStack } from './frames';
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
  /** A search sets it to one of the `eligible` threads, which then has the next slice as if the schedule said so. */
  chosen: Thread | undefined = undefined;
  private readonly world: { stopping: boolean };
  readonly begun: { slices: number };
  /** The runnable threads seldom change, so the last list is handed out again. */
  private listed: readonly Thread[] = [];
  private readonly scratch: Thread[] = [];
  private readonly random: JavaRandom;

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.atomic = valueOf(GRAIN, machine.settings) === 'atomic';
    this.quantum = valueOf(QUANTUM, machine.settings) || (this.atomic ? 1 : 1000);
    // A tap tells pieces of state apart by the order in which they were made.
    const recycle = (thread: ScriptThread): boolean => store.tap === NO_TAP && thread.recycle();
    this.scriptThreads = store.add(new Family(() => new ScriptThread(store.sibling()), recycle));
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
  get runnable(): readonly Thread[] {
    const { isMutatorBusy, scratch } = this;
    let count = 0;
    for (const thread of this.scriptThreads.members) if (this.canRun(thread, isMutatorBusy)) scratch[count++] = thread;
    for (const thread of this.gcThreads) if (this.canRun(thread, isMutatorBusy)) scratch[count++] = thread;
    let isSame = count === this.listed.length;
    for (let index = 0; isSame && index < count; index++) isSame = scratch[index] === this.listed[index];
    return isSame ? this.listed : (this.listed = scratch.slice(0, count));
  }

  /** The runnable threads that some seed would give the next slice to. */
  get eligible(): readonly Thread[] {
    const { runnable } = this;
    const woken = runnable.length > 1 ? runnable.find(hasBeenWoken) : undefined;
    return woken ? [woken] : runnable;
  }

  get threads(): Thread[] {
    return [...this.scriptThreads.members, ...this.gcThreads];
  }

  get isWorldStopping(): boolean {
    return this.world.stopping;
  }

  get isWorldStopped(): boolean {
    return this.world.stopping && !this.isMutatorBusy;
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
    const { chosen } = this;
    const slice = this.begun.slices++;
    this.chosen = undefined;
    if (chosen !== undefined) return this.begin(chosen, 1);

    const { schedule } = this.machine;
    if (slice === schedule.stall?.slice) throw new RunFailure('stall', schedule.stall.message);
    const { runnable } = this;
    const scheduled = schedule.threadAt(slice);
    const forced = scheduled === undefined ? undefined : runnable.find(({ id }) => id === scheduled);
    const woken = runnable.find(hasBeenWoken);
    const thread = forced ?? woken ?? runnable[runnable.length > 1 ? this.random.below(runnable.length) : 0];
    const alone = runnable.length === 1 && thread.kind === 'script' && !this.atomic;
    return this.begin(thread, forced ? 1 : alone ? LONG_SLICE : this.quantum);
  }

  /** Takes steps until the thread's protocol returns or its slice ends. */
  advance(thread: Thread): IteratorResult<unknown, number> {
    const { clock, events } = this.machine;
    for (;;) {
      const steps = thread.suspended!;
      const next = events.watched.stepped ? events.takeStep(steps, thread.nextStep?.step) : steps.next();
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
    const { clock, events } = this.machine;
    do {
      if (thread.suspended === undefined) clock.tick(1);
      if (this.atomic) {
        thread.suspended ??= thread.work.packet();
        this.advance(thread);
      } else if (events.watched.stepped) {
        events.stepThrough(thread.work.packet());
      } else {
        thread.runPacket();
      }
    } while (clock.slice.fuel > 0 && this.canRun(thread, this.isMutatorBusy));
  }

  private begin(thread: Thread | undefined, ticks: number): Thread | undefined {
    if (thread?.kind === 'script' && thread.state.wait !== Wait.Nothing) thread.state.wait = Wait.Nothing;
    this.machine.clock.startSlice(ticks);
    this.running = thread;
    if (thread?.kind === 'script') checkTotalStack(thread, this.scriptThreads.members);
    return thread;
  }

  private get isMutatorBusy(): boolean {
    if (!this.atomic) return false;
    for (const thread of this.scriptThreads.members) if (isMutatorInProtocol(thread)) return true;
    for (const thread of this.gcThreads) if (isMutatorInProtocol(thread)) return true;
    return false;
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

/** Of a runnable thread. One that waited for a collection goes first, so that no other uses up the room that it waited for. */
function hasBeenWoken(thread: Thread): boolean {
  return thread.kind === 'script' && thread.state.wait !== Wait.Nothing;
}

function isMutator(thread: Thread): boolean {
  return thread.kind === 'script' || thread.work.isMutator === true;
}

/** Invariant: the world is not stopped while such a thread exists, since it may hold an address that is no root. */
function isMutatorInProtocol(thread: Thread): boolean {
  return thread.suspended !== undefined && isMutator(thread);
}
