import { expect, test } from 'vitest';
import { boxAfterKey, boxAt, layOut } from '../../media/panels/dump/map-layout';

const tile = (id, retainedSize, children?, rest?) => ({ id, label: id, retainedSize, children, rest });
const HEAP = tile('root', 1000, [tile('a', 500, [tile('a1', 300), tile('a2', 100)]), tile('b', 250), tile('none', 0)], {
  count: 7,
  bytes: 150,
});
const areaOf = ({ x0, x1, y0, y1 }) => (x1 - x0) * (y1 - y0);

test('gives each tile, the unlisted objects and the tile’s own bytes their share of the area', () => {
  const root = layOut(HEAP, 8000, 6000);
  const shares = root.children.map((box) => [box.data.label, Math.round((100 * areaOf(box)) / areaOf(root))]);
  expect(Object.fromEntries(shares)).toEqual({ a: 50, b: 25, '7 other objects': 15, itself: 10 });
});

test.each([0, 1, 30, 90, 700])('keeps every box inside its parent, %i pixels wide', (width) => {
  for (const box of layOut(HEAP, width, 400).descendants()) {
    const outer = box.parent ?? { x0: 0, y0: 0, x1: width, y1: 400 };
    expect(Math.min(box.x0 - outer.x0, box.y0 - outer.y0, outer.x1 - box.x1, outer.y1 - box.y1)).toBeGreaterThanOrEqual(
      0,
    );
  }
});

test('finds the innermost tile at a point, and takes what is no tile for its parent', () => {
  const root = layOut(HEAP, 800, 600);
  for (const box of root.leaves()) {
    expect(boxAt(root, (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2)).toBe(box.data.tile ? box : box.parent);
  }
});

test('moves among tiles alone, and stops at the ends', () => {
  let box = layOut(HEAP, 800, 600);
  const keys = 'Up Right Down Right Right Down Up Right Right Left Left Up'.split(' ');
  const visited = keys.map((key) => (box = boxAfterKey(box, `Arrow${key}`)).data.label);
  expect(visited.join(' ')).toBe('root a a1 a2 a2 a2 a b b a a root');
  expect(boxAfterKey(box, 'Tab')).toBeUndefined();
});
