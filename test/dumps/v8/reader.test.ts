import { describe, expect, it } from 'vitest';
import { analyze } from '../../../core/dumps/analysis';
import { EdgeRole, nameOfEdge, nameOfNode, NodeFlag } from '../../../core/dumps/dump';
import { addressOfNode, idOfNode, nodeWithId } from '../../../core/dumps/node-ids';
import { DumpError } from '../../../core/dumps/reader';
import { EdgeKind, NO_NODE } from '../../../core/graph/object-graph';
import { retainedSize } from '../../../core/graph/retained-size';
import { finish } from '../../../core/work';
import { read } from '../contents';
import { addWeakMapEntry, snapshotOf } from './snapshots';

const readNodes = (nodes) => read(JSON.stringify(snapshotOf(nodes)));

// prettier-ignore
const NODES = [
  { type: 'synthetic', edges: [['shortcut', 'global', 1]] },
  { name: 'Object', size: 16, edges: [['property', 'café', 2], ['property', '__proto__', 1], ['weak', 'target', 5]] },
  { name: 'Array', size: 32, edges: [['internal', 'elements', 3], ['element', 4_000_000_000, 4]] },
  { type: 'array', size: 2 ** 33, edges: [['hidden', 7, 4]] },
  { type: 'closure', name: 'run', size: 64, id: 2 ** 53 - 1, edges: [['context', 'text', 5]] },
  { type: 'string', name: '<b>"é"\n', size: 24 },
];

const EXPECTED = [
  ['1', '(synthetic)', '', 0, NodeFlag.Synthetic, ['Shortcut global 1']],
  ['3', 'Object', '{café}', 16, 0, ['Property café 2', 'Property __proto__ 1', 'Weak target 5']],
  ['5', 'Array', 'Array', 32 + 2 ** 33, 0, ['Internal elements 3', 'Element 4000000000 4']],
  ['7', '(array)', '', 0, NodeFlag.Internal, ['Hidden 7 4']],
  ['9007199254740991', 'Function', 'run', 64, NodeFlag.Function, ['Variable text 5']],
  ['11', '(string)', '<b>"é"\n', 24, NodeFlag.Text, []],
];

function listing(dump) {
  const { firstEdge, edgeKind, edgeRole, edgeTarget } = dump;
  const edgeText = (edge) =>
    `${edgeKind[edge] === EdgeKind.Weak ? 'Weak' : EdgeRole[edgeRole[edge]]} ${nameOfEdge(dump, edge)} ${edgeTarget[edge]}`;
  return Array.from(dump.nodeClass, (nodeClass, node) => [
    idOfNode(dump, node),
    dump.classNames[nodeClass],
    nameOfNode(dump, node),
    dump.shallowSize[node],
    dump.nodeFlags[node],
    [...edgeTarget.keys()].slice(firstEdge[node], firstEdge[node + 1]).map(edgeText),
  ]);
}

