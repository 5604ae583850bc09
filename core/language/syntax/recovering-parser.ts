import {
  EmbeddedActionsParser,
  EOF,
  type IParserErrorMessageProvider,
  type IToken,
  isRecognitionException,
  type TokenType,
} from 'chevrotain';
import type { Span } from '../diagnostic';
import { MAX_NESTING, MAX_TERMS } from '../limits';
import type { Reporter } from '../reporter';
import { spanning, START_OF_TEXT } from '../source-text';
import type { Name } from './ast';
import { LazyLookahead } from './lazy-lookahead';
import type { Lexed } from './lexer';
import { explain } from './slips';
import { T, type Token, VOCABULARY } from './tokens';

/** Recovery is slow, and a file that is no script can need it thousands of times on one line. */
const MAX_UNREPORTED_ERRORS = 1000;

/** Ends the parse: a limit was passed, and an error has been reported. */
export class GaveUp extends Error {}

/**
 * What the grammar stands on: places, limits and recovery. Chevrotain supplies a missing `;` or `)`; after any
 * other mistake `recovering` skips the statement whole, which keeps braces paired.
 */
export abstract class RecoveringParser extends EmbeddedActionsParser {
  private statementStart = 0;
  private nesting = 0;
  private terms = 0;
  private lastErrorLine = 0;
  private unreportedErrors = 0;
  private lexed!: Lexed;
  private reporter!: Reporter;

  constructor(validateGrammar: boolean) {
    const report = (found: IToken, wanted: string): string => this.unexpected(wanted, found);
    const errorMessageProvider: IParserErrorMessageProvider = {
      buildMismatchTokenMessage: ({ actual, expected }) => report(actual, expected.LABEL!),
      buildNoViableAltMessage: ({ actual, customUserDescription }) => report(actual[0], customUserDescription!),
      buildEarlyExitMessage: ({ actual, customUserDescription }) => report(actual[0], customUserDescription!),
      buildNotAllInputParsedMessage: () => '',
    };
    super(VOCABULARY, {
      recoveryEnabled: true,
      maxLookahead: 1,
      lookaheadStrategy: new LazyLookahead({ maxLookahead: 1 }),
      skipValidations: !validateGrammar,
      errorMessageProvider,
    });
  }

  protected begin(lexed: Lexed, reporter: Reporter): void {
    this.lexed = lexed;
    this.reporter = reporter;
    this.lastErrorLine = 0;
    this.unreportedErrors = 0;
    // Chevrotain pads the array that it is given.
    this.input = [...lexed.tokens];
  }

  protected override canTokenTypeBeInsertedInRecovery(type: TokenType): boolean {
    return type === T[';'] ? this.isAtLineStart() || this.sees(T['}']) : type === T[')'];
  }

  protected override canTokenTypeBeDeletedInRecovery(): boolean {
    return false;
  }

  protected rule<Arguments extends unknown[], Result>(
    name: string,
    body: (...args: Arguments) => Result,
  ): (...args: Arguments) => Result {
    return this.RULE(name, body, { resyncEnabled: false });
  }

  protected sees(...types: TokenType[]): boolean {
    return types.every((type, offset) => this.LA(offset + 1).tokenType === type);
  }

  protected nextSpan(): Span {
    return this.RECORDING_PHASE ? this.lastSpan() : ((this.LA(1) as Token).span ?? this.lastSpan());
  }

  protected lastSpan(): Span {
    return this.RECORDING_PHASE ? START_OF_TEXT : (this.LA(0) as Token).span;
  }

  protected since(start: Span): Span {
    return spanning(start, this.lastSpan());
  }

  protected nameOf(token: IToken): Name {
    return { text: token.image, span: (token as Token).span };
  }

  protected unquoted(token: IToken): Name {
    return { text: token.image.slice(1, -1), span: (token as Token).span };
  }

  /** One mistake often breaks several rules, so a line gets one syntax error. */
  protected complain(span: Span, message: string): void {
    if (this.RECORDING_PHASE) return;
    if (span.line === this.lastErrorLine) {
      if (++this.unreportedErrors > MAX_UNREPORTED_ERRORS) throw new GaveUp();
      return;
    }
    this.lastErrorLine = span.line;
    this.reporter.error(span, message);
    if (this.reporter.isFull) throw new GaveUp();
  }

  protected unexpected(wanted: string, found: IToken = this.LA(1)): string {
    if (found.tokenType === EOF && this.lexed.isCutShort) return '';
    const { span, message } = explain(this.lexed.tokens, this.statementStart, this.indexOf(found), wanted);
    this.complain(span, message);
    return message;
  }

  protected unclosed(brace: Span): void {
    if (!this.lexed.isCutShort) this.complain(brace, "This '{' is never closed: a '}' is missing.");
  }

  protected nested<Result>(parse: () => Result): Result {
    if (this.RECORDING_PHASE) return parse();
    if (this.nesting === MAX_NESTING) this.giveUp(`Blocks and brackets may be nested at most ${MAX_NESTING} deep.`);
    this.nesting++;
    try {
      return parse();
    } finally {
      this.nesting--;
    }
  }

  protected startCountingTerms(): void {
    this.terms = 0;
  }

  protected countTerm(): void {
    if (this.RECORDING_PHASE || ++this.terms <= MAX_TERMS) return;
    this.giveUp(`A statement may hold at most ${MAX_TERMS} values and prefix operators. Split this one up.`);
  }

  /** Parses one statement, member or definition; a broken one is skipped, and gives undefined. */
  protected recovering<Result>(parse: () => Result): Result | undefined {
    if (this.RECORDING_PHASE) return parse();
    const start = (this.statementStart = this.indexOf(this.LA(1)));
    this.startCountingTerms();
    try {
      return parse();
    } catch (error) {
      if (!isRecognitionException(error as Error)) throw error;
      this.skipStatement(start);
      return undefined;
    }
  }

  /** Skips to just after the `;` or `}` that ends the statement, or to the `}` that ends the enclosing block. */
  protected skipStatement(start = this.statementStart): void {
    const { tokens } = this.lexed;
    const isForLoop = tokens[start]?.image === 'for';
    const errorAt = this.indexOf(this.LA(1));
    let depth = 0;
    for (let index = start; index < tokens.length; index++) {
      const { image } = tokens[index];
      if (image === '}' && depth === 0 && index > start) return;
      if (image === '{') depth++;
      if (image === '}') depth--;
      if (index < errorAt) continue;
      this.SKIP_TOKEN();
      const isEnd = depth <= 0 && (image === '}' || (image === ';' && !isForLoop));
      if (isEnd && !this.sees(T.else) && !this.sees(T.elif)) return;
    }
  }

  protected isAtLineStart(): boolean {
    return this.nextSpan().line > this.lastSpan().endLine;
  }

  private indexOf(token: IToken): number {
    return token.tokenType === EOF ? this.lexed.tokens.length : (token as Token).index;
  }

  protected giveUp(message: string): never {
    this.reporter.error(this.lastSpan(), message);
    throw new GaveUp();
  }
}
