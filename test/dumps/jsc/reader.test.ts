import { describe, expect, it } from 'vitest';
import { DumpError } from '../../../core/dumps/reader';
import { answersOf, contentsOf, read } from '../contents';
import { smallSnapshot } from './made-up';

describe.each([
  [1, 'Inspector'],
  [2, 'Inspector'],
  [3, 'Inspector'],
  [2, 'GCDebugging'],
  [3, 'GCDebugging'],
])('a JavaScriptCore snapshot of version %i and type %s', (version, type) => {
  const snapshot = smallSnapshot({ version, type });
  const text = JSON.stringify(snapshot);
  const isDebugging = type === 'GCDebugging';

  it('is read', async () => {
    const answers = await answersOf(text);
    const object = (id) => answers.object({ fileId: String(id) });
    const why = (id) => answers.paths({ object: object(id).id });
    expect(answers.overview()).toMatchObject({
      ...{ format: 'jsc', nodeCount: 8, edgeCount: 7, totalSize: 360 },
      capabilities: { addresses: isDebugging, stableIds: !isDebugging, exactSizes: false, stringContents: false },
    });
    expect(object(7).retainedSize).toBe(16 + 32 + 112);
    expect(object(7).address).toBe(isDebugging ? '0x7f0000000070' : undefined);
    expect([8, 10, 11].map((id) => object(id).kind)).toEqual(['internal', 'string', 'function']);
    expect([8, 11].map((id) => object(id).label)).toEqual(
      isDebugging ? ['Structure (Item)', 'onTimer()'] : ['Structure', 'Function'],
    );
    expect(why(4_000_000_000).paths[0].text).toBe('GlobalObject → .list → [3]');
    expect(why(11).summary).toMatch(isDebugging ? 'DOMGCOutput: Has pending activity' : 'or the value of a WeakMap');
    expect(why(10).summary).toMatch(/^Retainer not recorded for Item @9, which holds it/);
  });

  it.each([
    ['pretty-printed', JSON.stringify(snapshot, null, '\t').replaceAll('\n', '\r\n')],
    ['with its keys reversed', JSON.stringify(Object.fromEntries(Object.entries(snapshot).reverse()))],
    ['with a byte-order mark', `\ufeff${text}\n`],
    ['with an unknown key', JSON.stringify({ future: [{ nodes: [] }], ...snapshot })],
  ])('reads alike %s', async (_, variant) => {
    const clean = contentsOf(await read(text));
    for (const size of [1, 5, 4096]) expect(contentsOf(await read(variant, size))).toEqual(clean);
  });

  it('is refused wherever it is cut', async () => {
    for (let length = 1; length < text.length; length++) {
      await expect(read(text.slice(0, length))).rejects.toThrow(/cut short.*\(at byte \d+\)$/);
    }
  });
});

describe('a JavaScriptCore snapshot', () => {
  const snapshot = smallSnapshot({ type: 'GCDebugging' });
  const changed = (key, at, value) => ({ [key]: snapshot[key].with(at, value) });
  it.each([
    [{ version: 4 }, /version is 4, and not 1, 2 or 3 \(at byte 11\)/],
    [{ version: undefined }, /no "version"/],
    [{ type: 'Other' }, /type is "Other"/],
    [{ edges: undefined }, /no "edges"/],
    [{ labels: undefined }, /no "labels"/],
    [{ nodes: [] }, /does not start with the root/],
    [{ edges: [0, 90, 0] }, /"edges" do not make whole rows of 4/],
    [changed('nodes', 14, 90), /node 2 has the id 90, which an earlier node has too/],
    [changed('nodes', 14, 2 ** 32 + 7), /"id" of node 2 is too large/],
    [changed('nodes', 16, 7), /node 2 has class 7/],
    [changed('nodes', 18, 5), /node 2 has label 5/],
    [changed('edges', 5, 12), /edge 1 has an end at the id 12/],
    [changed('edges', 6, 4), /edge 1 has type 4/],
    [changed('edges', 19, 2), /edge 4 has name 2/],
    [changed('roots', 1, 5), /root 0 has a reason/],
  ])('is refused for fault %#', async (change, message) => {
    const error = await read(JSON.stringify({ ...snapshot, ...change })).catch((caught) => caught);
    expect(error).toBeInstanceOf(DumpError);
    expect(error.message).toMatch(message);
  });

  it.each(['"0x"', `"0x${'0'.repeat(17)}"`, '9'.repeat(21), '9'.repeat(400)])(
    'is refused for bad number %#, wherever the chunks end',
    async (number) => {
      const text = JSON.stringify(snapshot).replace('"0x0"', number);
      for (const size of [1, 50, 4096])
        await expect(read(text, size)).rejects.toThrow(/expected a whole number inside "nodes"/);
    },
  );
});
