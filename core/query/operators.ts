import type { Machine } from '../machine/machine';
import type { Operator } from './ast';
import { addressOf } from './objects';
import { QueryError } from './query-error';
import { isNull, type QueryType, type QueryValue, typeOf, word } from './values';

type StrictOperator = Exclude<Operator, '&&' | '||'>;

const NOUNS: Readonly<Record<QueryType, string>> = {
  int: 'an int',
  boolean: 'a boolean',
  string: 'a string',
  reference: 'a reference',
};

const ON_NUMBERS: Readonly<Record<Exclude<StrictOperator, '==' | '!='>, (a: number, b: number) => number | boolean>> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => Math.trunc(a / b),
  '%': (a, b) => a % b,
};

/** A reference counts as its address. */
function isNumeric(type: QueryType): boolean {
  return type === 'int' || type === 'reference';
}

/** Serves both when compiling, where a type may be unknown, and when running. */
export function checkOperands(operator: StrictOperator, left?: QueryType, right?: QueryType): void {
  if (operator === '==' || operator === '!=') {
    if (left && right && left !== right && !(isNumeric(left) && isNumeric(right)))
      throw new QueryError(`Cannot compare ${NOUNS[left]} with ${NOUNS[right]}.`);
    return;
  }
  const wrong = left && !isNumeric(left) ? left : right && !isNumeric(right) && right;
  if (wrong) throw new QueryError(`'${operator}' needs numbers, not ${NOUNS[wrong]}.`);
}

export function checkTestable(type?: QueryType): void {
  if (type === 'string') throw new QueryError("A string is neither true nor false; compare it with '=='.");
}

export function isTrue(value: QueryValue): boolean {
  checkTestable(typeOf(value));
  return typeof value === 'object' ? !isNull(value) : Boolean(value);
}

type Operation = (left: QueryValue, right: QueryValue) => QueryValue;

/** A condition may be tested at every allocation, so two ints or two strings are compared with no further checks. */
export function operation(machine: Machine, operator: StrictOperator): Operation {
  const inGeneral: Operation = (a, b) => apply(machine, operator, a, b);
  if (operator === '==' || operator === '!=') {
    const ifSame = operator === '==';
    return (a, b) => {
      if (typeof a === 'number' && typeof b === 'number') return (a === b) === ifSame;
      return typeof a === 'string' && typeof b === 'string' ? (a === b) === ifSame : inGeneral(a, b);
    };
  }
  const onNumbers = ON_NUMBERS[operator];
  return (a, b) => {
    if (typeof a !== 'number' || typeof b !== 'number') return inGeneral(a, b);
    const result = onNumbers(a, b);
    return typeof result === 'boolean' ? result : Number.isSafeInteger(result) ? result + 0 : inGeneral(a, b);
  };
}

function apply(machine: Machine, operator: StrictOperator, left: QueryValue, right: QueryValue): QueryValue {
  checkOperands(operator, typeOf(left), typeOf(right));
  if (operator === '==' || operator === '!=') return areEqual(machine, left, right) === (operator === '==');
  const [a, b] = [numberOf(machine, left), numberOf(machine, right)];
  if (b === 0 && (operator === '/' || operator === '%')) throw new QueryError('Division by zero.');
  const result = ON_NUMBERS[operator](a, b);
  if (typeof result === 'boolean') return result;
  if (!Number.isSafeInteger(result)) throw new QueryError('The result is too large.');
  const isOffset = (operator === '+' || operator === '-') && typeof left === 'object' && typeof right === 'number';
  // Adding 0 turns -0 into 0.
  return isOffset && result === result >>> 0 ? word(result) : result + 0;
}

function numberOf(machine: Machine, value: QueryValue): number {
  return typeof value === 'object' ? addressOf(machine, value) : (value as number);
}

/** `#42` is compared by identity, so `id == #42` and `from == #42` hold their meaning before and after its life. */
function areEqual(machine: Machine, left: QueryValue, right: QueryValue): boolean {
  const isIdentity = (value: QueryValue): boolean => typeof value === 'object' && value.kind === 'identity';
  const isTracker = (value: QueryValue): boolean => typeof value === 'object' && value.kind === 'tracker';
  const byIdentity = isIdentity(left) || isIdentity(right) || isTracker(left) || isTracker(right);
  const key = (value: QueryValue): unknown => {
    if (typeof value !== 'object') return value;
    if (value.kind === 'identity' || value.kind === 'tracker') return value.id;
    return byIdentity ? machine.identities!.idAt(value.address) : value.address;
  };
  return key(left) === key(right);
}
