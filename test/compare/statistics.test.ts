import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { minimumUtilisation, percentiles, toList, utilisationCurve } from '../../core/compare/pause-statistics';
import { bisect } from '../../core/compare/smallest-heap';
import { MAX_LISTED_PAUSES } from '../../protocol/compare/comparison';

/** From gaps and lengths. A gap may be 0, as when one collection follows another. */
function layOut(pairs, tail = 0) {
  let now = 0;
  const pauses = pairs.map(([gap, length]) => ({ start: (now += gap + length) - length, length }));
  return { pauses, elapsed: now + tail };
}

describe('minimum mutator utilisation', () => {
  it('is what trying every position of every window gives', () => {
    const pair = fc.tuple(fc.nat(9), fc.integer({ min: 1, max: 9 }));
    const check = (pairs, tail) => {
      const { pauses, elapsed } = layOut(pairs, tail);
      const isFree = Array.from(
        { length: elapsed },
        (_, t) => !pauses.some((p) => t >= p.start && t < p.start + p.length),
      );
      const windows = isFree.map((_, index) => index + 1);
      const worst = (window) =>
        Math.min(...isFree.slice(window - 1).map((_, t) => isFree.slice(t, t + window).filter(Boolean).length)) /
        window;
      expect(windows.map((window) => minimumUtilisation(pauses, elapsed, window))).toEqual(windows.map(worst));
    };
    fc.assert(fc.property(fc.array(pair, { maxLength: 7 }), fc.nat(9), check), { seed: 1, numRuns: 200 });
  });

  it('is 0 at the longest pause, and ends at the share of the whole run', () => {
    const { pauses, elapsed } = layOut(
      [
        [300, 77],
        [500, 23],
      ],
      1100,
    );
    const curve = new Map(utilisationCurve(pauses, elapsed));
    expect([77, 100, 1000, 2000].map((window) => curve.get(window))).toEqual([0, 0.23, 0.9, 0.95]);
    expect([...curve.keys()].at(-1)).toBe(2000);
  });
});

it('takes percentiles by nearest rank', () => {
  const of = percentiles([50, 15, 40, 20, 35].map((length) => ({ start: 0, length })));
  expect([0, 20, 21, 50, 95, 100].map(of)).toEqual([15, 15, 20, 35, 50, 50]);
  expect(percentiles([])(50)).toBeNull();
});

it('lists a bounded number of pauses, in order, and never drops the longest', () => {
  const { pauses, elapsed } = layOut(
    Array.from({ length: 5000 }, (_, index) => [10, index === 3210 ? 9 : 1 + (index % 5)]),
  );
  const listed = toList(pauses, elapsed);
  expect(listed.length).toBe(MAX_LISTED_PAUSES);
  expect(listed).toContain(pauses[3210]);
  expect(listed).toEqual(listed.toSorted((a, b) => a.start - b.start));
});

it('bisects to within 2% or a kilobyte of any threshold, in few tries', () => {
  const check = (threshold) => {
    let tries = 0;
    const found = bisect(511, 2 ** 26, (bytes) => ++tries > 0 && bytes >= threshold);
    expect(found).toBeGreaterThanOrEqual(threshold);
    expect(found).toBeLessThanOrEqual(Math.max(1.02 * threshold, threshold + 1024));
    expect(tries).toBeLessThanOrEqual(11);
  };
  const sizes = fc.double({ min: 9, max: 26, noNaN: true }).map((power) => Math.round(2 ** power));
  fc.assert(fc.property(sizes, check), { seed: 1 });
});
