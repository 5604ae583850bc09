import type { Span } from '../diagnostic';
import { spanning } from '../source-text';
import type { BinaryOperator, Expression, PrefixOperator } from './ast';

export enum Level {
  Logic,
  Prefix,
  Comparison,
  Sum,
  Product,
  Operand,
}

export function levelOf(operator: BinaryOperator): Level {
  if (operator === '&&' || operator === '||') return Level.Logic;
  if (operator === '+' || operator === '-') return Level.Sum;
  if (operator === '*' || operator === '/' || operator === '%') return Level.Product;
  return Level.Comparison;
}

/** An expression as written, before grouping: operands, each after its prefixes, with an infix between each two. */
export type Piece =
  | Expression
  | { readonly kind: 'prefix sign'; readonly operator: PrefixOperator; readonly span: Span }
  | { readonly kind: 'infix'; readonly operator: BinaryOperator; readonly span: Span };

/** Applies the Harness's precedence: every operator groups to the right, and a prefix covers a whole comparison. */
export function group(pieces: readonly Piece[], complain: (span: Span, message: string) => void): Expression {
  let position = 0;

  function read(level: Level): Expression {
    const first = pieces[position];
    if (first.kind === 'prefix sign' && level > Level.Logic) {
      const { operator, span } = first;
      if (level > Level.Prefix) {
        const example = operator === '-' ? 'x == (-1)' : 'a == (!b)';
        complain(span, `'${operator}' cannot directly follow this operator. Add parentheses, as in '${example}'.`);
      }
      position++;
      const operand = read(level);
      return { kind: 'prefix', operator, operatorSpan: span, operand, span: spanning(span, operand.span) };
    }
    if (level === Level.Operand) return pieces[position++] as Expression;

    const left = read(level + 1);
    const next = pieces.at(position);
    if (next?.kind !== 'infix' || levelOf(next.operator) !== level) return left;
    position++;
    const right = read(level);
    if (level === Level.Comparison && right.kind === 'binary' && levelOf(right.operator) === level) {
      complain(right.operatorSpan, "Comparisons cannot be chained. Write 'a < b && b < c', or add parentheses.");
    }
    const span = spanning(left.span, right.span);
    return { kind: 'binary', operator: next.operator, operatorSpan: next.span, left, right, span };
  }

  return read(Level.Logic);
}
