import { createToken, EmbeddedActionsParser, EOF, type IToken, Lexer, type TokenType } from 'chevrotain';
import { type Expression, type Node, type Operator, PRECEDENCE, type Range } from './ast';
import { QueryError } from './query-error';

/** These keep the parser's and the closures' recursion within the host's stack. */
export const MAX_LENGTH = 1000;
export const MAX_BRACKETS = 64;

const token = (name: string, pattern: RegExp | string, ...categories: TokenType[]): TokenType =>
  createToken({ name, pattern, categories });
const Infix = token('Infix', Lexer.NA);
const Prefix = token('Prefix', Lexer.NA);
const Atom = token('Atom', Lexer.NA);
const Name = token('Name', /[A-Za-z_]\w*/, Atom);
const Dot = token('Dot', '.');
const [Open, Close] = [token('Open', '('), token('Close', ')')];
const [OpenIndex, CloseIndex] = [token('OpenIndex', '['), token('CloseIndex', ']')];
const TOKENS = [
  createToken({ name: 'Space', pattern: /\s+/, group: Lexer.SKIPPED }),
  token('Number', /0[xX][\da-fA-F]+|#?\d+/, Atom),
  token('Text', /"[^"]*"/, Atom),
  token('Minus', '-', Infix, Prefix),
  token('Operator', /\|\||&&|[=!<>]=|[<>+*/%]/, Infix),
  token('Not', '!', Prefix),
  ...[Name, Dot, Open, Close, OpenIndex, CloseIndex, Infix, Prefix, Atom],
];

const LEXICAL_HINTS: Readonly<Record<string, string>> = {
  '=': "Write '==' to compare. Nothing can be assigned, since looking changes nothing.",
  '&': "Write '&&' for 'and'.",
  '|': "Write '||' for 'or'.",
  '"': 'This string needs a second double quote.',
  "'": 'Strings take double quotes.',
  '#': 'An identity is a number, such as #42.',
};
const KEYWORDS = new Map<string, boolean | null>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

export class QueryParser extends EmbeddedActionsParser {
  readonly lexer: Lexer;

  /** `validates` has Chevrotain check the tokens and the grammar, which would hold up the first answer. */
  constructor(validates: boolean) {
    super(TOKENS, { maxLookahead: 1, skipValidations: !validates });
    this.lexer = new Lexer(TOKENS, { positionTracking: 'onlyOffset', skipValidations: !validates, safeMode: true });
    this.performSelfAnalysis();
  }

  readonly expression: () => Expression = this.RULE('expression', () => {
    const operands = [this.SUBRULE(this.operand)];
    const operators: Operator[] = [];
    this.MANY(() => {
      operators.push(this.CONSUME(Infix).image as Operator);
      operands.push(this.SUBRULE2(this.operand));
    });
    return this.ACTION(() => group(operands, operators));
  });

  private readonly operand: () => Expression = this.RULE('operand', () => {
    const prefixes: IToken[] = [];
    this.MANY(() => prefixes.push(this.CONSUME(Prefix)));
    let operand: Expression = this.OR([
      {
        ALT: () => {
          const consumed = this.CONSUME(Atom);
          return this.ACTION(() => ({ ...atom(consumed), range: rangeOf(consumed) }));
        },
      },
      {
        ALT: () => {
          const open = this.CONSUME(Open);
          const inner = this.SUBRULE(this.expression);
          const close = this.CONSUME(Close);
          return this.ACTION(() => ({ ...inner, range: rangeOf(open, close) }));
        },
      },
    ]);
    this.MANY2(() => {
      this.CONSUME(Dot);
      let last = this.CONSUME(Name);
      const name = last;
      const index = this.OPTION(() => {
        this.CONSUME(OpenIndex);
        const inner = this.SUBRULE2(this.expression);
        last = this.CONSUME(CloseIndex);
        return inner;
      });
      this.ACTION(() => {
        const range = { ...operand.range, end: rangeOf(last).end };
        operand = { kind: 'field', owner: operand, name: name.image, nameRange: rangeOf(name), index, range };
      });
    });
    for (const { image, startOffset: start } of prefixes.reverse())
      operand = { kind: image === '!' ? 'not' : 'negate', operand, range: { ...operand.range, start } };
    return operand;
  });
}

function rangeOf(first: IToken, last = first): Range {
  return { start: first.startOffset, end: last.startOffset + last.image.length };
}

function atom(consumed: IToken): Node {
  const { image } = consumed;
  if (image.startsWith('"')) return { kind: 'literal', value: image.slice(1, -1) };
  if (KEYWORDS.has(image)) return { kind: 'literal', value: KEYWORDS.get(image)! };
  if (!/^[#\d]/.test(image)) return { kind: 'name', name: image };
  const value = Number(image.replace('#', ''));
  const isDecimal = /^\d+$/.test(image);
  if (value > (isDecimal ? Number.MAX_SAFE_INTEGER : 0xffffffff))
    throw new QueryError(`${image} is too large.`, rangeOf(consumed));
  if (isDecimal) return { kind: 'literal', value };
  return image.startsWith('#') ? { kind: 'identity', id: value } : { kind: 'address', address: value };
}

/** Splits at the last of the loosest operators, so that equals group to the left. */
function group(operands: readonly Expression[], operators: readonly Operator[]): Expression {
  for (const level of PRECEDENCE as readonly (readonly Operator[])[]) {
    const at = operators.findLastIndex((operator) => level.includes(operator));
    if (at < 0) continue;
    const left = group(operands.slice(0, at + 1), operators.slice(0, at));
    const right = group(operands.slice(at + 1), operators.slice(at + 1));
    return { kind: 'binary', operator: operators[at], left, right, range: { ...left.range, end: right.range.end } };
  }
  return operands[0];
}

/** Made at first use, since most runs have no condition. It keeps nothing from one text to the next. */
let parser: QueryParser | undefined;

export function parseQuery(text: string): Expression {
  if (text.length > MAX_LENGTH) throw new QueryError(`An expression can have at most ${MAX_LENGTH} characters.`);
  parser ??= new QueryParser(false);
  const { tokens, errors } = parser.lexer.tokenize(text);
  if (errors.length > 0) {
    const [character] = text.slice(errors[0].offset);
    throw unexpected(character, errors[0].offset, LEXICAL_HINTS[character]);
  }
  if (tokens.length === 0) throw new QueryError('The expression is empty.');
  if (tokens.filter(({ tokenType }) => tokenType === Open || tokenType === OpenIndex).length > MAX_BRACKETS)
    throw new QueryError(`An expression can have at most ${MAX_BRACKETS} pairs of brackets.`);

  parser.input = tokens;
  const expression = parser.expression();
  if (parser.errors.length === 0) return expression;
  const { tokenType, image, startOffset } = parser.errors[0].token;
  const last = tokens.at(-1)!;
  if (tokenType === EOF) throw new QueryError(`The expression is unfinished after '${last.image}'.`, rangeOf(last));
  throw unexpected(image, startOffset, tokenType === Open ? 'Functions cannot be called here.' : undefined);
}

function unexpected(image: string, offset: number, hint = ''): QueryError {
  return new QueryError(`Unexpected '${image}' at column ${offset + 1}. ${hint}`.trim(), {
    start: offset,
    end: offset + image.length,
  });
}
