import { type CompletionItem, CompletionItemKind as Kind, type MarkupKind } from 'vscode-languageserver';
import { type Declared, endOf, isName } from '../../core/language/outline/declarations';
import { type Outline, takesFunction } from '../../core/language/outline/outline';
import { Text, type Token } from '../../core/language/syntax/tokens';
import { BUILTIN_FUNCTIONS, BUILTIN_TYPES, type Description, KEYWORDS, signatureOf } from './descriptions';
import { completeOption } from './option-completion';
import type { Script } from './script';

const STATEMENT_KEYWORDS = ['if', 'while', 'return', 'print', 'assert', 'spawn', 'expect'];
const VALUE_KEYWORDS = ['alloc', 'null', 'true', 'false'];

const KINDS: Readonly<Record<Declared['kind'], Kind>> = {
  type: Kind.Struct,
  member: Kind.Field,
  function: Kind.Function,
  parameter: Kind.Variable,
  local: Kind.Variable,
  global: Kind.Variable,
};

type Offer = readonly [label: string, kind: Kind, description?: Description];

/** The client filters by what has been typed of the word. */
export function complete(script: Script, offset: number, markup: MarkupKind): CompletionItem[] {
  return (
    completeOption(script, offset) ??
    offersAt(script.outline, offset).map(([label, kind, description], rank) => ({
      label,
      kind,
      detail: description?.code.replaceAll('\n', ' | '),
      documentation: description?.text ? { kind: markup, value: description.text } : undefined,
      sortText: `${rank}`.padStart(6, '0'),
    }))
  );
}

/** The nearest first. */
function offersAt(outline: Outline, offset: number): Offer[] {
  const { text, tokens } = outline;
  const last = outline.tokenBefore(offset);
  if (isInStringOrComment(text, last, offset)) return [];
  const word = last && offset <= endOf(last) && /^\w/.test(last.image) ? last : undefined;
  if (word && /^\d/.test(word.image)) return [];
  const before: Token | undefined = word ? tokens[word.index - 1] : last;
  const startsLine = !before || text.slice(endOf(before), word?.startOffset ?? offset).includes('\n');
  if (before?.image === '.' && !startsLine) return members(outline, outline.typeBefore(before));
  // What follows a type is a new name.
  if (!startsLine && (isName(before) || before.image === 'type')) {
    return before.image === 'destructible' ? keywords('type') : [];
  }

  const taker = outline.takerAfter(before);
  if (takesFunction(taker)) return own(outline.functions.values());
  if (taker === 'expect') return [['OutOfMemory', Kind.Constant]];
  const variables = own(outline.variablesAt(offset));
  const functions = [
    ...own(outline.functions.values()),
    ...builtIn(BUILTIN_FUNCTIONS, Kind.Function, outline.functions),
  ];
  const types = [...own(outline.types.values()), ...builtIn(BUILTIN_TYPES, Kind.Keyword, outline.types)];
  const owner = outline.ownerAt(offset);
  if (owner && (owner.kind === 'type' || !owner.opening || offset <= owner.opening.startOffset)) return types;

  // A line above may lack its semicolon.
  const startsStatement = !before || /^[;{}]$/.test(before.image) || (startsLine && /[\w)\]".]$/.test(before.image));
  if (!startsStatement) {
    const allocated = taker === 'alloc' ? own(outline.types.values()) : [];
    return [...allocated, ...variables, ...keywords(...VALUE_KEYWORDS), ...functions];
  }
  if (owner) {
    const branches = before?.image === '}' ? keywords('elif', 'else') : [];
    return [...variables, ...keywords(...STATEMENT_KEYWORDS), ...branches, ...types, ...functions];
  }
  const takesOptions = outline.definitions.every(({ name }) => endOf(name) >= offset);
  return [...(takesOptions ? keywords('option') : []), ...keywords('void', 'type', 'destructible'), ...types];
}

/** Between tokens there are only blanks, comments, and strings that are not closed. */
function isInStringOrComment(text: string, last: Token | undefined, offset: number): boolean {
  if (last && offset < endOf(last)) return last.tokenType === Text;
  const gap = text.slice(last ? endOf(last) : 0, offset);
  const unfinished = [...gap.matchAll(/\/\*[^]*?(?:\*\/|$)|(?:\/\/|")[^\n]*/g)].at(-1);
  return unfinished !== undefined && gap.endsWith(unfinished[0]) && !/^\/\*[^]*\*\/$/.test(unfinished[0]);
}

function members({ types }: Outline, type: string | undefined): Offer[] {
  if (type !== 'object') return own(types.get(type ?? '')?.children ?? []);
  return ['object', 'int'].map((slots) => [slots, Kind.Field, { code: `${slots}[index]` }]);
}

function own(declarations: Iterable<Declared>): Offer[] {
  return [...declarations].map((declared) => [
    declared.name.image,
    KINDS[declared.kind],
    { code: signatureOf(declared) },
  ]);
}

function builtIn(table: ReadonlyMap<string, Description>, kind: Kind, hiders: ReadonlyMap<string, Declared>): Offer[] {
  return [...table].filter(([name]) => !hiders.has(name)).map(([name, description]) => [name, kind, description]);
}

function keywords(...words: string[]): Offer[] {
  return words.map((word) => [word, Kind.Keyword, KEYWORDS.get(word)]);
}
