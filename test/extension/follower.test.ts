import { expect, test } from 'vitest';
import { Follower } from '../../extension/debug/follower';

/** `cells` maps each cell to its object; a stale copy's is starred. Replace it to go to the next stop. */
function following(cell, cells) {
  const heap = {
    cells,
    async request(name, { cell: id, text }) {
      if (name === 'find') {
        const found = Object.keys(heap.cells).find((key) => heap.cells[key]?.startsWith(`${text} `));
        if (!found) throw new Error(`${text} has been freed.`);
        return { cell: found, block: 'block' };
      }
      if (!(id in heap.cells)) throw new Error('There is no such cell.');
      const held = heap.cells[id];
      return { id, block: 'block', object: held?.replace('*', ''), state: held?.[0] === '*' ? 'forwarded' : 'marked' };
    },
  };
  const follower = new Follower(heap);
  follower.picked({ block: 'block', cell });
  return async (next) => {
    heap.cells = next;
    return (await follower.find())?.cell;
  };
}

test('the selection goes where its object goes, move after move', async () => {
  const stopWith = following('a', { a: '#1 Node' });
  expect(await stopWith({ a: '#1 Node' })).toBe('a');
  expect(await stopWith({ a: '*#1 Node', b: '#1 Node' })).toBe('b');
  expect(await stopWith({ b: '#12 Node', c: '#1 Node' })).toBe('c');
  expect(await stopWith({ d: '#1 Node' })).toBe('d');
});

test('a stale copy stays selected while it lasts', async () => {
  const stopWith = following('a', { a: '*#1 Node', b: '#1 Node' });
  expect(await stopWith({ a: '*#1 Node', b: '#1 Node' })).toBe('a');
  expect(await stopWith({ a: undefined, b: '#1 Node' })).toBe('b');
});

test("a freed object's cell stays selected if it is empty, and not if another object has it", async () => {
  expect(await following('a', { a: '#1 Node' })({ a: undefined })).toBe('a');
  expect(await following('a', { a: '#1 Node' })({ a: '#2 Node' })).toBeUndefined();
  expect(await following('a', { a: '#1 Node' })({})).toBeUndefined();
});

test('whoever watches an empty cell sees its first occupant, and then follows that', async () => {
  const stopWith = following('a', { a: undefined });
  expect(await stopWith({ a: '#1 Node' })).toBe('a');
  expect(await stopWith({ b: '#1 Node' })).toBe('b');
});
