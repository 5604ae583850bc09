/** A snapshot as HeapSnapshotBuilder.cpp describes it: the global's `list` has an Item, and another has no retainer. */
export function smallSnapshot({ version = 3, type = 'Inspector' } = {}) {
  const subtype = version > 1 ? 2 : 0;
  const nodes = [
    [0, 0, 0, 0, 0],
    [90, 100, 1, 0, 0],
    [7, 16, 2, 0, 0],
    [4_000_000_000, 32, 3, subtype, 0],
    [8, 112, 4, 1, 1],
    [9, 32, 3, subtype, 0],
    [10, 20, 5, 0, 0],
    [11, 48, 6, 0, 2],
  ];
  const isDebugging = type === 'GCDebugging';
  const address = (id) => `0x${(id && 0x7f00_0000_0000 + 16 * id).toString(16)}`;
  return {
    version,
    ...(version > 1 && { type }),
    nodes: nodes.flatMap((row) => (isDebugging ? [...row, address(row[0]), '0x0'] : row.slice(0, 4))),
    nodeClassNames: ['<root>', 'GlobalObject', 'Array', 'Item', 'Structure', 'string', 'Function'],
    edges: [
      [0, 90, 0, 0],
      [0, 11, 0, 0],
      [7, 4_000_000_000, 2, 3],
      [7, 4_000_000_000, 2, 3],
      [9, 10, 1, 1],
      [90, 7, 0, 0],
      [90, 7, 1, 0],
      [4_000_000_000, 8, 0, 0],
    ].flat(),
    edgeTypes: ['Internal', 'Property', 'Index', 'Variable'],
    edgeNames: ['list', 'naïve "name"'],
    ...(isDebugging && { roots: [11, 3, 4], labels: ['', 'Item', 'onTimer', 'DOMGCOutput', 'Has pending activity'] }),
  };
}
