import type { Reporter } from '../reporter';
import { type Binary, childrenOf, type Expression, type Prefix, withoutParentheses } from '../syntax/ast';
import { Level, levelOf } from '../syntax/grouping';

/** Warns where one operator does not do what it would in C or Java. Operands are the caller's business. */
export function warnOfSurprises(expression: Expression, reporter: Reporter): void {
  if (expression.kind === 'prefix') warnOfLoosePrefix(expression, reporter);
  if (expression.kind !== 'binary') return;
  warnOfRightGrouping(expression, reporter);
  if (levelOf(expression.operator) === Level.Logic) warnOfUselessGuard(expression, reporter);
}

function warnOfLoosePrefix({ operator, operatorSpan, operand }: Prefix, reporter: Reporter): void {
  // Negating a product is the same as negating its first factor.
  if (operator !== '-' || operand.kind !== 'binary' || levelOf(operand.operator) === Level.Product) return;
  const rest = `${operand.operator} b`;
  reporter.warning(
    operatorSpan,
    `A leading '-' covers all that follows: '-a ${rest}' means '-(a ${rest})'. Add parentheses, as in '(-a) ${rest}'.`,
  );
}

function warnOfRightGrouping({ operator: first, right }: Binary, reporter: Reporter): void {
  if (right.kind !== 'binary' || levelOf(right.operator) !== levelOf(first)) return;
  const second = right.operator;
  const isHarmless = first === '+' || first === '||' || (first === second && (first === '*' || first === '&&'));
  if (isHarmless) return;
  reporter.warning(
    right.operatorSpan,
    `Operators group to the right: 'a ${first} b ${second} c' means 'a ${first} (b ${second} c)'. ` +
      'Add parentheses to say which you mean.',
  );
}

/** A test of a variable that, in C, would keep the right side from failing. */
interface Guard {
  readonly variable: string;
  readonly against: 'null' | 'zero' | 'range';
}

function warnOfUselessGuard({ operator, operatorSpan, left, right }: Binary, reporter: Reporter): void {
  const needs = needsOf(right);
  if (needs.size === 0) return;
  const guard = guardsIn(left, operator === '&&').find((each) => needs.has(keyOf(each)));
  if (!guard) return;
  const state = guard.against === 'range' ? 'out of range' : guard.against;
  reporter.warning(
    operatorSpan,
    `'${operator}' always evaluates both sides, so the right side runs, and fails, even when '${guard.variable}' is ` +
      `${state}. Test it first, in an 'if' of its own.`,
  );
}

/** What is known of variables when `test` comes out as `outcome`. */
function guardsIn(test: Expression, outcome: boolean): Guard[] {
  const bare = withoutParentheses(test);
  if (bare.kind === 'variable') return outcome ? [{ variable: bare.name.text, against: 'null' }] : [];
  if (bare.kind === 'prefix') return bare.operator === '!' ? guardsIn(bare.operand, !outcome) : [];
  if (bare.kind !== 'binary') return [];
  const { operator, left, right } = bare;
  if (operator === (outcome ? '&&' : '||')) return [...guardsIn(left, outcome), ...guardsIn(right, outcome)];
  if (levelOf(operator) !== Level.Comparison || operator === (outcome ? '==' : '!=')) return [];

  const isOrdering = operator !== '==' && operator !== '!=';
  const sides = [left, right].map(withoutParentheses);
  return sides.flatMap((side, index) => {
    if (side.kind !== 'variable') return [];
    const other = sides[1 - index];
    const guards: Guard[] = [];
    if (other.kind === 'null') guards.push({ variable: side.name.text, against: 'null' });
    if (other.kind === 'int' && other.value === 0) guards.push({ variable: side.name.text, against: 'zero' });
    if (isOrdering) guards.push({ variable: side.name.text, against: 'range' });
    return guards;
  });
}

/** Each operator of a chain asks about all that follows it, from the last to the first, and hands its answer on. */
const lastNeeds = new WeakMap<Expression, Set<string>>();

/** The guards without which an expression may fail, by their keys. */
function needsOf(expression: Expression): ReadonlySet<string> {
  const needs = takeNeeds(expression);
  lastNeeds.set(expression, needs);
  return needs;
}

function takeNeeds(expression: Expression): Set<string> {
  const known = lastNeeds.get(expression);
  if (known && lastNeeds.delete(expression)) return known;
  const ofChildren = childrenOf(expression).map(takeNeeds);
  const needs = ofChildren.pop() ?? new Set();
  for (const others of ofChildren) others.forEach((key) => needs.add(key));
  for (const guard of ownNeeds(expression)) needs.add(keyOf(guard));
  return needs;
}

function keyOf({ variable, against }: Guard): string {
  return `${variable} ${against}`;
}

function ownNeeds(expression: Expression): Guard[] {
  const guarding = (operands: readonly Expression[], against: Guard['against']): Guard[] =>
    operands
      .map(withoutParentheses)
      .flatMap((bare) => (bare.kind === 'variable' ? { variable: bare.name.text, against } : []));
  switch (expression.kind) {
    case 'call':
      return expression.callee.text === 'hash' ? guarding(expression.args, 'null') : [];
    case 'binary':
      return expression.operator === '/' || expression.operator === '%' ? guarding([expression.right], 'zero') : [];
    case 'field': {
      const { holder, index } = expression;
      const isOffset = index?.kind === 'binary' && levelOf(index.operator) === Level.Sum;
      const indices = isOffset ? childrenOf(index) : index ? [index] : [];
      return [...guarding([holder], 'null'), ...guarding(indices, 'range')];
    }
    default:
      return [];
  }
}
