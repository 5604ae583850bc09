// Snapshots made up for a test, in V8's layout.
const NODE_TYPES = ['hidden', 'array', 'string', 'object', 'code', 'closure', 'native', 'synthetic'].concat([
  'concatenated string',
  'sliced string',
]);
const EDGE_TYPES = ['context', 'element', 'property', 'internal', 'hidden', 'shortcut', 'weak'];
const NODE_FIELDS = ['type', 'name', 'id', 'self_size', 'edge_count', 'detachedness'];
const EDGE_FIELDS = ['type', 'name_or_index', 'to_node'];

const idOf = (node) => 2 * node + 1;

/** Takes nodes as { type, name, size, id, detachedness, edges: [[type, name, target]] }. */
export function snapshotOf(nodes, { nodeFields = NODE_FIELDS, edgeFields = EDGE_FIELDS, reverseTypes = false } = {}) {
  const [nodeTypes, edgeTypes] = [NODE_TYPES, EDGE_TYPES].map((types) => (reverseTypes ? types.toReversed() : types));
  const strings = ['<dummy>'];
  const intern = (text) => (strings.includes(text) ? strings.indexOf(text) : strings.push(text) - 1);
  const nodeRows = nodes.map(({ type = 'object', name = '', size = 0, id, detachedness = 0, edges = [] }, node) => ({
    type: nodeTypes.indexOf(type),
    name: intern(name),
    id: id ?? idOf(node),
    self_size: size,
    edge_count: edges.length,
    detachedness,
  }));
  const edgeRows = nodes
    .flatMap(({ edges = [] }) => edges)
    .map(([type, name, target]) => ({
      type: edgeTypes.indexOf(type),
      name_or_index: typeof name === 'number' ? name : intern(name),
      to_node: target * nodeFields.length,
    }));
  const flat = (rows, fields) => rows.flatMap((row) => fields.map((field) => row[field] ?? 0));
  const meta = {
    node_fields: nodeFields,
    node_types: nodeFields.map((field) => (field === 'type' ? nodeTypes : 'number')),
    edge_fields: edgeFields,
    edge_types: edgeFields.map((field) => (field === 'type' ? edgeTypes : 'number')),
  };
  return {
    snapshot: { meta, node_count: nodes.length, edge_count: edgeRows.length, trace_function_count: 0 },
    nodes: flat(nodeRows, nodeFields),
    edges: flat(edgeRows, edgeFields),
    samples: [],
    locations: [],
    strings,
  };
}

export function addWeakMapEntry(nodes, table, key, value) {
  const [keyText, valueText] = [key, value].map((node) => `${nodes[node].name} @${idOf(node)}`);
  for (const holder of [key, table]) {
    const edges = (nodes[holder].edges ??= []);
    const pair = `part of key (${keyText}) -> value (${valueText}) pair in WeakMap (table @${idOf(table)})`;
    edges.push(['internal', `${edges.length + 1} / ${pair}`, value]);
  }
}
