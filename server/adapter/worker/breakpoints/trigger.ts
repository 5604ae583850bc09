// What every kind of breakpoint does once its place or event is reached: condition, hit count, then log or stop.
import type { Counter } from '../../../../core/history/player';
import type { Point, Sieve, SievedWatch } from '../../../../core/history/points';
import type { Span } from '../../../../core/language/diagnostic';
import type { Machine } from '../../../../core/machine/machine';
import { compileCondition, compileQuery, type Names } from '../../../../core/query/compile';
import type { FieldName, Subject } from '../../../../core/query/event-fields';
import { QueryError } from '../../../../core/query/query-error';
import type { Output } from '../output';
import { plainText } from '../views/values';

export interface TriggerOptions {
  readonly condition?: string;
  readonly hitCondition?: string;
  readonly logMessage?: string;
}

/** What has happened, where the place of the stop does not say. */
export interface Report {
  /** A few words, for the call stack's heading. */
  readonly heading: string;
  readonly sentence: string;
  /** What the panels show and expressions can read at the stop, and by which names. */
  readonly subject: Subject;
  readonly fields: readonly FieldName[];
}

/** A breakpoint that wants the run stopped. */
export interface Hit {
  readonly id: number;
  readonly reason: 'breakpoint' | 'function breakpoint' | 'data breakpoint';
  readonly report?: Report;
}

/** What a breakpoint is on. */
export interface Occasion<Context> {
  readonly watch: SievedWatch;
  /** The watch with a sieve for the condition, if that can be tested from the point alone. */
  sieved?(holds: Sieve<Context>): SievedWatch;
  readonly span?: Pick<Span, 'line' | 'column'>;
  /** The file that the span is in, unless that is the script. */
  readonly path?: string;
  readonly names: Names<Context>;
  /** Reads conditions and the expressions of messages, if they are not in the debugger's own language. */
  compile?(text: string): { read(context: Context): unknown };
  /** What the names are read from, if this point is the occasion. Asked once of each point, in order. */
  contextAt(point: Point): Context | undefined;
  /** For the hit that it has just found. */
  report?(context: Context): Report;
  /** The run has been moved: forget what was seen at earlier points. */
  reset?(): void;
}

const HIT_TESTS: Readonly<Record<string, (hits: number, operand: number) => boolean>> = {
  '': (hits, operand) => hits === operand,
  '=': (hits, operand) => hits === operand,
  '==': (hits, operand) => hits === operand,
  '>': (hits, operand) => hits > operand,
  '>=': (hits, operand) => hits >= operand,
  '<': (hits, operand) => hits < operand,
  '<=': (hits, operand) => hits <= operand,
  '%': (hits, operand) => hits % operand === 0,
};

/** Hits count from the run's start, so that a count names the same point in whichever direction the run goes. */
export class Trigger<Context = unknown> implements Counter {
  readonly watch: SievedWatch;
  total = 0;
  private readonly holds: ((context: Context) => unknown) | undefined;
  private readonly isDue: ((hits: number) => boolean) | undefined;
  private readonly message: ((context: Context) => string) | undefined;
  /** Of the latest point: its context, if it was a hit or its condition could not be evaluated, and why not. */
  private context: Context | undefined = undefined;
  private problem: string | undefined = undefined;

  /** Throws a QueryError if an option is wrong. */
  constructor(
    readonly occasion: Occasion<Context>,
    private readonly options: TriggerOptions,
    machine: Machine,
  ) {
    const { condition, hitCondition, logMessage } = options;
    this.holds = condition?.trim()
      ? (occasion.compile?.(condition).read ?? compileCondition(condition, machine, occasion.names))
      : undefined;
    this.watch = (this.holds && occasion.sieved?.(sieveOf(this.holds))) ?? occasion.watch;
    this.isDue = hitCondition?.trim() ? compileHitCondition(hitCondition) : undefined;
    this.message = logMessage ? compileMessage(logMessage, machine, occasion) : undefined;
  }

  /** If so, the player must be given it to count. */
  get isCounted(): boolean {
    return this.isDue !== undefined;
  }

  get onlyLogs(): boolean {
    return this.message !== undefined;
  }

  get report(): Report | undefined {
    return this.context === undefined ? undefined : this.occasion.report?.(this.context);
  }

  reset(): void {
    this.occasion.reset?.();
  }

  counts(point: Point): boolean {
    this.problem = undefined;
    this.context = this.occasion.contextAt(point);
    try {
      if (this.context !== undefined && this.holds && !this.holds(this.context)) this.context = undefined;
    } catch (error) {
      this.problem = queryProblem(error);
    }
    return this.context !== undefined && this.problem === undefined;
  }

  /** With no `output`, it logs nothing. */
  stopsAt(point: Point, output?: Output): boolean {
    if (!this.isCounted) this.counts(point);
    if (this.problem !== undefined) {
      // Passing over it would hide the very case that the user did not foresee.
      output?.writeLine('console', `The condition '${this.options.condition}' failed. ${this.problem}`);
      return !this.onlyLogs;
    }
    if (this.context === undefined || this.isDue?.(this.total) === false) return false;
    if (this.message) output?.writeLine('console', this.message(this.context));
    return !this.onlyLogs;
  }
}

/** A point at which the condition fails gets through, and the trigger then reports why. */
function sieveOf<Context>(holds: (context: Context) => unknown): Sieve<Context> {
  return (context) => {
    try {
      return holds(context) !== false;
    } catch {
      return true;
    }
  };
}

export function queryProblem(error: unknown): string {
  if (error instanceof QueryError) return error.message;
  throw error;
}

function compileHitCondition(text: string): (hits: number) => boolean {
  const [, operator = '', digits] = /^(==?|[<>]=?|%)?\s*(\d+)$/.exec(text.trim()) ?? [];
  const operand = Number(digits);
  if (operand > 0 || (operand === 0 && operator.startsWith('>'))) return (hits) => HIT_TESTS[operator](hits, operand);
  throw new QueryError(`'${text}' is not a hit count. Hits count from 1: write 5, >= 5, < 5 or % 5.`);
}

/** Each `{expression}` is replaced by its value. */
function compileMessage<Context>(
  text: string,
  machine: Machine,
  occasion: Occasion<Context>,
): (context: Context) => string {
  const compileShown = (expression: string): ((context: Context) => unknown) => {
    const { read } = compileQuery(expression, machine, occasion.names);
    return (context) => plainText(machine, read(context));
  };
  const parts = text.split(/\{([^{}]*)\}/).map((part, index): ((context: Context) => string) => {
    if (index % 2 === 0) return () => part;
    const read = occasion.compile?.(part).read ?? compileShown(part);
    return (context) => {
      try {
        return String(read(context));
      } catch (error) {
        return `<${queryProblem(error)}>`;
      }
    };
  });
  return (context) => parts.map((part) => part(context)).join('');
}
