import { expect, test, vi } from 'vitest';
import { answer } from '../../extension/panels/answer';

const ask = (name, args, host) => answer({ kind: 'request', id: 7, name, args }, host);

test('a question about the heap goes to the heap', async () => {
  const heap = { request: async (name, args) => ({ name, args }) };
  expect(await ask('block', { block: 'b' }, { heap })).toEqual({
    kind: 'result',
    id: 7,
    result: { name: 'block', args: { block: 'b' } },
  });
});

test('a selection is made on the heap, and acknowledged', async () => {
  const heap = { select: vi.fn() };
  expect(await ask('select', { block: 'b', cell: 'c' }, { heap })).toEqual({ kind: 'result', id: 7, result: {} });
  expect(heap.select).toHaveBeenCalledWith({ block: 'b', cell: 'c' });
});

test.each(['select', 'cell', 'command'])(
  'a %s from a page that showed another run does not reach this one',
  async (name) => {
    const reached = vi.fn();
    const host = { heap: { shown: { id: 'second' }, select: reached, request: reached }, runCommand: reached };
    const askOf = (heap) => answer({ kind: 'request', id: 7, heap, name, args: { name: 'breakWhen' } }, host);
    expect(await askOf('first')).toMatchObject({ kind: 'error' });
    expect(reached).not.toHaveBeenCalled();
    expect(await askOf('second')).toMatchObject({ kind: 'result' });
    expect(reached).toHaveBeenCalledOnce();
  },
);

test("the heap's refusal comes back as an error", async () => {
  const heap = { request: () => Promise.reject(new Error('No object is #9.')) };
  expect(await ask('find', { text: '#9' }, { heap })).toEqual({ kind: 'error', id: 7, message: 'No object is #9.' });
});

test('with no heap a question gets an error, and a script can still be started', async () => {
  const host = { heap: undefined, debug: vi.fn() };
  expect(await ask('overview', {}, host)).toEqual({ kind: 'error', id: 7, message: 'No heap is open.' });
  expect(await ask('debug', {}, host)).toMatchObject({ kind: 'result' });
  expect(host.debug).toHaveBeenCalledOnce();
});
