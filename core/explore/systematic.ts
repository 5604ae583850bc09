// Iterative context bounding (Musuvathi and Qadeer, PLDI 2007), with sleep sets in a form that the bound leaves sound.
//
// Say that a thread is preempted before its step `a`, others take the steps `s`, and it goes on with `a`. If `a` conflicts
// with nothing in `s`, nor with what the scheduler read to choose them, then `a s` comes to the same state as `s a`, with
// no more preemptions, and is searched instead. So a preempted thread sleeps until another does something that conflicts
// with its step. Ordinary sleep sets would also put to sleep the threads passed over at a free choice, and the schedule
// that stands in for the skipped one might then lie beyond the bound.
import type { Thread } from '../machine/threads';
import type { Driver } from './driver';
import { conflict, type Footprint, overlap } from './footprints';
import type { TracedDriver } from './traced-driver';

/** Which part of a search is this one's: the `index`th of every `count` pieces, from 0. */
export interface Share {
  readonly index: number;
  readonly count: number;
}

interface Sleeper {
  readonly thread: number;
  readonly step: Footprint;
}

/** A choice other than the usual one. A schedule is the chain of these that ends in it. */
interface Deviation {
  readonly parent: Deviation | undefined;
  readonly slice: number;
  readonly thread: number;
  readonly preemptions: number;
  sleepers: readonly Sleeper[];
}

/** Schedules with more choices than this are left to sampling. */
const MOST_PENDING = 500_000;
const AWAKE: readonly Sleeper[] = [];

/** Runs every schedule with no preemption, then every one with at most one, and so on. */
export class Systematic {
  schedules = 0;
  /** The highest bound that has been exhausted. */
  exhausted = -1;
  /** Whether that bound kept no schedule out. */
  isComplete = false;
  private hasGivenUp = false;
  private boundBit = false;
  private pending: Deviation[] = [];

  /** Without `traced` there is no reduction. */
  constructor(
    private readonly driver: Driver,
    private readonly traced: (() => TracedDriver) | undefined,
    private readonly shares: readonly Share[],
    private readonly mostPreemptions: number,
  ) {}

  get isDone(): boolean {
    return this.isComplete || this.hasGivenUp || this.exhausted >= this.mostPreemptions;
  }

  /** Runs one more schedule, and gives the driver that stands at its end. */
  runNext(): Driver {
    const bound = this.exhausted + 1;
    const last = this.pending.pop();
    if (last === undefined) this.boundBit = false;
    // Sleeping only saves preemptions that are yet to come, so most schedules, which have none left, need no tracing.
    const left = bound - (last?.preemptions ?? 0);
    const traced = left > 1 || (left === 1 && last?.sleepers.length) ? this.traced?.() : undefined;
    if (traced) this.runTraced(traced, last, bound);
    else this.runPlain(last, bound);
    if (last === undefined) this.keepOwnShare();

    const driver = traced ?? this.driver;
    this.schedules++;
    if (this.pending.length === 0 && !this.hasGivenUp) {
      this.exhausted = bound;
      this.isComplete = !this.boundBit;
    }
    return driver;
  }

  private runPlain(last: Deviation | undefined, bound: number): void {
    const { driver } = this;
    const thread = followTo(driver, last);
    if (thread) driver.give(thread);
    while (!driver.isOver) {
      if (driver.candidates.length > 1) this.branch(driver, last, bound, AWAKE);
      driver.give(driver.usual);
    }
  }

  private runTraced(driver: TracedDriver, last: Deviation | undefined, bound: number): void {
    let sleepers = last?.sleepers ?? AWAKE;
    const give = (thread: Thread): void => {
      driver.give(thread);
      if (driver.isRestricted || driver.gaveWay) sleepers = AWAKE;
      sleepers = sleepers.filter(
        ({ step }) => !conflict(step, driver.footprint) && !overlap(step.writes, driver.gates),
      );
    };
    driver.isTracing = false;
    const first = followTo(driver, last);
    driver.isTracing = true;
    if (first) give(first);
    else driver.restart();

    while (!driver.isOver) {
      const { usual, current, gates } = driver;
      const from = this.pending.length;
      if (driver.candidates.length > 1) this.branch(driver, last, bound, sleepers);
      // Whatever follows is searched in another order.
      if (sleepers.some(({ thread }) => thread === usual.id)) break;
      driver.isTracing = sleepers.length > 0 || driver.preemptions + 1 < bound;
      const [before, wasAtRest] = [usual.nextStep?.step.access, usual.suspended === undefined];
      give(usual);

      // Which threads are in the middle of a protocol is no state of the store's. The scheduler asks, and so does a lock.
      const isSeen = before !== 'lock' && before !== 'spin' && wasAtRest === (usual.suspended === undefined);
      if (!driver.isTracing || usual !== current || !isSeen || driver.gaveWay) continue;
      if (overlap(driver.footprint.writes, gates)) continue;
      for (const deviation of this.pending.slice(from))
        deviation.sleepers = [...deviation.sleepers, { thread: usual.id, step: driver.footprint }];
    }
  }

  private branch(driver: Driver, parent: Deviation | undefined, bound: number, sleepers: readonly Sleeper[]): void {
    const preemptions = driver.preemptions + Number(driver.current !== undefined);
    if (preemptions > bound) return void (this.boundBit = true);
    if (this.pending.length > MOST_PENDING) return void (this.hasGivenUp = true);
    const { usual, slices: slice } = driver;
    for (const { id } of driver.candidates) {
      if (id !== usual.id && !sleepers.some(({ thread }) => thread === id))
        this.pending.push({ parent, slice, thread: id, preemptions, sleepers });
    }
  }

  /** The pieces of a search are the subtrees under each first deviation. */
  private keepOwnShare(): void {
    for (const { index, count } of this.shares) this.pending = this.pending.filter((_, at) => at % count === index);
  }
}

/** Plays up to the deviation, and gives the thread that it chooses. */
function followTo(driver: Driver, deviation: Deviation | undefined): Thread | undefined {
  const chain: Deviation[] = [];
  for (let link = deviation; link; link = link.parent) chain.push(link);
  driver.restart();
  let chosen: Thread | undefined;
  for (const { slice, thread } of chain.reverse()) {
    if (chosen) driver.give(chosen);
    while (driver.slices < slice && !driver.isOver) driver.give(driver.usual);
    chosen = driver.isOver ? undefined : driver.candidate(thread);
    if (chosen === undefined) throw new NotRepeatable();
  }
  return chosen;
}

export class NotRepeatable extends Error {
  constructor() {
    super('the same schedule went two different ways, so the collector is not deterministic');
  }
}
