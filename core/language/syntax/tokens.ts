import { createToken, type IToken, type TokenType } from 'chevrotain';
import type { Span } from '../diagnostic';

function token(label: string, ...categories: TokenType[]): TokenType {
  return createToken({ name: label, label, categories });
}

/** Anything but `}` that cannot begin a statement. Naming these lets a block report one and carry on. */
export const Stray = token('a stray token');
export const Word = token('a word');
export const Literal = token('a value', Stray);
export const Infix = token('an operator', Stray);
export const PrefixSign = token('a prefix operator', Stray);

export const Identifier = token('a name', Word);
export const Integer = token('a number', Literal);
export const Text = token('a string in double quotes', Literal);
/** Characters that the language has no use for, such as `&` or `+=`. */
export const Foreign = token('a foreign symbol', Stray);

/** Keywords and punctuation, by their text. */
export const FIXED_TOKENS = new Map<string, TokenType>();

function fixed<const Image extends string>(images: Image[], ...categories: TokenType[]): Record<Image, TokenType> {
  const entries = images.map((image) => [image, token(`'${image}'`, ...categories)] as const);
  for (const [image, type] of entries) FIXED_TOKENS.set(image, type);
  return Object.fromEntries(entries) as Record<Image, TokenType>;
}

export const T = {
  ...fixed(['assert', 'expect', 'if', 'print', 'return', 'spawn', 'while'], Word),
  ...fixed(['alloc', 'class', 'elif', 'else', 'intrinsic', 'method', 'option', 'signature', 'type'], Word, Stray),
  ...fixed(['true', 'false', 'null'], Word, Literal),
  ...fixed(['(', ')', '{', '[', ']', ';', ',', '.', '='], Stray),
  ...fixed(['==', '!=', '<', '<=', '>', '>=', '&&', '||', '+', '*', '/', '%'], Infix),
  ...fixed(['-'], Infix, PrefixSign),
  ...fixed(['!'], PrefixSign),
  ...fixed(['}']),
};

export const VOCABULARY = [Stray, Word, Literal, Infix, PrefixSign, Identifier, Integer, Text, Foreign].concat(
  Object.values(T),
);

/** A token from the lexer. The end of the text, and a token that recovery made up, have no place. */
export interface Token extends IToken {
  readonly index: number;
  readonly span: Span;
}
