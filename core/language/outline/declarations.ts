// Finds what a script declares from its tokens alone. The parser drops a broken statement whole, with every block
// in it, and that is just where the cursor is while someone types.
import { TYPES } from '../checker/symbols';
import { Identifier, T, type Token } from '../syntax/tokens';

/** Places are offsets into the text, and ends are exclusive. */
export interface Declared {
  readonly kind: 'type' | 'member' | 'function' | 'parameter' | 'local' | 'global';
  readonly name: Token;
  /** Its type, a function's result, or the keyword `type`. */
  readonly type: Token;
  readonly start: number;
  end: number;
  /** For a variable of a function, where its block ends; for a function or a type, its body. Infinity if never. */
  scopeEnd: number;
  /** The `{` of a function or a type. */
  opening?: Token;
  readonly owner?: Declared;
  readonly children: Declared[];
}

export function endOf({ startOffset, image }: Token): number {
  return startOffset + image.length;
}

export function isName(token: Token | undefined): boolean {
  return token?.tokenType === Identifier;
}

export function shareLine(first: Token | undefined, second: Token | undefined): boolean {
  return first !== undefined && first.span.endLine === second?.span.line;
}

export class DeclarationReader {
  /** Types, functions and globals, in text order. */
  readonly definitions: Declared[] = [];
  /** By the token of its name. */
  readonly declared = new Map<Token, Declared>();
  /** For each name, the parameter or local that is in sight there under that name. */
  readonly localAt = new Map<Token, Declared>();
  /** The keyword of each option line, with the words of its name. */
  readonly options = new Map<Token, Token[]>();

  private readonly typeNames = new Set(Object.keys(TYPES));
  private readonly inSight = new Map<string, Declared>();
  /** The variables of each open block. A function's parameters share the first with its body. */
  private blocks: Declared[][] = [];
  private owner: Declared | undefined;
  /** The variable or member whose `;` is still to come. */
  private unfinished: Declared | undefined;

  constructor(private readonly tokens: readonly Token[]) {
    for (const { tokenType, index } of tokens) {
      if (tokenType === T.type && isName(tokens[index + 1])) this.typeNames.add(tokens[index + 1].image);
    }
    for (let index = 0; index < tokens.length;) index += this.read(tokens[index]);
  }

  /** Returns how many tokens it took. */
  private read(token: Token): number {
    const { tokens, owner } = this;
    const { tokenType, index } = token;
    const mayDefine = owner?.opening === undefined || token.span.column === 1;
    const modifiers = token.image === 'destructible' && tokens[index + 1]?.tokenType === T.type ? 1 : 0;
    if (tokenType === T.option && owner === undefined) return this.readOption(token);
    if (mayDefine && tokens[index + modifiers].tokenType === T.type && isName(tokens[index + modifiers + 1])) {
      this.define('type', tokens[index + modifiers], token);
      return modifiers + 2;
    }
    if (this.startsDeclaration(token)) {
      const isFunction = tokens[index + 2]?.tokenType === T['('];
      if (isFunction && mayDefine) this.define('function', token, token);
      else if (!isFunction) this.declareVariable(token);
      if (this.declared.has(tokens[index + 1])) return 2;
    }

    if (owner) owner.end = endOf(token);
    const local = isName(token) && this.inSight.get(token.image);
    if (local) this.localAt.set(token, local);
    else if (tokenType === T['{'] && owner) this.openBlock(owner, token);
    else if (tokenType === T['}'] && owner) this.closeBlock(token.startOffset);
    else if (tokenType === T[';']) {
      if (this.unfinished) this.unfinished.end = endOf(token);
      this.unfinished = undefined;
      // An intrinsic declaration has no body.
      if (owner && !owner.opening) this.closeBlock(token.startOffset);
    }
    return 1;
  }

  private readOption(keyword: Token): number {
    const words: Token[] = [];
    for (let word = this.tokens[keyword.index + 1]; word; word = this.tokens[word.index + 1]) {
      const isDue = words.length % 2 === 0 ? /^\w/.test(word.image) : word.tokenType === T['-'];
      if (!isDue || !shareLine(keyword, word)) break;
      words.push(word);
    }
    this.options.set(keyword, words);
    return 1 + words.length;
  }

  /** Two names in a row. Across a line break, the first is more likely all that has been typed of its line. */
  private startsDeclaration(type: Token): boolean {
    const [before, name, after] = [-1, 1, 2].map((offset) => this.tokens[type.index + offset] as Token | undefined);
    if (!isName(type) || !isName(name) || (before?.tokenType === T['.'] && shareLine(before, type))) return false;
    return shareLine(type, name) || (this.typeNames.has(type.image) && !(isName(after) && shareLine(name, after)));
  }

  private define(kind: 'type' | 'function', type: Token, first: Token): void {
    while (this.owner) this.closeBlock(first.startOffset - 1);
    this.owner = this.add(kind, type, first);
    this.blocks = [[]];
    this.unfinished = undefined;
  }

  private declareVariable(type: Token): void {
    const { owner } = this;
    const inFunction = owner?.opening ? 'local' : 'parameter';
    const variable = this.add(owner ? (owner.kind === 'type' ? 'member' : inFunction) : 'global', type, type);
    this.unfinished = variable.kind === 'parameter' ? undefined : variable;
    if (owner?.kind !== 'function') return;
    this.blocks.at(-1)!.push(variable);
    this.inSight.set(variable.name.image, variable);
  }

  private add(kind: Declared['kind'], type: Token, { startOffset: start }: Token): Declared {
    const { owner } = this;
    const name = this.tokens[type.index + 1];
    const declared: Declared = { kind, name, type, start, end: endOf(name), scopeEnd: Infinity, owner, children: [] };
    (owner?.children ?? this.definitions).push(declared);
    if (owner) owner.end = declared.end;
    this.declared.set(name, declared);
    return declared;
  }

  private openBlock(owner: Declared, brace: Token): void {
    if (owner.opening) this.blocks.push([]);
    else owner.opening = brace;
  }

  private closeBlock(at: number): void {
    this.unfinished = undefined;
    for (const variable of this.blocks.pop()!) {
      variable.scopeEnd = at;
      this.inSight.delete(variable.name.image);
    }
    if (this.blocks.length > 0) return;
    this.owner!.scopeEnd = at;
    this.owner = undefined;
  }
}
