// What a user's instrumented code calls, as `$tricolor`, and the globals that it sees in place of the real ones.
import { format } from 'node:util';
import { CollectorBug, hang, outsideTheStore } from './bugs';
import type { CallStacks, OwnFrame, Peek } from './call-stacks';
import { addPlainForms } from './plain-forms';

/** What the user's code is being run for. A variable may change only in the stage in which it was made. */
export enum Stage {
  Loading,
  Creating,
  Running,
  /** For a panel or the debugger, beside the run. */
  Looking,
}

export interface Activity {
  readonly stage: Stage;
  /** How many loop turns and calls mean a hang. */
  readonly limit: number;
  log(line: string): void;
  /** Hears of each object that the code makes. */
  made?(object: object): void;
  readonly stacks?: CallStacks;
}

const MILLION = 1_000_000;
/** A loop that only logs should not fill the screen for an hour first. */
const TURNS_PER_LOG = 200;

export class Runtime {
  stage = Stage.Looking;
  /** Those that the user's code has declared. */
  readonly classes = new WeakSet<object>();
  private turns = 0;
  private calls = 0;
  /** Of both together. The two above stay below a million, and so stay small integers. */
  private millions = 0;

  constructor(private activity: Activity) {}

  /** Each activity has a count of turns to itself. */
  during<Result>(activity: Activity, work: () => Result): Result {
    const { activity: before, turns, calls, millions } = this;
    this.activity = activity;
    this.stage = activity.stage;
    this.restartCount();
    try {
      return work();
    } finally {
      this.activity = before;
      this.stage = before.stage;
      this.turns = turns;
      this.calls = calls;
      this.millions = millions;
    }
  }

  private restartCount(): void {
    this.turns = this.calls = this.millions = 0;
  }

  turn(): void {
    if (++this.turns < MILLION) return;
    this.turns = 0;
    if (++this.millions * MILLION >= this.activity.limit) throw this.hang();
  }

  /** A loop's line says more than a function's, so the next turn gets to report, if one comes. */
  call(): void {
    if (++this.calls < MILLION) return;
    this.calls = 0;
    if (this.millions * MILLION >= this.activity.limit) throw this.hang();
    if (++this.millions * MILLION >= this.activity.limit) this.turns = MILLION;
  }

  private hang(): CollectorBug {
    this.restartCount();
    return hang(
      `it has made ${Math.ceil(this.activity.limit / MILLION)} million loop turns and calls without returning`,
    );
  }

  declared(ownClass: { prototype: object }): void {
    this.classes.add(ownClass);
    addPlainForms(ownClass.prototype);
  }

  made<Made extends object>(object: Made): Made {
    this.activity.made?.(object);
    return object;
  }

  setVariable<Value>(name: string, born: Stage, value: Value): Value {
    if (born < this.stage && this.stage !== Stage.Looking) throw outsideTheStore(`the variable ${name}`);
    return value;
  }

  /** Freezing an object does not reach these. */
  setPrivate<Value>(name: string, value: Value, owner: object): Value {
    if (Object.isFrozen(owner)) throw outsideTheStore(`the field ${name}`);
    return value;
  }

  // These four are called only by code that was loaded for the debugger.

  enter(): OwnFrame | undefined {
    return this.activity.stacks?.enter();
  }

  reach(frame: OwnFrame | undefined, statement: number, peek: Peek): void {
    if (frame !== undefined) this.activity.stacks?.reach(frame, statement, peek);
  }

  thrown(error: unknown): unknown {
    this.activity.stacks?.thrown(error);
    return error;
  }

  leave(frame: OwnFrame | undefined): void {
    if (frame !== undefined) frame.stack.top = frame.caller;
  }

  /** They catch slips, and are no sandbox: the code can do all that its user can. */
  globals(): Record<string, unknown> {
    const refuse = (what: string, instead: string) =>
      function (): never {
        throw new CollectorBug(`is not deterministic: it calls ${what}, so no run could be replayed; use ${instead}`);
      };
    const clock = (what: string): (() => never) => refuse(what, 'host.clock.now');
    const dice = (what: string): (() => never) => refuse(what, 'host.random.below(n)');
    const quit = (what: string) => (): never => {
      throw new CollectorBug(`calls ${what}, which would end Tricolor itself with no report; throw an Error instead`);
    };
    const but = (real: object, replaced: object): object =>
      new Proxy(real, { get: (_, name) => Reflect.get(Object.hasOwn(replaced, name) ? replaced : real, name) });
    const log = (...values: unknown[]): void => {
      this.turns += TURNS_PER_LOG;
      this.activity.log(format(...values));
    };
    const mathematics = Object.getOwnPropertyNames(Math).map((name) => [name, Math[name as keyof Math]]);
    return {
      Math: { ...Object.fromEntries(mathematics), random: dice('Math.random()') },
      Date: Object.assign(clock('Date()'), { now: clock('Date.now()') }),
      performance: { now: clock('performance.now()') },
      process: but(process, {
        hrtime: Object.assign(clock('process.hrtime()'), { bigint: clock('process.hrtime()') }),
        exit: quit('process.exit()'),
        abort: quit('process.abort()'),
      }),
      crypto: { getRandomValues: dice('crypto.getRandomValues()'), randomUUID: dice('crypto.randomUUID()') },
      console: but(console, { log, info: log, debug: log, warn: log, error: log }),
    };
  }
}
