import { ROOT_NODE } from '../../graph/object-graph';
import { type Dump, NodeFlag } from '../dump';
import { ABSENT, IdIndex } from '../id-index';
import { joinStrings, listOf, Names } from '../names';
import { DumpError, type DumpReader } from '../reader';
import { linkEdges, nameRoots } from './edges';
import { globalsOf, MISSING_REFERENCES } from './roots';
import { readSnapshot, type Snapshot } from './tables';

/** Version 1 has only the first, as a truth value. */
const [INTERNAL, OBJECT_SUBTYPE] = [1, 2];
const FUNCTION = /^(JS)?(Async)?(Generator)?Function$/;

const CAVEATS = [
  'Sizes are JavaScriptCore’s own estimates. It records neither the text of strings nor mark bits.',
  ...MISSING_REFERENCES,
];
const INSPECTOR_CAVEAT =
  'An Inspector snapshot has no addresses, function names or reasons for roots. A GCDebugging snapshot has them.';
const FRESH_IDS =
  'Bun, and any GCDebugging snapshot, numbers objects afresh each time, so an id means nothing in another.';

export const jscReader: DumpReader = {
  title: 'a JavaScriptCore heap snapshot',
  jsonKey: 'nodeClassNames',
  read: async (input) => interpret(await readSnapshot(input)),
};

function interpret(snapshot: Snapshot): Dump {
  const { nodes, edgeNames, labels, isDebugging } = snapshot;
  if (nodes.id[ROOT_NODE] !== 0) throw new DumpError('"nodes" does not start with the root, whose id is 0');
  const ids = new IdIndex(nodes.id);
  if (ids.repeated !== ABSENT) {
    throw new DumpError(`node ${ids.repeated} has the id ${nodes.id[ids.repeated]}, which an earlier node has too`);
  }
  const classes = classify(snapshot);
  const edges = linkEdges(snapshot, ids);
  const reasons = new Names();
  nameRoots(snapshot, ids, edges, reasons, edgeNames.length + labels.length + classes.classNames.length);
  const strings = joinStrings(edgeNames, labels, classes.classNames, reasons.list);
  const { classNames, nodeClass, nodeFlags, nodeName } = classes;
  // Bun has the heap profiler forget its earlier snapshots, and so does the builder of a GCDebugging one.
  const stableIds = !isDebugging && !classNames.includes('Bun');
  return {
    format: 'jsc',
    capabilities: {
      ...{ addresses: isDebugging, stableIds },
      ...{ exactSizes: false, weakEdges: false, stringContents: false },
    },
    caveats: [...CAVEATS, ...(isDebugging ? [] : [INSPECTOR_CAVEAT]), ...(stableIds ? [] : [FRESH_IDS])],
    ...{ nodeCount: nodes.id.length, idLow: nodes.id, shallowSize: nodes.size, ...classes },
    address: nodes.address && BigUint64Array.from(nodes.address, BigInt),
    ...{ ...edges, edgeKind: new Uint8Array(edges.edgeTarget.length), strings },
    programRoots: globalsOf({ ...edges, ...classes }),
    // A function's label is its name. Any other adds to its class, as a Structure's tells what it is the structure of.
    describe(node) {
      if (!nodes.label?.[node] || nodeFlags[node] & NodeFlag.Function) return undefined;
      return `${classNames[nodeClass[node]]} (${strings.at(nodeName[node])})`;
    },
  };
}

function classify(snapshot: Snapshot): Pick<Dump, 'classNames' | 'nodeClass' | 'nodeFlags' | 'nodeName'> {
  const { nodes, nodeClassNames, edgeNames, labels } = snapshot;
  const names = new Names();
  const classIndexes = Uint32Array.from(listOf(nodeClassNames), (name) => names.indexOf(name));
  const classFlags = names.list.map((name) =>
    name === 'string' ? NodeFlag.Text : FUNCTION.test(name) ? NodeFlag.Function : 0,
  );
  const count = nodes.id.length;
  const [nodeClass, nodeFlags, nodeName] = [nodes.class, new Uint8Array(count), new Uint32Array(count)];
  for (let node = 0; node < count; node++) {
    const [flags, label] = [nodes.flags[node], nodes.label?.[node] ?? 0];
    if (nodeClass[node] >= classIndexes.length) {
      throw new DumpError(`node ${node} has class ${nodeClass[node]}, which "nodeClassNames" lacks`);
    }
    if (label > 0 && label >= labels.length)
      throw new DumpError(`node ${node} has label ${label}, which "labels" lacks`);
    nodeClass[node] = classIndexes[nodeClass[node]];
    // An Object subtype has the name of its constructor, which a program may call anything.
    nodeFlags[node] = flags & INTERNAL ? NodeFlag.Internal : flags & OBJECT_SUBTYPE ? 0 : classFlags[nodeClass[node]];
    nodeName[node] = edgeNames.length + (label > 0 ? label : labels.length + nodeClass[node]);
  }
  nodeFlags[ROOT_NODE] = NodeFlag.Synthetic;
  return { classNames: names.list, nodeClass, nodeFlags, nodeName };
}
