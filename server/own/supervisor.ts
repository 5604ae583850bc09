import type { Collector, CollectorDefinition } from '../../core/collectors/collector';
import { RunFailure } from '../../core/machine/failure';
import type { Machine, Observer } from '../../core/machine/machine';
import type { OwnLine, Supervisor } from '../../core/machine/supervisor';
import { HANG_LIMIT, HEAP } from '../../core/options/common';
import { valueOf } from '../../core/options/option';
import { CollectorBug, describeThrow } from './bugs';
import { CallStacks } from './call-stacks';
import type { Fixtures } from './fixtures';
import type { OwnCode } from './own-code';
import { Progress } from './progress';
import { type Activity, Stage } from './runtime';
import { checkCollector } from './shape';
import { lacksWeakPhase, WEAK_PHASE_HINT } from './weak-phase-hint';

/** A whole collection may be one packet, so the limit grows with the work that one could have. */
const TURNS = { least: 20_000_000, perObject: 64 };
const SMALLEST_OBJECT = 16;

/** Runs one machine's collector under the runtime's eye, and turns what goes wrong into the run's failure. */
export class OwnSupervisor implements Supervisor {
  trace: readonly OwnLine[] = [];
  /** Only under the debugger. */
  readonly stacks: CallStacks | undefined;
  private readonly running: Activity & { limit: number };
  private readonly fixtures: Fixtures;
  private readonly progress: Progress;
  /** A machine that is being made can log nothing yet. */
  private readonly earlyLines: string[] = [];
  /** What an observer has thrown, to leave the slice. */
  private passing: unknown = undefined;

  constructor(
    readonly code: OwnCode,
    private readonly definition: CollectorDefinition,
    private readonly machine: Machine,
  ) {
    const { statements } = code.sources;
    this.stacks = statements.length > 0 ? new CallStacks(machine, statements) : undefined;
    this.running = { stage: Stage.Running, limit: 0, log: (line) => machine.observer.log(line), stacks: this.stacks };
    this.fixtures = code.newFixtures();
    this.progress = new Progress(machine);
  }

  shield(observer: Observer): Observer {
    const aside =
      <Args extends unknown[]>(tell: (...args: Args) => void) =>
      (...args: Args): void => {
        try {
          this.code.look(() => tell(...args));
        } catch (error) {
          throw (this.passing = error);
        }
      };
    return {
      print: aside((line) => observer.print(line)),
      log: aside((line) => observer.log(line)),
      event: aside((event) => observer.event?.(event)),
      statement: aside((thread, pc) => observer.statement?.(thread, pc)),
    };
  }

  create(): Collector {
    const { fixtures } = this;
    const activity: Activity = {
      stage: Stage.Creating,
      limit: this.turnLimit(),
      log: (line) => void this.earlyLines.push(line),
      made: (object) => fixtures.add(object),
    };
    const collector = this.code.beforeRun(activity, () => checkCollector(this.definition.create(this.machine.host)));
    fixtures.fix();
    if (lacksWeakPhase(collector, this.machine)) this.earlyLines.push(`note: ${WEAK_PHASE_HINT}`);
    return collector;
  }

  runSlice(slice: () => void): void {
    const { machine, running } = this;
    const { completed } = machine.cycles;
    const started = machine.clock.now;
    running.limit = this.turnLimit();
    this.passing = undefined;
    this.stacks?.startSlice();
    try {
      if (machine.scheduler.slices === 0) for (const line of this.earlyLines) running.log(line);
      this.code.runtime.during(running, slice);
      if (machine.outcome !== undefined || machine.cycles.completed > completed) {
        this.fixtures.check();
        this.code.fixtures.check();
      }
      if (machine.outcome === undefined) this.progress.check(started, running.limit);
    } catch (error) {
      throw error === this.passing && error !== undefined ? error : this.blame(error);
    }
  }

  private blame(error: unknown): RunFailure {
    this.trace = this.code.sources.traceOf(error);
    this.stacks?.endedWith(error);
    if (!(error instanceof RunFailure)) return new RunFailure('collector', `the collector ${describeThrow(error)}`);
    const owed = error.kind === 'deadlock' ? this.progress.owed() : undefined;
    return owed
      ? this.blame(new CollectorBug(`hangs: hasWork() is false for all its threads, although ${owed}`))
      : error;
  }

  private turnLimit(): number {
    const { settings, counts } = this.machine;
    const heapBytes = valueOf(HEAP, settings);
    const objects = Math.min(counts.allocations, heapBytes / SMALLEST_OBJECT);
    return valueOf(HANG_LIMIT, settings) * 1e6 || TURNS.least + heapBytes + TURNS.perObject * objects;
  }
}

export function supervisorOf({ supervisor }: Machine): OwnSupervisor | undefined {
  return supervisor as OwnSupervisor | undefined;
}

/** For an error from outside a run, as from a view: its report, if it came from the user's own code. */
export function blameOwnCode(machine: Machine | undefined, error: unknown): string | undefined {
  const code = machine && supervisorOf(machine)?.code;
  return code?.sources.traceOf(error).length ? code.describe(error) : undefined;
}
