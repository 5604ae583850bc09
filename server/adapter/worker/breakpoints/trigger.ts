// What every kind of breakpoint does once its place or event is reached: condition, hit count, then log or stop.
import type { Machine } from '../../../../core/machine/machine';
import { compileCondition, compileQuery, type Names } from '../../../../core/query/compile';
import { QueryError } from '../../../../core/query/query-error';
import type { Output } from '../output';
import { plainText } from '../views/values';

export interface TriggerOptions {
  readonly condition?: string;
  readonly hitCondition?: string;
  readonly logMessage?: string;
}

/** A breakpoint that wants the run stopped. */
export interface Hit {
  readonly id: number;
  readonly reason: 'breakpoint' | 'function breakpoint';
}

/** Says whether to stop. */
export type Trigger<Context> = (context: Context) => boolean;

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

/** Throws a QueryError if an option is wrong. */
export function compileTrigger<Context>(
  { condition, hitCondition, logMessage }: TriggerOptions,
  machine: Machine,
  names: Names<Context>,
  output: Output,
): Trigger<Context> {
  const holds = condition?.trim() ? compileCondition(condition, machine, names) : undefined;
  const isDue = hitCondition?.trim() ? compileHitCondition(hitCondition) : undefined;
  const message = logMessage ? compileMessage(logMessage, machine, names) : undefined;
  let hits = 0;
  return (context) => {
    try {
      if (holds?.(context) === false) return false;
    } catch (error) {
      // Passing over it would hide the very case that the user did not foresee.
      output.writeLine('console', `The condition '${condition}' failed. ${queryProblem(error)}`);
      return message === undefined;
    }
    if (isDue?.(++hits) === false) return false;
    if (message) output.writeLine('console', message(context));
    return message === undefined;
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
function compileMessage<Context>(text: string, machine: Machine, names: Names<Context>): (context: Context) => string {
  const parts = text.split(/\{([^{}]*)\}/).map((part, index): ((context: Context) => string) => {
    if (index % 2 === 0) return () => part;
    const { read } = compileQuery(part, machine, names);
    return (context) => {
      try {
        return plainText(machine, read(context));
      } catch (error) {
        return `<${queryProblem(error)}>`;
      }
    };
  });
  return (context) => parts.map((part) => part(context)).join('');
}
