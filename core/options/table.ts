import { namesFile } from '../../protocol/own';
import type { CollectorDefinition } from '../collectors/collector';
import { FAULT_OPTION } from '../collectors/fault';
import { COLLECTORS } from '../collectors/registry';
import { WEAK_OPTIONS } from '../weak/options';
import {
  GC_EVERY,
  GC_THREADS,
  GRAIN,
  HANG_LIMIT,
  HEAP,
  HISTORY,
  IGNORE_SYSTEM_GC,
  POISON,
  QUANTUM,
  SEED,
  VERIFY,
} from './common';
import { attributeName, choiceOption, findOption, type Option, OptionError, type Settings } from './option';

const BUILT_IN = choiceOption(
  'collector',
  COLLECTORS.map(({ name }) => name),
  'The garbage collector to run: a built-in one, or the path of your own, such as ./mine.ts.',
);

export const COLLECTOR: Option<string> = {
  ...BUILT_IN,
  parse: (text) => (namesFile(text) ? text.trim() : BUILT_IN.parse(text)),
};

export { namesFile };

export const FAULT = choiceOption(
  FAULT_OPTION,
  ['none', ...new Set(COLLECTORS.flatMap(({ faults = [] }) => faults.map(({ name }) => name)))],
  'Bring back a bug that a real collector had, by switching off its safeguard.',
);

/** The options that apply whichever collector runs. */
export const MACHINE_OPTIONS: readonly Option[] = [
  COLLECTOR,
  HEAP,
  SEED,
  GC_THREADS,
  GC_EVERY,
  GRAIN,
  QUANTUM,
  VERIFY,
  FAULT,
  POISON,
  HISTORY,
  IGNORE_SYSTEM_GC,
  ...WEAK_OPTIONS,
];

/** Every option of a run. Flags, launch attributes and script lines are all read through this table. */
export const OPTIONS: readonly Option[] = [
  ...new Set([...MACHINE_OPTIONS, HANG_LIMIT, ...COLLECTORS.flatMap(({ options }) => options)]),
];

/** With a collector of the user's own, its options and faults take the place of any others by their names. */
export function optionsWith(own: CollectorDefinition | undefined): readonly Option[] {
  if (own === undefined) return OPTIONS;
  const faults = choiceOption(FAULT.name, ['none', ...(own.faults ?? []).map(({ name }) => name)], FAULT.description);
  const owned = [faults, ...own.options];
  return [...new Set([...OPTIONS.map((option) => findOption(owned, option.name) ?? option), ...owned])];
}

export function unknownOption(name: string, options: readonly Option[]): OptionError {
  return new OptionError(`unknown option "${name}"; the options are ${options.map(attributeName).join(', ')}`);
}

/** Reads launch attributes, or the like, in any spelling. Throws an OptionError. */
export function readSettings(given: Readonly<Record<string, unknown>>, own?: CollectorDefinition): Settings {
  const options = optionsWith(own);
  const settings = new Map<string, unknown>();
  for (const [name, value] of Object.entries(given)) {
    const option = findOption(options, name);
    if (option === undefined) throw unknownOption(name, options);
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    if (value !== undefined) settings.set(option.name, option.parse(text));
  }
  return settings;
}
