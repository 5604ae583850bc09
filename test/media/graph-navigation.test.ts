import { expect, it } from 'vitest';
import { nodeAfter } from '../../media/panels/graph/navigation';

// a b
//   c   d
const nodes = Object.entries({ a: [0, 0], b: [100, 0], c: [100, 60], d: [300, 60] }).map(([name, [x, y]]) => ({
  name,
  box: { x, y, width: 80, height: 30 },
}));

it.each([
  ['a', 'ArrowRight', 'b'],
  ['b', 'ArrowRight', 'd'],
  ['b', 'ArrowDown', 'c'],
  ['d', 'ArrowLeft', 'c'],
  ['a', 'ArrowUp', 'a'],
  ['b', 'PageDown', 'c'],
  ['d', 'PageDown', 'd'],
  ['b', 'End', 'd'],
  [undefined, 'ArrowLeft', 'a'],
  ['a', 'Tab', undefined],
])('from %s, %s leads to %s', (from, key, to) => {
  expect(
    nodeAfter(
      nodes,
      nodes.find(({ name }) => name === from),
      key,
    )?.name,
  ).toBe(to);
});
