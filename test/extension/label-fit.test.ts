import { expect, test } from 'vitest';
import { charactersAcross, fitLabels } from '../../extension/inline/label-fit';

test('labels drop whole clauses to fit, and keep their verdicts', () => {
  const label = { subject: '● #6', brief: 'live: newly-allocated bit; marked too' };
  expect([44, 43, 32, 0].flatMap((room) => fitLabels([label], room))).toEqual([
    '● #6 live: newly-allocated bit; marked too',
    '● #6 live: newly-allocated bit…',
    '● #6 live…',
    '● #6 live…',
  ]);
  expect(fitLabels([label, { subject: '✕ b', brief: 'cleared' }], 44)).toEqual(['● #6 live…', '✕ b cleared']);
});

test('a group is as wide as its column, and of unknown width if it spans the window', () => {
  const split = { size: 300, groups: [{ size: 600 }, { size: 120 }] };
  expect(charactersAcross({ orientation: 0, groups: [{ size: 600 }, split] }, 10)).toEqual([87, 37, 37]);
  expect(charactersAcross({ orientation: 1, groups: [{ size: 600 }, split] }, 10)).toEqual([Infinity, 87, 7]);
});
