import type { Driver } from './driver';

/** Which part of a search is this one's: the `index`th of every `count` pieces, from 0. */
export interface Share {
  readonly index: number;
  readonly count: number;
}

/** A choice other than the usual one. A schedule is the chain of these that ends in it. */
interface Deviation {
  readonly parent: Deviation | undefined;
  readonly slice: number;
  readonly thread: number;
  readonly preemptions: number;
}

/** A schedule with more choices than this is left to sampling. */
const MOST_PENDING = 500_000;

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

  constructor(
    private readonly driver: Driver,
    private readonly shares: readonly Share[],
    private readonly mostPreemptions: number,
  ) {}

  get isDone(): boolean {
    return this.isComplete || this.hasGivenUp || this.exhausted >= this.mostPreemptions;
  }

  /** Runs one more schedule, and leaves the driver at its end. */
  runNext(): Driver {
    const bound = this.exhausted + 1;
    const deviation = this.pending.pop();
    if (deviation === undefined) this.boundBit = false;
    const driver = this.run(deviation, bound);
    if (deviation === undefined) this.keepOwnShare();
    this.schedules++;
    if (this.pending.length === 0 && !this.hasGivenUp && !driver.hasFailed) {
      this.exhausted = bound;
      this.isComplete = !this.boundBit;
    }
    return driver;
  }

  private run(last: Deviation | undefined, bound: number): Driver {
    const { driver, pending } = this;
    driver.restart();
    this.follow(last);
    while (!driver.isOver) {
      const { usual, candidates } = driver;
      if (candidates.length > 1) {
        const preemptions = driver.preemptions + Number(driver.current !== undefined);
        if (preemptions > bound) this.boundBit = true;
        else if (pending.length > MOST_PENDING) this.hasGivenUp = true;
        else {
          for (const { id } of candidates)
            if (id !== usual.id) pending.push({ parent: last, slice: driver.slices, thread: id, preemptions });
        }
      }
      driver.give(usual);
    }
    return driver;
  }

  private follow(last: Deviation | undefined): void {
    const { driver } = this;
    const chain: Deviation[] = [];
    for (let deviation = last; deviation; deviation = deviation.parent) chain.push(deviation);
    for (const { slice, thread } of chain.reverse()) {
      while (driver.slices < slice) driver.give(driver.usual);
      driver.give(driver.candidate(thread)!);
    }
  }

  /** The pieces of a search are the subtrees under each first deviation. */
  private keepOwnShare(): void {
    for (const { index, count } of this.shares) this.pending = this.pending.filter((_, at) => at % count === index);
  }
}
