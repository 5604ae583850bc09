// What hovers and completions say. The words on the language come from the tables of its manual, as it was built.
import { COLLECTORS } from '../../core/collectors/registry';
import { formatBytes } from '../../core/heap/address';
import { BUILTINS } from '../../core/language/builtins';
import type { Declared } from '../../core/language/outline/declarations';
import type { Option } from '../../core/options/option';
import { COLLECTOR } from '../../core/options/table';
import manual from '../../docs/language.md' with { type: 'text' };

export interface Description {
  /** In the script's language. */
  readonly code: string;
  /** Markdown, with nothing of the user's in it. */
  readonly text?: string;
}

/** The rows of the manual's tables that have this first heading: the code in the first cell, and the other cells. */
function rowsUnder(heading: string): { forms: string[]; cells: string[] }[] {
  const tables = manual.split(/\r?\n\r?\n/).filter((paragraph) => paragraph.startsWith(`| ${heading} |`));
  return tables
    .flatMap((table) => table.trim().split('\n').slice(2))
    .map((row) => row.split('|').map((cell) => cell.trim()))
    .map(([, first, ...cells]) => ({ forms: [...first.matchAll(/`(.+?)`/g)].map(([, form]) => form), cells }));
}

const FUNCTION_ROWS = rowsUnder('Function');

function describeBuiltin(name: string): Description {
  const overloads = Object.values(BUILTINS).filter((builtin) => builtin.name === name);
  const isOwn = (form: string): boolean => /(\w+)\(/.exec(form)?.[1] === name;
  const rows = FUNCTION_ROWS.filter(({ forms }) => forms.some(isOwn));
  // The manual names the parameters.
  const named = overloads.length === 1 ? /\((.*)\)/.exec(rows[0]?.forms.find(isOwn) ?? '')?.[1] : undefined;
  return {
    code: overloads.map(({ result, parameters }) => `${result} ${name}(${named ?? parameters.join(', ')})`).join('\n'),
    text: rows.map(({ cells }) => cells[0]).join(' '),
  };
}

export const BUILTIN_FUNCTIONS: ReadonlyMap<string, Description> = new Map(
  Object.values(BUILTINS)
    .filter(({ origin }) => origin !== 'intrinsic')
    .map(({ name }) => [name, describeBuiltin(name)]),
);

export const BUILTIN_TYPES: ReadonlyMap<string, Description> = new Map(
  rowsUnder('Type').flatMap(({ forms, cells: [holds, start] }) =>
    forms.map((name) => [name, { code: name, text: `Holds ${holds}. Starts as ${start}.` }] as const),
  ),
);

export const KEYWORDS: ReadonlyMap<string, Description> = new Map(
  [...rowsUnder('Statement'), ...rowsUnder('Expression')].flatMap(({ forms, cells: [text] }) => {
    const keyword = /^\w+/.exec(forms.at(-1)!)![0];
    return [[keyword, { code: forms.filter((form) => form.startsWith(keyword)).join('\n'), text }] as const];
  }),
);

export function signatureOf({ kind, type, name, children, start }: Declared): string {
  const head = `${type.image} ${name.image}`;
  if (kind === 'type') return start < type.startOffset ? `destructible ${head}` : head;
  if (kind !== 'function') return head;
  const parameters = children.filter((child) => child.kind === 'parameter');
  return `${head}(${parameters.map(signatureOf).join(', ')})`;
}

export function defaultOf(option: Option): string {
  const value = option.default;
  return option.type === 'size' && value !== 0 ? formatBytes(Number(value)).replace(/ (\w?)B$/, '$1') : `${value}`;
}

export function describeOption(option: Option): Description {
  const choices = option.choices ? ` One of ${option.choices.map((choice) => `\`${choice}\``).join(', ')}.` : '';
  return {
    code: `option ${option.name} "${defaultOf(option)}"; // the default`,
    text: `${option.description}${choices}`,
  };
}

export function describeValue(option: Option, value: string): string | undefined {
  return option === COLLECTOR ? COLLECTORS.find(({ name }) => name === value)?.description : undefined;
}
