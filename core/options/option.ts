import { formatBytes, KB } from '../heap/address';

/** Something that a user typed is wrong; the message says what would be right. */
export class OptionError extends Error {}

/** One option of a run: the same as a flag, a launch attribute and a script's `option` line. */
export interface Option<Value = unknown> {
  /** As a flag, without the dashes: `gc-threads`. */
  readonly name: string;
  readonly description: string;
  readonly type: 'boolean' | 'integer' | 'size' | 'choice';
  readonly choices?: readonly string[];
  /** The least and the greatest that an integer or a size may be. */
  readonly range?: { readonly min: number; readonly max: number };
  readonly default: Value;
  parse(text: string): Value;
}

/** The values that were given, by option name. */
export type Settings = ReadonlyMap<string, unknown>;

export function valueOf<Value>(option: Option<Value>, settings: Settings): Value {
  return settings.has(option.name) ? (settings.get(option.name) as Value) : option.default;
}

/** The name as a launch attribute: `gcThreads`. */
export function attributeName({ name }: Option): string {
  return name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** Two spellings of a name are the same option if this makes them equal. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}

export function findOption(options: readonly Option[], name: string): Option | undefined {
  return options.find((option) => foldName(option.name) === foldName(name));
}

export function booleanOption(name: string, fallback: boolean, description: string): Option<boolean> {
  const choice = choiceOption(name, ['true', 'false'], description);
  return { name, description, type: 'boolean', default: fallback, parse: (text) => choice.parse(text) === 'true' };
}

/** The first choice is the default. */
export function choiceOption<const Choice extends string>(
  name: string,
  choices: readonly Choice[],
  description: string,
): Option<Choice> {
  const parse = (text: string): Choice => {
    const choice = choices.find((candidate) => candidate.toLowerCase() === text.trim().toLowerCase());
    if (choice === undefined) throw new OptionError(`${name} must be one of ${choices.join(', ')}, not "${text}"`);
    return choice;
  };
  return { name, description, type: 'choice', choices, default: choices[0], parse };
}

interface Range {
  readonly default: number;
  readonly min: number;
  readonly max: number;
}

export function integerOption(name: string, range: Range, description: string): Option<number> {
  const parse = (text: string): number => {
    const value = /^\s*(-?\d+|0x[\da-f]+)\s*$/i.test(text) ? Number(text) : NaN;
    if (value >= range.min && value <= range.max) return value;
    throw new OptionError(`${name} must be a whole number from ${range.min} to ${range.max}, not "${text}"`);
  };
  return { name, description, type: 'integer', range, default: range.default, parse };
}

export function sizeOption(name: string, range: Range, description: string): Option<number> {
  const parse = (text: string): number => {
    const bytes = parseSize(name, text);
    if (bytes >= range.min && bytes <= range.max) return bytes;
    throw new OptionError(`${name} must be from ${formatBytes(range.min)} to ${formatBytes(range.max)}, not "${text}"`);
  };
  return { name, description, type: 'size', range, default: range.default, parse };
}

export function parseSize(name: string, text: string): number {
  const match = /^\s*(\d+(?:\.\d+)?)\s*(?:([kmg])i?)?b?\s*$/i.exec(text);
  if (!match) throw new OptionError(`${name} must be a size such as 512K, 64M or 1G, not "${text}"`);
  return Math.ceil(Number(match[1]) * KB ** ' kmg'.indexOf((match[2] ?? ' ').toLowerCase()));
}
