// PCT: Burckhardt, Kothari, Musuvathi and Nagarakatte, "A Randomized Scheduler with Probabilistic Guarantees of
// Finding Bugs" (ASPLOS 2010).
import { Store } from '../heap/store';
import { JavaRandom } from '../machine/random';
import type { Thread } from '../machine/threads';
import type { Driver } from './driver';
import type { Share } from './systematic';

/** How many times a sample changes a priority. Samples take these in turn. */
const CHANGES = [1, 2, 3, 2, 4, 3, 6];
const PRIORITIES = 2 ** 30;

/** Runs the thread with the highest of some random priorities, and at a few random choices gives it the lowest. */
export class Sampling {
  schedules = 0;
  private readonly random = new JavaRandom(new Store());
  /** How many choices the last sample had. The first only measures that. */
  private choices = 0;

  constructor(
    private readonly driver: Driver,
    private readonly seed: number,
    private readonly shares: readonly Share[],
  ) {}

  /** Runs one more schedule, and leaves the driver at its end. */
  runNext(): Driver {
    const { driver, random } = this;
    const sample = this.shares.reduceRight((own, { index, count }) => own * count + index, this.schedules);
    random.setStream(this.seed, sample);
    const changes = this.choices === 0 ? 0 : CHANGES[this.schedules % CHANGES.length];
    const changeAt: number[] = [];
    while (changeAt.length < changes) changeAt.push(random.below(this.choices));
    const priorities = new Map<Thread, number>();
    const priorityOf = (thread: Thread): number => {
      if (!priorities.has(thread)) priorities.set(thread, random.below(PRIORITIES));
      return priorities.get(thread)!;
    };
    const highest = (): Thread => {
      let best = driver.candidates[0];
      for (const thread of driver.candidates) if (priorityOf(thread) > priorityOf(best)) best = thread;
      return best;
    };

    let [choices, lowest] = [0, 0];
    for (driver.restart(); !driver.isOver;) {
      let thread = driver.candidates[0];
      if (driver.candidates.length > 1) {
        if (changeAt.includes(choices++)) priorities.set(highest(), --lowest);
        thread = highest();
      }
      driver.give(thread);
      if (driver.gaveWay) priorities.set(thread, --lowest);
    }
    // Lengths vary with the priorities. The longest sets the range, and is slowly forgotten in case it was a freak.
    this.choices = Math.max(choices, Math.floor(this.choices * 0.99));
    this.schedules++;
    return driver;
  }
}
