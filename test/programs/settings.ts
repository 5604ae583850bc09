import { pressureFor } from '../../core/check/programs/settings';
import { COLLECTORS } from '../../core/collectors/registry';

/** Values worth trying for options that collectors declare. Booleans and choices need no entry. */
const INTERESTING = {
  'gc-threads': [1, 1, 2, 4],
  'gc-byte': ['low', 'high', 'middle', 'side', 'side', -1, 5, 8, 10, 15],
  'first-version': [2, 2, 0xfffffffb, 0xfffffffe, 0xffffffff],
  'region-size': [0, 1024, 4096, 32768],
  'sweep-delay': [0, 20, 500, 100_000],
};

/** Launch attributes that put a generated program under pressure, chosen by the seed. */
export function randomSettings(seed: number, collector: string) {
  const definition = COLLECTORS.find(({ name }) => name === collector)!;
  return { collector, ...pressureFor(seed, definition, 'threads', INTERESTING) };
}

/** The seeds of a property test: a few by default, and as many as TRICOLOR_SEEDS asks for, such as `1000-3000`. */
export function seeds(count: number): number[] {
  const [first, end] = process.env.TRICOLOR_SEEDS?.split('-').map(Number) ?? [0, count];
  return Array.from({ length: end - first }, (_, index) => first + index);
}

/** A collector's share of the seeds, so that few runs cover many programs. With TRICOLOR_SEEDS, all of them. */
export function seedsOf(collector: string, share: number, count: number): number[] {
  if (process.env.TRICOLOR_SEEDS) return seeds(count);
  const first = share * COLLECTORS.findIndex(({ name }) => name === collector);
  return seeds(share).map((index) => (first + index) % count);
}
