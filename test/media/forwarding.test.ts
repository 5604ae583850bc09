import { expect, test } from 'vitest';
import { curveBetween } from '../../media/panels/block-map/arrow-path';
import { stationsOf } from '../../media/panels/forwarding/stations';
import { changedBits, describeChange } from '../../media/panels/words/bits';

/** `held` are the addresses that hold the object or a stale copy of it. */
function rolesAlong(addresses, held) {
  const end = (address) => (held.includes(address) ? { cell: address, block: 'block' } : undefined);
  const moves = addresses.slice(1).map((to, index) => {
    const from = addresses[index];
    return { from, to, fromCell: end(from), toCell: end(to) };
  });
  return stationsOf({ moves }).map(({ role }) => role);
}

test('a chain ends where the object is, after what is left of its earlier addresses', () => {
  expect(rolesAlong(['a'], ['a'])).toEqual([]);
  expect(rolesAlong(['a', 'b', 'c'], ['b', 'c'])).toEqual(['vacated', 'stale copy', 'now']);
});

test('an address that the object came back to is no stale copy of its first stay', () => {
  expect(rolesAlong(['a', 'b', 'a', 'b'], ['a', 'b'])).toEqual(['vacated', 'vacated', 'stale copy', 'now']);
});

test('changed bits are found in all 64, and have a text form', () => {
  const change = (hex, before) => describeChange(changedBits({ hex }, { hex: before }));
  expect(change('8000000000004003', '0000000000000000')).toBe('Changed bits: 0 to 1, 14, 63.');
  expect(change('ffffffffffffffff', 'ffffffffffffffff')).toBe('No bit changed.');
});

test('an arrow joins facing edges, and the way back takes another line', () => {
  const upper = { x: 0, y: 0, width: 20, height: 20 };
  const lower = { ...upper, y: 100 };
  const [down, up] = [curveBetween(upper, lower), curveBetween(lower, upper)];
  expect([down[0].y, down[3].y, up[0].y, up[3].y]).toEqual([20, 100, 100, 20]);
  expect(down[0].x).not.toBe(up[3].x);
});

test('within a row an arrow hops over the tiles between', () => {
  const left = { x: 0, y: 50, width: 20, height: 20 };
  const [start, first, second, end] = curveBetween(left, { ...left, x: 200 });
  expect([start.y, end.y]).toEqual([50, 50]);
  expect(Math.max(first.y, second.y)).toBeLessThan(50);
});
