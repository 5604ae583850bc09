import { type BuiltinId, isWeakBuiltin } from '../language/builtins';
import { Op, type Program } from '../language/bytecode';
import { choiceOption } from '../options/option';

/** How much of the language a collector is asked to support. Each level includes those before it. */
export const LEVELS = ['basic', 'runtime', 'weak', 'threads'] as const;
export type Level = (typeof LEVELS)[number];

export const LEVEL = choiceOption('level', LEVELS, '');

const RUNTIME: readonly BuiltinId[] = [
  ...(['hash', 'interiorOf', 'ambiguous', 'pin', 'unpin', 'cas', 'arrayCopy', 'rawLoad', 'rawStore'] as const),
  ...(['destructorCount', 'liveCount', 'heapDump', 'isLiveAddress', 'sweep', 'sweepTracked', 'sweepAll'] as const),
];

export function includes(level: Level, needed: Level): boolean {
  return LEVELS.indexOf(level) >= LEVELS.indexOf(needed);
}

/** The lowest level that has all that the program uses. */
export function levelOf({ code, types }: Program): Level {
  const calls = code.flatMap(({ builtin }) => builtin ?? []);
  if (code.some(({ op }) => op === Op.Spawn)) return 'threads';
  if (calls.some(isWeakBuiltin)) return 'weak';
  return calls.some((call) => RUNTIME.includes(call)) || types.some(({ destructible }) => destructible)
    ? 'runtime'
    : 'basic';
}
