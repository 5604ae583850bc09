import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Store } from '../../core/heap/store';
import { JavaRandom } from '../../core/machine/random';

/** java.util.Random as its documentation defines it. */
function model(seed: number) {
  let state = BigInt.asUintN(48, BigInt(seed) ^ 0x5deece66dn);
  const draw = () => (state = BigInt.asUintN(48, state * 0x5deece66dn + 11n)) >> 17n;
  return (bound: bigint) => {
    if ((bound & (bound - 1n)) === 0n) return Number((bound * draw()) >> 31n);
    for (;;) {
      const bits = draw();
      if (bits - (bits % bound) + bound - 1n < 2n ** 31n) return Number(bits % bound);
    }
  };
}

it('draws what java.util.Random draws', () => {
  const bound = fc.oneof(
    fc.integer({ min: 1, max: 2 ** 31 - 1 }),
    fc.nat(30).map((power) => 2 ** power),
  );
  const property = fc.property(fc.integer(), fc.array(bound, { minLength: 20 }), (seed, bounds) => {
    const [random, expected] = [new JavaRandom(new Store()), model(seed)];
    random.setSeed(seed);
    expect(bounds.map((n) => random.below(n))).toEqual(bounds.map((n) => expected(BigInt(n))));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
