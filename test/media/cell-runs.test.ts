import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeRun, foldCells, markGaps, singleCells, stretchOf } from '../../media/panels/block-map/cell-runs';

/** `o` is an object, `.` a free cell and `!` one that has just been freed. */
const KINDS = {
  o: { state: 'marked', object: '#1 Node' },
  '.': { state: 'free' },
  '!': { state: 'free', was: 'dead' },
};
const cellsOf = (picture) => [...picture].map((kind) => ({ address: '0x4000', ...KINDS[kind] }));
const counts = (picture, bitmaps = []) => foldCells(cellsOf(picture), bitmaps).map(({ count }) => count);

test('long stretches of empty cells fold; objects and short gaps do not', () => {
  expect(counts('oo..o........')).toEqual([1, 1, 1, 1, 1, 8]);
  expect(counts('oooooooo')).toHaveLength(8);
});

test('a fold hides no change and no bit', () => {
  expect(counts('!!!!!!.......')).toEqual([6, 7]);
  expect(counts('.............', [{ bits: '0000001000000' }])).toEqual([6, 1, 6]);
});

test('every cell is in exactly one run', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('o', '.', '.......', '!') }), (picture) => {
      const covered = foldCells(cellsOf(picture), []).flatMap(({ first, count }) =>
        Array.from({ length: count }, (_, offset) => first + offset),
      );
      expect(covered).toEqual([...picture].map((_, index) => index));
    }),
  );
});

test('a tile has a text form', () => {
  const [object, freed] = cellsOf('o!');
  const marks = { name: 'marks', bits: '10', stale: true };
  expect(describeRun({ first: 0, count: 1 }, object, [marks], 'head')).toBe(
    '#1 Node (head) at 0x4000: marked; marks 1 (stale)',
  );
  expect(describeRun({ first: 1, count: 1004 }, freed, [], '')).toBe(
    '1,004 cells from 0x4000: free, was dead, unswept',
  );
});

test('a larger object gets a wider tile, within bounds', () => {
  expect([16, 32, 64, 2 ** 20].map((bytes) => stretchOf(bytes, 16))).toEqual([1, 1.5, 2, 4]);
});

test('undivided free space is described by its size', () => {
  const tail = { address: '0x4000', state: 'free', bytes: 30 * 1024 };
  const runsOf = (cells) => markGaps(singleCells(cells), cells);
  const [, gap] = runsOf([{ ...KINDS.o, bytes: 24 }, tail]);
  expect(describeRun(gap, tail, [], '')).toBe('30 KB at 0x4000: free');
  expect(runsOf([tail, tail]).map(({ isGap }) => isGap)).toEqual([false, false]);
});
