import { COLLECTORS } from '../../core/collectors/registry';
import { attributeName } from '../../core/options/option';
import { Dice } from './dice';

/** Values worth trying for options that collectors declare. Booleans and choices need no entry. */
const INTERESTING = {
  'gc-threads': [1, 1, 2, 4],
  'gc-byte': ['low', 'high', 'middle', 'side', 'side', -1, 5, 8, 10, 15],
  'first-version': [2, 2, 0xfffffffb, 0xfffffffe, 0xffffffff],
  'region-size': [0, 1024, 4096, 32768],
  'sweep-delay': [0, 20, 500, 100_000],
};

/** The most that a generated program keeps alive. The tightest heap is the least that is promised to hold that. */
const MAX_LIVE_BYTES = 300 * 1024;

/** Launch attributes that put a generated program under pressure, chosen by the seed. */
export function randomSettings(seed: number, collector: string) {
  const dice = new Dice(seed ^ 0x5eed);
  const definition = COLLECTORS.find(({ name }) => name === collector)!;
  const atomic = dice.chance(35);
  const settings: Record<string, unknown> = {
    collector,
    seed,
    heap: dice.pick([Math.ceil(definition.heapFor(MAX_LIVE_BYTES)), '2M', '3M', '16M']),
    grain: atomic ? 'atomic' : 'packet',
    quantum: dice.pick(atomic ? [1, 1, 2, 7, 30] : [1, 3, 20, 1000]),
    poison: dice.chance(30),
    gcEvery: dice.pick(atomic ? [0, 0, 150] : [0, 0, 23, 150]),
  };
  for (const option of definition.options) {
    const usual = option.type === 'boolean' ? [option.default, option.default, !option.default] : option.choices;
    settings[attributeName(option)] = dice.pick(INTERESTING[option.name] ?? usual ?? [option.default]);
  }
  return settings;
}

/** The seeds of a property test: a few by default, and as many as TRICOLOR_SEEDS asks for, such as `1000-3000`. */
export function seeds(count: number): number[] {
  const [first, end] = process.env.TRICOLOR_SEEDS?.split('-').map(Number) ?? [0, count];
  return Array.from({ length: end - first }, (_, index) => first + index);
}
