// Turns an expression into closures, so that a condition tested millions of times is parsed and checked once.
import { NULL } from '../heap/address';
import { didYouMean } from '../language/checker/spelling';
import type { Machine } from '../machine/machine';
import type { Expression, Range } from './ast';
import { checkFieldName, memberReader, readField } from './objects';
import { checkOperands, checkTestable, isTrue, operation } from './operators';
import { parseQuery } from './parser';
import { QueryError } from './query-error';
import { type QueryType, type QueryValue, reference, typeOf, word } from './values';

/** A name's meaning, or a compiled expression. `Context` is what it is read from, such as a frame or an event. */
export interface Query<Context> {
  /** Undefined if it is known only at run time. */
  readonly type: QueryType | undefined;
  /** The only strings that it can be, apart from the empty one. */
  readonly choices?: readonly string[];
  /** A few words on what it holds. */
  readonly note?: string;
  read(context: Context): QueryValue;
}

export type Names<Context> = ReadonlyMap<string, Query<Context>>;

const MAX_LISTED_NAMES = 24;

/** Throws a QueryError for what can be seen to be wrong; the result throws one for what only running shows. */
export function compileQuery<Context>(text: string, machine: Machine, names: Names<Context>): Query<Context> {
  return new Compiler(machine, names).compile(parseQuery(text));
}

export function compileCondition<Context>(
  text: string,
  machine: Machine,
  names: Names<Context>,
): (context: Context) => boolean {
  return testOf(compileQuery(text, machine, names));
}

function testOf<Context>({ type, read }: Query<Context>): (context: Context) => boolean {
  checkTestable(type);
  if (type === 'boolean') return read as (context: Context) => boolean;
  return (context) => isTrue(read(context));
}

/** An error keeps the narrowest range that it is given. */
function within<Result>(range: Range, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (error instanceof QueryError) error.range ??= range;
    throw error;
  }
}

function constant(value: QueryValue): Query<unknown> {
  return { type: typeOf(value), read: () => value };
}

class Compiler<Context> {
  constructor(
    private readonly machine: Machine,
    private readonly names: Names<Context>,
  ) {}

  compile(node: Expression): Query<Context> {
    return within(node.range, () => this.translate(node));
  }

  private translate(node: Expression): Query<Context> {
    switch (node.kind) {
      case 'literal':
        return constant(node.value ?? reference(NULL));
      case 'address':
        return constant(word(node.address));
      case 'identity':
        return constant({ kind: 'identity', id: node.id });
      case 'name':
        return this.name(node.name);
      case 'field':
        return this.field(node);
      case 'not': {
        const test = testOf(this.compile(node.operand));
        return { type: 'boolean', read: (context) => !test(context) };
      }
      case 'negate': {
        const { range, operand: right } = node;
        return this.binary({ kind: 'binary', operator: '-', left: { kind: 'literal', value: 0, range }, right, range });
      }
      case 'binary':
        return this.binary(node);
    }
  }

  private name(name: string): Query<Context> {
    const query = this.names.get(name);
    if (query !== undefined) return query;
    const known = [...this.names.keys()];
    const listed = known.slice(0, MAX_LISTED_NAMES).join(', ') + (known.length > MAX_LISTED_NAMES ? ', …' : '');
    throw new QueryError(`Unknown name '${name}'.${didYouMean(name, known)} The names here are ${listed}.`);
  }

  private field({ owner, name, nameRange, index }: Expression & { kind: 'field' }): Query<Context> {
    const { machine } = this;
    const readOwner = this.compile(owner).read;
    if (index === undefined) {
      within(nameRange, () => checkFieldName(machine, name));
      const readMember = memberReader(machine, name);
      return { type: undefined, read: (context) => readMember(readOwner(context)) };
    }
    if (name !== 'int' && name !== 'object')
      throw new QueryError(`Only .int and .object take an index, not .${name}.`, nameRange);
    const readIndex = this.compile(index).read;
    return {
      type: name === 'int' ? 'int' : 'reference',
      read(context) {
        const at = readIndex(context);
        if (typeof at !== 'number') throw new QueryError('An index must be an int.');
        return readField(machine, readOwner(context), name, at);
      },
    };
  }

  private binary(node: Expression & { kind: 'binary' }): Query<Context> {
    const { operator } = node;
    const [left, right] = [this.compile(node.left), this.compile(node.right)];
    if (operator === '&&' || operator === '||') {
      const [first, second] = [
        within(node.left.range, () => testOf(left)),
        within(node.right.range, () => testOf(right)),
      ];
      const read: Query<Context>['read'] =
        operator === '&&'
          ? (context) => first(context) && second(context)
          : (context) => first(context) || second(context);
      return { type: 'boolean', read };
    }
    checkOperands(operator, left.type, right.type);
    checkChoice(node.left, left, node.right);
    checkChoice(node.right, right, node.left);
    const [readLeft, readRight, operate] = [left.read, right.read, operation(this.machine, operator)];
    return {
      type: /[=<>]/.test(operator) ? 'boolean' : left.type === 'int' ? 'int' : undefined,
      read: (context) => operate(readLeft(context), readRight(context)),
    };
  }
}

/** A misspelt phase or type would otherwise make a breakpoint that silently never fires. */
function checkChoice<Context>(subject: Expression, { choices }: Query<Context>, other: Expression): void {
  if (choices === undefined || subject.kind !== 'name' || other.kind !== 'literal') return;
  if (other.value === '' || choices.includes(other.value as string)) return;
  throw new QueryError(
    `'${subject.name}' is never "${other.value}" in this run. It is one of ${choices.join(', ')}.`,
    other.range,
  );
}
