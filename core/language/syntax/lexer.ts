import type { TokenType } from 'chevrotain';
import type { Span } from '../diagnostic';
import { MAX_INT } from '../limits';
import type { Reporter } from '../reporter';
import { FIXED_TOKENS, Foreign, Identifier, Integer, Text, type Token } from './tokens';

// The last alternative takes any character, so every text is a sequence of lexemes.
const LEXEME =
  /[ \t\n\f]+|\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|"[^"]*"?|\d\w*(?:\.\d+)?|[\w\u00c0-\u024f]+|[-+*/%=!<>]=|&&|\|\||\+\+|<<|>>|[^]/gu;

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

  for (const { 0: image, index: startOffset } of text.matchAll(LEXEME)) {
    const startLine = line;
    const column = startOffset - lineStart + 1;
    for (let at = image.indexOf('\n'); at >= 0; at = image.indexOf('\n', at + 1)) {
      line++;
      lineStart = startOffset + at + 1;
    }
    if (' \t\n\f'.includes(image[0]) || image.startsWith('//')) continue;
    const span = { line: startLine, column, endLine: line, endColumn: startOffset + image.length - lineStart + 1 };

    if (image.startsWith('/*')) {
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

function classify(image: string, span: Span, reporter: Reporter): TokenType {
  const fixed = FIXED_TOKENS.get(image);
  if (fixed) return fixed;
  if (image[0] === '"') return Text;
  if (/^\d/.test(image)) {
    if (/\D/.test(image)) reporter.error(span, 'A number is made of decimal digits only, such as 42.');
    else if (Number(image) > MAX_INT) reporter.error(span, `This number is too large: the largest int is ${MAX_INT}.`);
    return Integer;
  }
  if (/^[\w\u00c0-\u024f]/.test(image)) {
    if (/\W/.test(image)) reporter.error(span, "A name may hold only unaccented letters, digits and '_'.");
    return Identifier;
  }
  return Foreign;
}
