import { tokenMatcher } from 'chevrotain';
import type { Span } from '../diagnostic';
import { endOf } from '../source-text';
import { Foreign, Identifier, Text, type Token, Word } from './tokens';

interface Complaint {
  readonly span: Span;
  readonly message: string;
}

const NO_LOOP_EXIT = "Let the loop's condition end it, or use 'return'.";
const FOREIGN_STATEMENTS = new Map([
  ['for', "There is no 'for' loop. Use 'while (condition) { ... }'."],
  ['do', "There is no 'do' loop. Use 'while (condition) { ... }'."],
  ['switch', "There is no 'switch'. Use 'if' and 'elif'."],
  ['break', `There is no 'break'. ${NO_LOOP_EXIT}`],
  ['continue', `There is no 'continue'. ${NO_LOOP_EXIT}`],
  ['struct', "A type is defined as 'type Name { ... }'."],
  ['class', "A type is defined as 'type Name { ... }'."],
]);

/**
 * Explains why tokens[at] does not fit, where `wanted` would have; `at` may be the end of the text.
 * `start` is where the statement or definition began.
 */
export function explain(tokens: readonly Token[], start: number, at: number, wanted: string): Complaint {
  const found = tokens.at(at);
  const previous = tokens[Math.max(0, at - 1)];
  const first = tokens[Math.min(start, tokens.length - 1)];

  const foreign = FOREIGN_STATEMENTS.get(first.image);
  if (foreign) return { span: first.span, message: foreign };
  if (!found) return { span: endOf(previous.span), message: `Expected ${wanted}, but the file ends here.` };
  if (wanted === "';'" && found.span.line > previous.span.endLine) {
    return { span: endOf(previous.span), message: "Expected ';' at the end of this line." };
  }
  const next = tokens.at(at + 1);
  const isNameOfDeclaration = at === start + 1 && first.tokenType === Identifier && /^[=;]$/.test(next?.image ?? '');
  if (
    found.tokenType !== Identifier &&
    tokenMatcher(found, Word) &&
    (wanted === Identifier.LABEL || isNameOfDeclaration)
  ) {
    return { span: found.span, message: `'${found.image}' is a keyword and cannot be a name.` };
  }
  if (at === start + 2 && found.image === '(' && wanted === "';'" && first.tokenType === Identifier) {
    return { span: previous.span, message: "A function cannot be defined inside braces. Is a '}' missing above?" };
  }
  if (previous.image === 'new' && found.tokenType === Identifier) {
    return { span: previous.span, message: `There is no 'new'. Write 'alloc(${found.image})'.` };
  }
  const message =
    (found.tokenType === Foreign ? foreignSymbol(found.image) : undefined) ??
    (at === start ? badStart(found.image, previous.image) : slip(found, previous, next, wanted)) ??
    `Expected ${wanted}, but found ${found.tokenType === Text ? 'a string' : `'${found.image}'`}.`;
  return { span: found.span, message };
}

function foreignSymbol(image: string): string {
  if (image === '++') return "There is no '++'. Write 'i = i + 1'.";
  if (image.endsWith('=')) return `There is no '${image}'. Write 'x = x ${image[0]} y'.`;
  if (image === '&' || image === '|') return `There are no bit operators. For logic, write '${image}${image}'.`;
  if (['<<', '>>', '^', '~'].includes(image)) return 'There are no shifts or bit operators.';
  if ("'‘’“”".includes(image)) return 'A string is written between plain double quotes, as in "text".';
  if (image === '#') return "A comment starts with '//'.";
  if (image === '?') return "There is no '? :'. Use 'if' and 'else'.";
  const code = image.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
  return `The character ${/[!-~]/.test(image) ? `'${image}'` : `U+${code}`} has no meaning outside strings and comments.`;
}

function badStart(image: string, previous: string): string | undefined {
  switch (image) {
    case ';':
      return previous === '}' ? "No ';' is needed after '}'." : "There is no statement before this ';'.";
    case '{':
      return "A block must belong to a function, an 'if' or a 'while'.";
    case '}':
      return "This '}' closes nothing.";
    case 'else':
    case 'elif':
      return `'${image}' must directly follow the '}' of an 'if' or 'elif'.`;
    case 'alloc':
      return "The result of 'alloc' must be used, as in 'object o = alloc(0, 0);'.";
    case 'type':
      return 'A type must be defined outside all functions.';
    case 'option':
      return 'Option lines must come first in the file.';
    default:
      return undefined;
  }
}

function slip(found: Token, previous: Token, next: Token | undefined, wanted: string): string | undefined {
  const { image } = found;
  if (previous.image === 'else' && image === 'if') return "Write 'elif' instead of 'else if'.";
  if (wanted === "'{'" && [')', 'else'].includes(previous.image)) return "Expected '{': a body always needs braces.";
  if (image === '.') return "Only a variable can stand before '.'. Put this value in a variable first.";
  if (image === '[') return "Slots are written 'o.int[i]' or 'o.object[i]'.";
  if (image === '=' && wanted === "')'") return "To compare, write '=='. An assignment is a statement of its own.";
  if (image === '-' && next?.image === '-') return "There is no '--'. Write 'i = i - 1'.";
  if (wanted === Identifier.LABEL && image === '(') return "A function needs a return type, as in 'void main()'.";
  return undefined;
}
