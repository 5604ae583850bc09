import type { Failure } from '../machine/failure';
import { type Checkpoint, type Instruments, Machine, type Observer, type Run, SILENT } from '../machine/machine';
import { Schedule, type Stall, type Turn } from '../machine/schedule';
import type { Thread } from '../machine/threads';
import { Fairness } from './fairness';
import { FULL_PATIENCE, StallWatch } from './stalls';

/** Thrown out of a schedule when `isTimeUp` says so. */
export class TimeUp {}

export interface DriverOptions {
  readonly isTimeUp?: () => boolean;
  readonly observer?: Observer;
  readonly instruments?: Instruments;
}

/** Some slices of one thread in a row. */
export interface Burst {
  readonly thread: number;
  slices: number;
}

const SLICES_PER_POLL = 1024;

/** Runs schedule after schedule on one machine, a slice at a time. The run must be at atomic grain. */
export class Driver {
  readonly machine: Machine;
  readonly stalls: StallWatch;
  /** The threads that may have the next slice. */
  candidates: readonly Thread[] = [];
  /** Whether fairness has kept an eligible thread from being a candidate. */
  isRestricted = false;
  /** The thread of the last slice, if it is a candidate. To choose another is then a preemption. */
  current: Thread | undefined = undefined;
  /** This schedule so far, counted from `start`. */
  bursts: Burst[] = [];
  slices = 0;
  preemptions = 0;
  stall: Stall | undefined = undefined;
  /** Over all schedules. */
  totalSlices = 0;

  /** The last checkpoint before the first choice, and the turns that lead to it. */
  private start: Checkpoint;
  private lead: readonly Turn[] = [];
  private leadSlices = 0;
  private readonly fairness = new Fairness();
  private readonly isTimeUp: () => boolean;

  constructor(run: Run, { isTimeUp = () => false, observer = SILENT, instruments }: DriverOptions = {}) {
    this.isTimeUp = isTimeUp;
    this.machine = new Machine({ ...run, schedule: undefined }, observer, instruments);
    this.stalls = new StallWatch(this.machine, FULL_PATIENCE);
    this.start = this.machine.checkpoint();
  }

  /** Later schedules leave out the beginning that all have in common. False if there is only one. */
  skipLead(): boolean {
    let atRest = 0;
    for (this.restart(); !this.isOver && this.candidates.length === 1; this.give(this.candidates[0])) {
      if (this.machine.isAtRest) atRest = this.slices;
    }
    const hasChoices = !this.isOver;
    for (this.restart(); this.slices < atRest;) this.give(this.candidates[0]);
    this.start = this.machine.checkpoint();
    this.lead = this.schedule().turns;
    this.leadSlices += atRest;
    return hasChoices;
  }

  /** For a driver of the same run. */
  skipLeadLike({ start, lead, leadSlices }: Driver): void {
    Object.assign(this, { start, lead, leadSlices });
  }

  restart(): void {
    this.machine.restore(this.start);
    this.fairness.reset();
    this.stalls.reset();
    this.bursts = [];
    this.slices = this.preemptions = 0;
    this.stall = this.current = undefined;
    this.isRestricted = false;
    this.candidates = this.eligible();
  }

  get isOver(): boolean {
    return this.machine.outcome !== undefined || this.stall !== undefined;
  }

  /** Of this schedule so far, from the start of the run. */
  get length(): number {
    return this.leadSlices + this.slices;
  }

  get hasFailed(): boolean {
    return this.failure !== undefined || this.stall !== undefined;
  }

  get failure(): Failure | undefined {
    return this.machine.outcome?.failure;
  }

  /** The choice that preempts nobody: the same thread, or else the next one round. */
  get usual(): Thread {
    const { current, candidates } = this;
    if (current !== undefined || candidates.length === 1) return current ?? candidates[0];
    const { threads, running } = this.machine.scheduler;
    const last = threads.indexOf(running!);
    return candidates.find((thread) => threads.indexOf(thread) > last) ?? candidates[0];
  }

  /** Whether the last slice's thread waits for another. */
  get gaveWay(): boolean {
    return this.fairness.gaveWay;
  }

  candidate(id: number): Thread | undefined {
    return this.candidates.find((thread) => thread.id === id);
  }

  /** Runs one slice of a candidate. */
  give(thread: Thread): void {
    const { machine, bursts, fairness } = this;
    const { id, nextStep } = thread;
    if (++this.totalSlices % SLICES_PER_POLL === 0 && this.isTimeUp()) throw new TimeUp();
    if (this.current !== undefined && this.current !== thread) this.preemptions++;
    if (this.slices++ > 0 && bursts[bursts.length - 1].thread === id) bursts[bursts.length - 1].slices++;
    else bursts.push({ thread: id, slices: 1 });

    this.runSlice(thread);
    if (machine.outcome !== undefined) return;
    const eligible = this.eligible();
    // The machine has the words for a deadlock, and for a user's collector that throws when asked for work.
    if (eligible.length === 0) return machine.runSlice();
    fairness.ran(thread, nextStep, this.slices, eligible);
    this.candidates = fairness.allowed(eligible);
    this.isRestricted = this.candidates.length < eligible.length;
    this.current = this.candidates.includes(thread) ? thread : undefined;
    this.stall = this.stalls.ran(thread, this.length, this.slices);
  }

  /** This schedule so far, from the start of the run. */
  schedule(): Schedule {
    const end = this.stall?.slice ?? Infinity;
    const turns = [...this.lead];
    let slice = this.leadSlices;
    for (const { thread, slices } of this.bursts) {
      if (slice >= end) break;
      const earlier = turns.at(-1)?.thread === thread ? turns.pop() : undefined;
      const from = earlier?.slice ?? slice;
      slice = Math.min(slice + slices, end);
      turns.push({ slice: from, thread, slices: slice - from });
    }
    return new Schedule(turns, this.stall);
  }

  protected runSlice(thread: Thread): void {
    this.machine.scheduler.chosen = thread;
    this.machine.runSlice();
  }

  protected eligible(): readonly Thread[] {
    try {
      return this.machine.scheduler.eligible;
    } catch (error) {
      if (this.machine.supervisor === undefined) throw error;
      return [];
    }
  }
}
