import type { Coverage, Strategy } from '../../protocol/explore';
import type { Run } from '../machine/machine';
import { GRAIN, SEED, VERIFY } from '../options/common';
import { type Settings, valueOf } from '../options/option';
import { Driver, TimeUp } from './driver';
import { Sampling } from './sampling';
import { type Share, Systematic } from './systematic';
import { TracedDriver } from './traced-driver';

export interface Plan {
  readonly strategy: Strategy;
  /** The systematic search ends once it has exhausted this bound, and then so does sampling. */
  readonly preemptions: number;
  /** Each divides what those before it leave: a shard's, then a worker's. */
  readonly shares: readonly Share[];
}

/** A search and its replays run with these, whatever else is asked for. */
export const SEARCH_SETTINGS: Settings = new Map<string, unknown>([
  [GRAIN.name, 'atomic'],
  [VERIFY.name, true],
]);

/** The strategies take turns by an estimate of their work, in slices, so that a search goes the same way each time. */
const RESTART_COST = 30;
const TRACING_COST = 10;
const SPELL = 20_000;

/** Looks for a schedule under which a run fails. It knows nothing of any fault. */
export class Search {
  private readonly driver: Driver;
  private readonly systematic: Systematic;
  private readonly sampling: Sampling;
  private readonly spent = { systematic: 0, pct: 0 };
  private hasChoices = false;
  private steps = 0;
  private longest = 0;

  constructor(
    run: Run,
    private readonly plan: Plan,
    private readonly isTimeUp: () => boolean,
  ) {
    this.driver = new Driver(run, { isTimeUp });
    let traced: TracedDriver | undefined;
    const trace = (): TracedDriver => {
      if (traced === undefined) (traced = new TracedDriver(run, { isTimeUp })).skipLeadLike(this.driver);
      return traced;
    };
    this.systematic = new Systematic(this.driver, trace, plan.shares, plan.preemptions);
    this.sampling = new Sampling(this.driver, valueOf(SEED, run.settings), plan.shares);
  }

  get coverage(): Coverage {
    const { schedules, exhausted, isComplete } = this.systematic;
    return {
      systematic: { schedules, preemptions: exhausted, complete: isComplete },
      sampled: { schedules: this.sampling.schedules },
      hasChoices: this.hasChoices,
      steps: this.steps,
      longest: this.longest,
    };
  }

  get isExhausted(): boolean {
    return this.systematic.isComplete || this.systematic.exhausted >= this.plan.preemptions;
  }

  /** Gives a driver at the end of a schedule that failed, or undefined once time is up or nothing is left to try. */
  find(): Driver | undefined {
    try {
      this.hasChoices = this.driver.skipLead();
      for (let strategy = this.next(); strategy && !this.isTimeUp(); strategy = this.next()) {
        const source = strategy === 'pct' ? this.sampling : this.systematic;
        for (const end = this.spent[strategy] + SPELL; this.spent[strategy] < end;) {
          const driver = source.runNext();
          this.spent[strategy] += (driver.slices + RESTART_COST) * (driver === this.driver ? 1 : TRACING_COST);
          this.steps += driver.slices;
          this.longest = Math.max(this.longest, driver.length);
          if (driver.hasFailed) return driver;
          if (strategy === 'systematic' && this.systematic.isDone) break;
        }
      }
    } catch (error) {
      if (!(error instanceof TimeUp)) throw error;
    }
    return undefined;
  }

  private next(): 'systematic' | 'pct' | undefined {
    const { strategy } = this.plan;
    if (strategy === 'pct') return strategy;
    if (this.isExhausted) return undefined;
    if (this.systematic.isDone) return strategy === 'both' ? 'pct' : undefined;
    return strategy === 'both' && this.spent.pct < this.spent.systematic ? 'pct' : 'systematic';
  }
}

/** Of searches that have shared the work. */
export function combine(parts: readonly Coverage[]): Coverage {
  const sum = (count: (part: Coverage) => number): number => parts.reduce((total, part) => total + count(part), 0);
  const bounds = (some: readonly Coverage[]): number[] => some.map(({ systematic }) => systematic.preemptions);
  const open = parts.filter(({ systematic }) => !systematic.complete);
  return {
    systematic: {
      schedules: sum(({ systematic }) => systematic.schedules),
      preemptions: open.length > 0 ? Math.min(...bounds(open)) : Math.max(...bounds(parts)),
      complete: open.length === 0,
    },
    sampled: { schedules: sum(({ sampled }) => sampled.schedules) },
    hasChoices: parts.some(({ hasChoices }) => hasChoices),
    steps: sum(({ steps }) => steps),
    longest: Math.max(...parts.map(({ longest }) => longest)),
  };
}
