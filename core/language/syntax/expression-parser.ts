import type { BinaryOperator, Call, Expression, Field, Name, PrefixOperator, VariableUse } from './ast';
import { group, type Piece } from './grouping';
import { RecoveringParser } from './recovering-parser';
import { Identifier, Infix, Integer, Literal, PrefixSign, T, Text } from './tokens';

/** Reads operators as a flat list, for `group` to arrange: a misplaced one then gets an explanation of its own. */
export abstract class ExpressionParser extends RecoveringParser {
  protected readonly expression: () => Expression = this.rule('expression', () => {
    const pieces: Piece[] = [];
    this.SUBRULE(this.term, { ARGS: [pieces] });
    this.MANY(() => {
      pieces.push({ kind: 'infix', operator: this.CONSUME(Infix).image as BinaryOperator, span: this.lastSpan() });
      this.SUBRULE2(this.term, { ARGS: [pieces] });
    });
    return this.ACTION(() => group(pieces, (span, message) => this.complain(span, message)));
  });

  private readonly term = this.rule('term', (pieces: Piece[] = []) => {
    this.MANY(() => {
      const operator = this.CONSUME(PrefixSign).image as PrefixOperator;
      pieces.push({ kind: 'prefix sign', operator, span: this.lastSpan() });
      this.countTerm();
    });
    pieces.push(this.SUBRULE(this.operand));
    this.countTerm();
  });

  private readonly operand: () => Expression = this.rule('operand', () => {
    const start = this.nextSpan();
    return this.OR<Expression>({
      ERR_MSG: 'a value',
      DEF: [
        { ALT: () => this.literal() },
        { ALT: () => this.SUBRULE(this.named, { ARGS: [this.nameOf(this.CONSUME(Identifier))] }) },
        { ALT: () => ({ kind: 'parentheses', inner: this.SUBRULE(this.parenthesized), span: this.since(start) }) },
        {
          ALT: () => {
            this.CONSUME(T.alloc);
            return { kind: 'alloc', args: this.SUBRULE(this.argumentList), span: this.since(start) };
          },
        },
      ],
    });
  });

  /** What may follow a name: arguments, a member, or nothing. */
  protected readonly named: (name: Name) => Call | Field | VariableUse = this.rule('named', (name: Name) => {
    const span = this.lastSpan();
    const variable: VariableUse = { kind: 'variable', name, span };
    const call = (): Call => {
      return { kind: 'call', callee: name, args: this.SUBRULE(this.argumentList), span: this.since(span) };
    };
    const field = (): Field => {
      this.CONSUME(T['.']);
      const member = this.nameOf(this.CONSUME(Identifier));
      const index = this.OPTION2(() => {
        this.CONSUME(T['[']);
        const inner = this.nested(() => this.SUBRULE(this.expression));
        this.CONSUME(T[']']);
        return inner;
      });
      return { kind: 'field', holder: variable, member, index, span: this.since(span) };
    };
    return this.OPTION(() => this.OR<Call | Field>([{ ALT: call }, { ALT: field }])) ?? variable;
  });

  protected readonly parenthesized: () => Expression = this.rule('parenthesized', () => {
    this.CONSUME(T['(']);
    const inner = this.nested(() => this.SUBRULE(this.expression));
    this.CONSUME(T[')']);
    return inner;
  });

  protected readonly argumentList: () => Expression[] = this.rule('argumentList', () => {
    const args: Expression[] = [];
    this.CONSUME(T['(']);
    this.nested(() => this.MANY_SEP({ SEP: T[','], DEF: () => args.push(this.SUBRULE(this.expression)) }));
    this.CONSUME(T[')']);
    return args;
  });

  private literal(): Expression {
    const token = this.CONSUME(Literal);
    const span = this.lastSpan();
    if (token.tokenType === Integer) return { kind: 'int', value: Number(token.image), span };
    if (token.tokenType === Text) return { kind: 'string', value: this.unquoted(token).text, span };
    if (token.tokenType === T.null) return { kind: 'null', span };
    return { kind: 'boolean', value: token.tokenType === T.true, span };
  }
}
