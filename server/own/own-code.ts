import { OptionError } from '../../core/options/option';
import { FileError } from '../read-script';
import { describeThrow } from './bugs';
import { describeTrace } from './describe-trace';
import { Fixtures } from './fixtures';
import { type Activity, Runtime, Stage } from './runtime';
import { Sources } from './sources';

export interface Purpose {
  /** Makes each statement a place to stop at, which slows the collector. */
  readonly forDebugger?: boolean;
  /** Takes what the code logs outside a run. */
  log(line: string): void;
}

/** Enough for a view that walks every word of a large heap. */
const TURNS_OUTSIDE_A_RUN = 300_000_000;

/** One loading of a user's files, which any number of machines may share. */
export class OwnCode {
  readonly runtime: Runtime;
  readonly sources: Sources;
  /** What the files made as they were loaded. */
  readonly fixtures: Fixtures;
  private readonly looking: Activity;

  constructor({ forDebugger = false, log }: Purpose) {
    this.looking = { stage: Stage.Looking, limit: TURNS_OUTSIDE_A_RUN, log };
    this.runtime = new Runtime(this.looking);
    this.sources = new Sources(this.runtime, forDebugger);
    this.fixtures = this.newFixtures();
  }

  /** Gives what `read` makes of the file's exports. */
  load<Result>(file: string, read: (exports: unknown) => Result): Result {
    const activity: Activity = { ...this.looking, stage: Stage.Loading, made: (object) => this.fixtures.add(object) };
    const result = this.beforeRun(activity, () => read(this.sources.run(file)));
    this.fixtures.fix();
    return result;
  }

  /** For a panel or the debugger: whatever of the user's code `work` calls is no part of the run. */
  look<Result>(work: () => Result): Result {
    return this.runtime.during(this.looking, work);
  }

  /** With no run to fail yet, what the code throws makes it bad input. */
  beforeRun<Result>(activity: Activity | undefined, work: () => Result): Result {
    try {
      return this.runtime.during(activity ?? this.looking, work);
    } catch (error) {
      if (error instanceof OptionError) throw error;
      throw new OptionError(error instanceof FileError ? error.message : this.describe(error));
    }
  }

  describe(error: unknown): string {
    return describeTrace(`the collector ${describeThrow(error)}`, this.sources.traceOf(error));
  }

  newFixtures(): Fixtures {
    return new Fixtures(this.runtime.classes);
  }
}