describe('the V8 reader', () => {
  const clean = snapshotOf(NODES);
  const withKeys = (keys) => JSON.stringify(Object.fromEntries(keys.map((key) => [key, clean[key]])));
  const otherLayout = {
    nodeFields: ['edge_count', 'new_field', 'self_size', 'id', 'name', 'type'],
    edgeFields: ['to_node', 'type', 'new_field', 'name_or_index'],
    reverseTypes: true,
  };

  it.each([
    ['a clean file', JSON.stringify(clean)],
    ['a pretty-printed one', `\n${JSON.stringify(clean, undefined, 2).replaceAll('\n', '\r\n')}\r\n`],
    ['one with a byte-order mark', `\ufeff${JSON.stringify(clean)}`],
    ['one with sorted keys', withKeys(Object.keys(clean).sort())],
    ['one with reversed keys', withKeys(Object.keys(clean).reverse())],
    ['one with more escapes', JSON.stringify(clean).replaceAll('é', '\\u00E9').replace('"nodes"', '"\\u006eodes"')],
    ['one with members of its own', JSON.stringify({ note: { nodes: ['"]'] }, ...clean, version: 3 })],
    ['one whose header gives another layout', JSON.stringify(snapshotOf(NODES, otherLayout))],
  ])('reads %s', async (_, text) => {
    for (const chunkSize of [1, 13, undefined]) expect(listing(await read(text, chunkSize))).toEqual(EXPECTED);
  });

  it('finds nodes by id, and invents no addresses', async () => {
    const dump = await readNodes(NODES);
    const ids = ['5', '@11', '0xB', '9007199254740991', '4294967295', '4', 'Array'];
    expect(ids.map((id) => nodeWithId(dump, id))).toEqual([2, 5, 5, 4, NO_NODE, NO_NODE, NO_NODE]);
    expect(addressOfNode(dump, 2)).toBeUndefined();
  });

  it('joins concatenated strings, even those that a damaged file makes endless', async () => {
    // prettier-ignore
    const rope = (first, second) => ({ type: 'concatenated string', edges: [['internal', 'first', first], ['internal', 'second', second]] });
    const [a, b] = ['a', 'b'].map((name) => ({ type: 'string', name }));
    const dump = await readNodes([
      {},
      a,
      b,
      rope(1, 2),
      rope(3, 1),
      rope(1, 5),
      rope(6, 6),
      rope(1, 8),
      { type: 'sliced string' },
    ]);
    expect([4, 5, 6, 7].map((node) => nameOfNode(dump, node))).toEqual(['aba', `${'a'.repeat(1024)}…`, '', 'a…']);
  });

  it.each(['Value', 'two\nlines', 'x @1) -> value (y @1'])(
    'keeps a weak map’s value %j by key and table',
    async (name) => {
      const edges = [1, 2].map((node) => ['element', node, node]);
      const nodes = [{ type: 'synthetic', edges }, { name: 'Table' }, { name: 'Key' }, { name, size: 100 }];
      addWeakMapEntry(nodes, 1, 2, 3);
      const dump = await readNodes(nodes);
      const freedWithout = (node) => finish(retainedSize(dump, node, (each) => dump.shallowSize[each])).bytes;
      expect([freedWithout(1), freedWithout(2)]).toEqual([100, 100]);
      expect([...(await analyze(dump)).retainedSize]).toEqual([100, 0, 100, 100]);
    },
  );

  it('refuses every truncation as one', async () => {
    const whole = Buffer.from(JSON.stringify(clean));
    for (let length = 1; length < whole.length; length++) {
      await expect(read(whole.subarray(0, length))).rejects.toThrow(/cut short.*\(at byte \d+\)$/);
    }
  });

  it.each([
    [(file) => (file.snapshot.node_count = 2e9), /claims 2,000,000,000 nodes, more than it has room for/],
    [(file) => (file.snapshot.edge_count = 1e15), /claims 1,000,000,000,000,000 edges/],
    [(file) => (file.snapshot.node_count = -1), /"snapshot.node_count" is missing, or not as in/],
    [(file) => (file.snapshot.node_count = 0), /no nodes/],
    [(file) => file.snapshot.node_count++, /counts 7 nodes, but "nodes" has 6/],
    [(file) => file.snapshot.node_count--, /counts 5 nodes, but "nodes" has more/],
    [(file) => file.snapshot.edge_count++, /counts 9 edges, but the nodes have 8/],
    [(file) => file.edges.splice(-3), /counts 8 edges, but "edges" has 7/],
    [(file) => file.edges.push(0, 0, 0), /counts 8 edges, but "edges" has more/],
    [(file) => (file.snapshot = true), /"snapshot" is missing, or not as in/],
    [(file) => (file.snapshot.meta = { node_fields: ['id'] }), /"snapshot.meta.node_types" is missing/],
    [(file) => (file.snapshot.meta.node_fields = ['type']), /node_fields" lacks "name"/],
    [(file) => (file.snapshot.meta.edge_types = []), /edge_types" does not list the types/],
    [(file) => delete file.strings, /has no "strings"/],
    [(file) => (file.nodes[6] = 256), /node 1 has type 256/],
    [(file) => (file.nodes[7] = 99), /node 1 is named by string 99/],
    [(file) => (file.nodes[7] = 2 ** 32), /node 1 has a name, id or size that is too large/],
    [(file) => (file.nodes[10] = 2 ** 32), /up to node 1 have more edges than/],
    [(file) => (file.edges[3] = 7), /edge 1 has type 7/],
    [(file) => (file.edges[4] = 99), /edge 1 is named by string 99/],
    [(file) => (file.edges[5] = 7), /edge 1 leads to place 7 in "nodes", where no node starts/],
    [(file) => (file.edges[5] = 36), /edge 1 leads to place 36/],
  ])('refuses damage %#', async (damage, message) => {
    const file = structuredClone(clean);
    damage(file);
    const error = await read(JSON.stringify(file)).catch((caught) => caught);
    expect(error).toBeInstanceOf(DumpError);
    expect(error.message).toMatch(message);
  });
});
