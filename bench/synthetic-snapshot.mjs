// Writes a made-up V8 snapshot larger than Node can readily write of a real heap.
import fs from 'node:fs';

const NODE_FIELDS = ['type', 'name', 'id', 'self_size', 'edge_count'];
const META = {
  node_fields: NODE_FIELDS,
  node_types: [['synthetic', 'object', 'string'], 'string', 'number', 'number', 'number'],
  edge_fields: ['type', 'name_or_index', 'to_node'],
  edge_types: [['property', 'shortcut'], 'string_or_number', 'node'],
};
const NAMES = ['', 'Record', 'next', 'text', 'link'];
const LINKS = 8;
const [RECORD_BYTES, TEXT_BYTES] = [96, 32];

/** One linked list of records, each with a string of its own and links all over the list. Returns the heap's size. */
export function writeSyntheticSnapshot(file, records) {
  const descriptor = fs.openSync(file, 'w');
  const write = (text) => fs.writeFileSync(descriptor, text);
  const writeForEachRecord = (textOf) => {
    for (let first = 0; first < records; first += 10_000) {
      write(Array.from({ length: Math.min(10_000, records - first) }, (_, index) => textOf(first + index)).join(''));
    }
  };
  const placeOf = (record) => (1 + 2 * (record % records)) * NODE_FIELDS.length;

  const snapshot = { meta: META, node_count: 1 + 2 * records, edge_count: 1 + (2 + LINKS) * records };
  write(`{"snapshot":${JSON.stringify(snapshot)},\n"nodes":[0,0,1,0,1`);
  writeForEachRecord(
    (record) =>
      `,1,1,${4 * record + 3},${RECORD_BYTES},${2 + LINKS}\n,2,${NAMES.length + record},${4 * record + 5},${TEXT_BYTES},0\n`,
  );
  write(`],\n"edges":[1,0,${placeOf(0)}`);
  writeForEachRecord((record) => {
    let text = `,0,2,${placeOf(record + 1)}\n,0,3,${placeOf(record) + NODE_FIELDS.length}\n`;
    for (let link = 0; link < LINKS; link++)
      text += `,0,4,${placeOf(Math.imul(record * LINKS + link, 0x9e3779b1) >>> 1)}\n`;
    return text;
  });
  write(`],\n"strings":${JSON.stringify(NAMES).slice(0, -1)}`);
  writeForEachRecord((record) => `,\n"the text of record ${record}"`);
  write(']}');
  fs.closeSync(descriptor);
  return records * (RECORD_BYTES + TEXT_BYTES);
}
