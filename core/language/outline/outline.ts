import { MAX_SCRIPT_CHARACTERS } from '../limits';
import { Reporter } from '../reporter';
import { tokenize } from '../syntax/lexer';
import { T, type Token } from '../syntax/tokens';
import { type Declared, DeclarationReader, endOf, isName, shareLine } from './declarations';

/** Each costs another pass over the text. */
const MAX_UNCLOSED_STRINGS = 4;

/** One occurrence of a name. */
export interface Mention {
  readonly token: Token;
  /** What the place calls for. */
  readonly role: 'declaration' | 'type' | 'function' | 'member' | 'variable';
  /** Undefined for what is built in or unknown. */
  readonly target: Declared | undefined;
}

/**
 * What each name in a script stands for, however broken the script is. For one that compiles, a test holds it to
 * the checker's answers. The text must be normalized.
 */
export class Outline {
  readonly tokens: readonly Token[];
  readonly definitions: readonly Declared[];
  readonly options: ReadonlyMap<Token, readonly Token[]>;
  readonly types = new Map<string, Declared>();
  readonly functions = new Map<string, Declared>();
  readonly globals = new Map<string, Declared>();
  /** In text order. */
  readonly mentions = new Map<Token, Mention>();
  private readonly reader: DeclarationReader;
  private readonly members = new Map<string, Declared>();

  constructor(readonly text: string) {
    this.tokens = text.length > MAX_SCRIPT_CHARACTERS ? [] : tokenizePastUnclosedStrings(text);
    this.reader = new DeclarationReader(this.tokens);
    this.definitions = this.reader.definitions;
    this.options = this.reader.options;
    for (const definition of this.definitions) {
      const { kind, name, children } = definition;
      // Of two with one name, the first counts.
      if (this.namespaceOf(kind).has(name.image)) continue;
      this.namespaceOf(kind).set(name.image, definition);
      if (kind === 'type')
        for (const member of children) this.members.set(`${name.image}.${member.name.image}`, member);
    }
    const optionWords = new Set([...this.options.values()].flat());
    for (const token of this.tokens) {
      if (isName(token) && !optionWords.has(token)) this.mentions.set(token, { token, ...this.resolve(token) });
    }
  }

  /** For a type, a function or a global. */
  namespaceOf(kind: Declared['kind']): Map<string, Declared> {
    return kind === 'type' ? this.types : kind === 'function' ? this.functions : this.globals;
  }

  /** The last token that starts before the offset. */
  tokenBefore(offset: number): Token | undefined {
    return this.tokens.findLast(({ startOffset }) => startOffset < offset);
  }

  /** The token at the offset. A word that ends there wins over punctuation that starts there. */
  tokenAt(offset: number): Token | undefined {
    const touching = [this.tokenBefore(offset + 1), this.tokenBefore(offset)];
    return touching.find((token) => token && offset <= endOf(token) && /^[\w"]/.test(token.image));
  }

  mentionAt(offset: number): Mention | undefined {
    const token = this.tokenAt(offset);
    return token && this.mentions.get(token);
  }

  mentionsOf(declared: Declared): Mention[] {
    return [...this.mentions.values()].filter(({ target }) => target === declared);
  }

  /** The function or type whose parameters or body the offset is in. */
  ownerAt(offset: number): Declared | undefined {
    const last = this.definitions.findLast(({ name }) => endOf(name) < offset);
    return last?.kind !== 'global' && last && offset <= last.scopeEnd ? last : undefined;
  }

  /** Locals first. */
  variablesAt(offset: number): Declared[] {
    const owner = this.ownerAt(offset);
    const own = owner?.kind === 'function' ? owner.children : [];
    const locals = own.filter(({ name, scopeEnd }) => endOf(name) < offset && offset <= scopeEnd);
    const hidden = new Set(locals.map(({ name }) => name.image));
    return [...locals, ...[...this.globals.values()].filter(({ name }) => !hidden.has(name.image))];
  }

  /** The name of the type of the variable before a dot. */
  typeBefore(dot: Token): string | undefined {
    const holder = this.mentions.get(this.tokens[dot.index - 1]);
    return holder?.role === 'variable' ? holder.target?.type.image : undefined;
  }

  /** What takes the token after `before` as its first argument, unless that is a function of the script's own. */
  takerAfter(before: Token | undefined): string | undefined {
    if (before?.tokenType !== T['(']) return undefined;
    let { index } = before;
    while (this.tokens[index]?.tokenType === T['(']) index--;
    const taker = this.tokens[index]?.image;
    return this.functions.has(taker) ? undefined : taker;
  }

  private resolve(token: Token): Omit<Mention, 'token'> {
    const { declared, localAt } = this.reader;
    const { image, index } = token;
    const [before, after] = [this.tokens[index - 1], this.tokens[index + 1]] as (Token | undefined)[];
    if (declared.has(token)) return { role: 'declaration', target: declared.get(token) };
    if (after && declared.has(after)) return { role: 'type', target: this.types.get(image) };
    if (after?.tokenType === T.type && shareLine(token, after)) return { role: 'type', target: undefined };
    if (before?.tokenType === T['.']) {
      const target = this.members.get(`${this.typeBefore(before)}.${image}`);
      if (target || shareLine(before, token) || after?.tokenType === T['[']) return { role: 'member', target };
    }

    const isWholeArgument = after?.tokenType === T[')'] || after?.tokenType === T[','] || !shareLine(token, after);
    const taker = isWholeArgument ? this.takerAfter(before) : undefined;
    if (after?.tokenType === T['('] || takesFunction(taker))
      return { role: 'function', target: this.functions.get(image) };
    if (taker === 'expect') return { role: 'type', target: undefined };
    const local = localAt.get(token);
    const type = taker === 'alloc' ? this.types.get(image) : undefined;
    if (type && !(local && type.start > token.startOffset)) return { role: 'type', target: type };
    return { role: 'variable', target: local ?? this.globals.get(image) };
  }
}

/** Whether its first argument is a function's name. */
export function takesFunction(taker: string | undefined): boolean {
  return taker === 'spawn' || taker === 'addFinalizer';
}

/** A string that is still being typed takes the rest of its line, and not the rest of the script. */
function tokenizePastUnclosedStrings(original: string): Token[] {
  for (let text = original, repairs = 0; ; repairs++) {
    const { tokens, unclosedQuote } = tokenize(text, new Reporter());
    if (unclosedQuote === undefined || repairs === MAX_UNCLOSED_STRINGS) return tokens;
    text =
      text.slice(0, unclosedQuote) + text.slice(unclosedQuote).replace(/[^\n]*/, (rest) => ' '.repeat(rest.length));
  }
}
