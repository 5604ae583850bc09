import type { TokenType } from 'chevrotain';
import type { Span } from '../diagnostic';
import { MAX_INT } from '../limits';
import type { Reporter } from '../reporter';
import { FIXED_TOKENS, Foreign, Identifier, Integer, Text, type Token } from './tokens';

// The last alternative takes any character, so every text is a sequence of lexemes and blanks.
const LEXEME =
  /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|"[^"]*"?|\d\w*(?:\.\d+)?|[\w\u00c0-\u024f]+|[-+*/%=!<>]=|&&|\|\||\+\+|<<|>>|[^]/uy;
const [NEWLINE, SPACE, TAB, FORM_FEED] = [...'\n \t\f'].map((character) => character.charCodeAt(0));
/** Code that is copied from a web page or a slide is often indented with these. */
const NO_BREAK_SPACE = 0xa0;

export interface Lexed {
  readonly tokens: Token[];
  /** An unclosed string or comment took the rest of the text, which explains whatever else is missing there. */
  readonly isCutShort: boolean;
  /** The offset of that string. */
  readonly unclosedQuote?: number;
}

/** Splits normalized text into tokens. */
export function tokenize(text: string, reporter: Reporter): Lexed {
  const tokens: Token[] = [];
  let line = 1;
  let lineStart = 0;

  for (let offset = 0; offset < text.length;) {
    const startOffset = offset;
    const startLine = line;
    const column = offset - lineStart + 1;
    const first = text.charCodeAt(offset);
    const isBlank =
      first === SPACE || first === NEWLINE || first === TAB || first === FORM_FEED || first === NO_BREAK_SPACE;
    for (const end = isBlank ? offset + 1 : endOfLexeme(text, offset); offset < end; offset++) {
      if (text.charCodeAt(offset) !== NEWLINE) continue;
      line++;
      lineStart = offset + 1;
    }
    if (isBlank) continue;
    const image = text.slice(startOffset, offset);
    if (image[0] === '/' && image[1] === '/') continue;
    const span = { line: startLine, column, endLine: line, endColumn: offset - lineStart + 1 };

    if (image[0] === '/' && image[1] === '*') {
      if (image.length >= 4 && image.endsWith('*/')) continue;
      reporter.error(span, "This comment is never closed: it needs a '*/'.");
      return { tokens, isCutShort: true };
    }
    if (image[0] === '"' && (image.length === 1 || !image.endsWith('"'))) {
      // A forgotten quote pairs every later one wrongly, so the first string to cross a line is the likely culprit.
      const culprit = tokens.findIndex((token) => token.span.endLine > token.span.line);
      reporter.error(tokens[culprit]?.span ?? span, 'This string is never closed: it needs a second double quote.');
      const unclosedQuote = tokens[culprit]?.startOffset ?? startOffset;
      return { tokens: culprit < 0 ? tokens : tokens.slice(0, culprit), isCutShort: true, unclosedQuote };
    }
    const tokenType = classify(image, span, reporter);
    tokens.push({ image, startOffset, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx!, index: tokens.length, span });
  }
  return { tokens, isCutShort: false };
}

/** `test` makes no match object, which would cost as much as the token. */
function endOfLexeme(text: string, start: number): number {
  LEXEME.lastIndex = start;
  LEXEME.test(text);
  return LEXEME.lastIndex;
}

function classify(image: string, span: Span, reporter: Reporter): TokenType {
  const fixed = FIXED_TOKENS.get(image);
  if (fixed) return fixed;
  if (image[0] === '"') return Text;
  if (/^[A-Za-z_]\w*$/.test(image)) return Identifier;
  if (/^\d/.test(image)) {
    if (/\D/.test(image)) reporter.error(span, 'A number is made of decimal digits only, such as 42.');
    else if (Number(image) > MAX_INT) reporter.error(span, `This number is too large: the largest int is ${MAX_INT}.`);
    return Integer;
  }
  if (/^[\w\u00c0-\u024f]/.test(image)) {
    reporter.error(span, "A name may hold only unaccented letters, digits and '_'.");
    return Identifier;
  }
  return Foreign;
}
