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
  const guard = guardsIn(left, operator === '&&').find((candidate) => reliesOn(right, candidate));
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

function reliesOn(expression: Expression, guard: Guard): boolean {
  const isGuarded = (operand: Expression): boolean => {
    const bare = withoutParentheses(operand);
    return bare.kind === 'variable' && bare.name.text === guard.variable;
  };
  return contains(expression, (part) => {
    switch (guard.against) {
      case 'null':
        if (part.kind === 'call') return part.callee.text === 'hash' && part.args.some(isGuarded);
        return part.kind === 'field' && isGuarded(part.holder);
      case 'zero':
        return part.kind === 'binary' && (part.operator === '/' || part.operator === '%') && isGuarded(part.right);
      case 'range': {
        if (part.kind !== 'field' || !part.index) return false;
        const { index } = part;
        const isOffset = index.kind === 'binary' && levelOf(index.operator) === Level.Sum;
        return (isOffset ? childrenOf(index) : [index]).some(isGuarded);
      }
    }
  });
}

function contains(expression: Expression, matches: (part: Expression) => boolean): boolean {
  return matches(expression) || childrenOf(expression).some((child) => contains(child, matches));
}
