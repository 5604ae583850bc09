import type { CollectorDefinition } from '../../collectors/collector';
import { MB } from '../../heap/address';
import { attributeName } from '../../options/option';
import { includes, type Level } from '../levels';
import { Dice } from './dice';

/** The most that a generated program keeps alive. The tightest heap is the least that is promised to hold that. */
export const MAX_LIVE_BYTES = 300 * 1024;

/** The heap in which the collector says that it can keep so many bytes of objects. */
export function promisedHeap(definition: CollectorDefinition, liveBytes: number): number {
  return Math.max(Math.ceil(definition.heapFor(liveBytes)), definition.minimumHeap ?? 0);
}

/**
 * Launch attributes that put a generated program under pressure, chosen by the seed. Of the collector's own options,
 * booleans and choices vary, and others only through `worthTrying`.
 */
export function pressureFor(
  seed: number,
  definition: CollectorDefinition,
  level: Level,
  worthTrying: Readonly<Record<string, readonly unknown[]>> = {},
): Record<string, unknown> {
  const dice = new Dice(seed ^ 0x5eed);
  const atomic = dice.chance(35) && includes(level, 'threads');
  const settings: Record<string, unknown> = {
    seed,
    heap: Math.max(promisedHeap(definition, MAX_LIVE_BYTES), dice.pick([0, 2, 3, 16]) * MB),
    grain: atomic ? 'atomic' : 'packet',
    quantum: dice.pick(atomic ? [1, 1, 2, 7, 30] : [1, 3, 20, 1000]),
    poison: dice.chance(30) && includes(level, 'runtime'),
    gcEvery: dice.pick(atomic ? [0, 0, 150] : [0, 0, 23, 150]),
  };
  for (const option of definition.options) {
    const usual = option.type === 'boolean' ? [option.default, option.default, !option.default] : option.choices;
    settings[attributeName(option)] = dice.pick(worthTrying[option.name] ?? usual ?? [option.default]);
  }
  return settings;
}
