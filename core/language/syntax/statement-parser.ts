import type { Span } from '../diagnostic';
import type { Block, Expression, Guarded, Name, Statement } from './ast';
import { ExpressionParser } from './expression-parser';
import { Identifier, Stray, T } from './tokens';

export abstract class StatementParser extends ExpressionParser {
  protected readonly block: () => Block = this.rule('block', () => {
    const start = this.nextSpan();
    const statements: Statement[] = [];
    this.CONSUME(T['{']);
    this.nested(() =>
      this.MANY({
        GATE: () => !this.seesDefinition(),
        DEF: () => {
          const statement = this.recovering(() => this.SUBRULE(this.statement));
          if (statement) statements.push(statement);
        },
      }),
    );
    this.closeBrace(start);
    return { statements, closingBrace: this.lastSpan(), span: this.since(start) };
  });

  private readonly statement: () => Statement | undefined = this.rule('statement', () =>
    this.OR<Statement | undefined>([
      { ALT: () => this.SUBRULE(this.ifStatement) },
      {
        ALT: () => {
          this.CONSUME(T.while);
          const loop = this.SUBRULE(this.guarded);
          return { ...loop, kind: 'while', span: this.ACTION(() => this.since(loop.head)) };
        },
      },
      {
        ALT: () => {
          const statement = this.SUBRULE(this.simpleStatement);
          this.CONSUME(T[';']);
          return statement;
        },
      },
      { ALT: () => this.stray('a statement') },
    ]),
  );

  private readonly ifStatement: () => Statement = this.rule('ifStatement', () => {
    const start = this.nextSpan();
    this.CONSUME(T.if);
    const branches = [this.SUBRULE(this.guarded)];
    this.MANY(() => {
      this.CONSUME(T.elif);
      branches.push(this.SUBRULE2(this.guarded));
    });
    const otherwise = this.OPTION(() => {
      this.CONSUME(T.else);
      return this.SUBRULE(this.block);
    });
    return { kind: 'if', branches, otherwise, span: this.since(start) };
  });

  private readonly guarded: () => Guarded = this.rule('guarded', () => {
    const keyword = this.lastSpan();
    this.startCountingTerms();
    const condition = this.SUBRULE(this.parenthesized);
    return { condition, head: this.since(keyword), body: this.SUBRULE(this.block) };
  });

  private readonly simpleStatement: () => Statement | undefined = this.rule('simpleStatement', () => {
    const start = this.nextSpan();
    return this.OR<Statement | undefined>([
      { ALT: () => this.SUBRULE(this.afterName, { ARGS: [this.nameOf(this.CONSUME(Identifier))] }) },
      {
        ALT: () => {
          this.CONSUME(T.return);
          return { kind: 'return', value: this.OPTION(() => this.SUBRULE(this.expression)), span: this.since(start) };
        },
      },
      {
        ALT: () => {
          const keyword = this.OR2(
            [T.print, T.assert, T.spawn, T.expect].map((type) => ({ ALT: () => this.CONSUME(type) })),
          );
          const args = this.SUBRULE(this.argumentList);
          return this.ACTION(() => this.command(keyword.image, args, this.since(start)));
        },
      },
    ]);
  });

  private readonly afterName: (first: Name) => Statement | undefined = this.rule('afterName', (first: Name) => {
    const start = this.lastSpan();
    const declaration = (): Statement => {
      const name = this.nameOf(this.CONSUME(Identifier));
      const value = this.OPTION(() => this.SUBRULE(this.assignedValue));
      return { kind: 'declaration', type: first, name, value, span: this.since(start) };
    };
    const callOrAssignment = (): Statement | undefined => {
      const target = this.SUBRULE(this.named, { ARGS: [first] });
      const value = this.OPTION2({ GATE: () => target.kind !== 'call', DEF: () => this.SUBRULE2(this.assignedValue) });
      if (target.kind === 'call') return { kind: 'evaluate', call: target, span: target.span };
      if (value) return { kind: 'assignment', target, value, span: this.since(start) };
      this.unexpected("'=' and a value");
      return undefined;
    };
    return this.OR([{ ALT: declaration }, { ALT: callOrAssignment }]);
  });

  protected readonly assignedValue: () => Expression = this.rule('assignedValue', () => {
    this.CONSUME(T['=']);
    return this.SUBRULE(this.expression);
  });

  /** A function or type cannot begin inside braces, so one at the left margin means that a `}` was left out. */
  protected seesDefinition(): boolean {
    const isDefinition = this.sees(Identifier, Identifier, T['(']) || this.sees(T.type, Identifier, T['{']);
    return isDefinition && this.nextSpan().column === 1;
  }

  protected closeBrace(opening: Span): void {
    if (this.OPTION9(() => this.CONSUME(T['}'])) === undefined) this.unclosed(opening);
  }

  protected stray(wanted: string): undefined {
    this.ACTION(() => {
      this.unexpected(wanted);
      this.skipStatement();
    });
    // Recorded only, so that the grammar knows which tokens lead here.
    if (this.RECORDING_PHASE) this.CONSUME(Stray);
    return undefined;
  }

  private command(keyword: string, args: readonly Expression[], span: Span): Statement | undefined {
    const first = args.at(0);
    const rest = args.slice(1);
    const name = first?.kind === 'variable' ? first.name : undefined;
    if (keyword === 'print' && first) return { kind: 'print', args, span };
    if (keyword === 'assert' && first && rest.length > 0) {
      return { kind: 'assert', condition: first, message: rest, span };
    }
    if (keyword === 'spawn' && name) return { kind: 'spawn', callee: name, args: rest, span };
    if (keyword === 'expect' && name && rest.length === 0) return { kind: 'expect', name, span };
    this.complain(span, USAGE[keyword]);
    return undefined;
  }
}

const USAGE: Readonly<Record<string, string>> = {
  print: `'print' needs something to print. For an empty line, write 'print("")'.`,
  assert: `'assert' needs a condition and a message, as in 'assert(n > 0, "n is ", n)'.`,
  spawn: "'spawn' takes a function's name and then its arguments, as in 'spawn(worker, 1)'.",
  expect: "'expect' is written 'expect(OutOfMemory)'.",
};
