import { FAULT_OPTION } from '../collectors/fault';
import { COLLECTORS } from '../collectors/registry';
import { WEAK_OPTIONS } from '../weak/options';
import { GC_EVERY, GC_THREADS, GRAIN, HEAP, HISTORY, IGNORE_SYSTEM_GC, POISON, QUANTUM, SEED, VERIFY } from './common';
import { attributeName, choiceOption, findOption, type Option, OptionError, type Settings } from './option';

export const COLLECTOR = choiceOption(
  'collector',
  COLLECTORS.map(({ name }) => name),
  'The garbage collector to run.',
);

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
  ...new Set([...MACHINE_OPTIONS, ...COLLECTORS.flatMap(({ options }) => options)]),
];

export function unknownOption(name: string, spell: (option: Option) => string): OptionError {
  return new OptionError(`unknown option "${name}"; the options are ${OPTIONS.map(spell).join(', ')}`);
}

/** Reads launch attributes, or the like, in any spelling. Throws an OptionError. */
export function readSettings(given: Readonly<Record<string, unknown>>): Settings {
  const settings = new Map<string, unknown>();
  for (const [name, value] of Object.entries(given)) {
    const option = findOption(OPTIONS, name);
    if (option === undefined) throw unknownOption(name, attributeName);
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    if (value !== undefined) settings.set(option.name, option.parse(text));
  }
  return settings;
}
