import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flowTiles, tileAfterKey, tileAt, tilesBetween } from '../../media/panels/tiles/layout';

const flow = { left: 10, right: 110, tileHeight: 20, below: 0, gap: 5 };

test('tiles stay within the margins and the height, and never overlap', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 100 })), (widths) => {
      const { tiles, height } = flowTiles(widths, flow);
      tiles.forEach((tile, index) => {
        expect(tile.x).toBeGreaterThanOrEqual(flow.left);
        expect(tile.x + tile.width).toBeLessThanOrEqual(flow.right);
        expect(tile.y + tile.height).toBeLessThanOrEqual(height);
        const before = tiles[index - 1];
        if (before) expect(tile.x >= before.x + before.width || tile.y >= before.y + before.height).toBe(true);
      });
    }),
  );
});

test('a point is in the tile that covers it, and in none between them', () => {
  const quarters = fc.integer({ min: -20, max: 480 }).map((count) => count / 4);
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 100 })), quarters, quarters, (widths, x, y) => {
      const { tiles } = flowTiles(widths, flow);
      const covers = (tile) => x >= tile.x && x < tile.x + tile.width && y >= tile.y && y < tile.y + tile.height;
      expect(tileAt(tiles, x, y)).toBe(tiles.findIndex(covers));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a band of a long list holds only its own rows', () => {
  const { tiles } = flowTiles(new Array(4096).fill(20), flow);
  expect(tilesBetween(tiles, 250, 300)).toEqual({ start: 40, end: 48 });
  expect(tilesBetween(tiles, 1e6, 2e6)).toEqual({ start: 4096, end: 4096 });
});

// 0 1 2 3
// 4---- 5
// 6
test.each([
  [0, 'ArrowLeft', 0],
  [3, 'ArrowRight', 4],
  [1, 'ArrowDown', 4],
  [3, 'ArrowDown', 5],
  [5, 'ArrowUp', 3],
  [5, 'ArrowDown', 6],
  [6, 'ArrowDown', 6],
  [2, 'PageDown', 6],
  [4, 'Home', 0],
  [4, 'End', 6],
  [4, 'a', undefined],
])('from tile %i, %s leads to %s', (from, key, to) => {
  expect(tileAfterKey(flowTiles([20, 20, 20, 20, 70, 20, 20], flow).tiles, from, key)).toBe(to);
});
