import { type Dump, NodeFlag } from '../dump';
import { interpretBunSnapshot, isFromBun } from '../jsc/v8-format';
import { JsonScanner } from '../json/scanner';
import type { StringTable } from '../json/string-table';
import { DumpError, type DumpInput, type DumpReader } from '../reader';
import { classify, DETACHED_PREFIX } from './classes';
import { withoutDebugger } from './debugger-handles';
import { describeNode } from './describe';
import { type Layout, layoutOf } from './meta';
import { chargeStoresToOwners, findOwningEdges, findProgramRoots } from './ownership';
import { checkNames, type EdgeTable, type NodeTable, readEdges, readNodes, type Snapshot } from './tables';
import { pairWeakMapEdges } from './weak-maps';

export const v8Reader: DumpReader = {
  title: 'a V8 heap snapshot',
  jsonKey: 'snapshot',
  async read(input) {
    const layout = await readLayout(input);
    const snapshot = await readSnapshot(input, layout);
    if (isFromBun(snapshot)) return interpretBunSnapshot(snapshot);
    if (!layout.underDebugger) return interpret(snapshot);
    const dump = interpret(withoutDebugger(snapshot));
    const caveat = 'The debugger’s own references are left out, so what only it holds counts as unreachable.';
    return { ...dump, caveats: [...dump.caveats, caveat] };
  },
};

/** A pass of its own, which ends at once unless a tool has moved the header behind the tables. */
async function readLayout(input: DumpInput): Promise<Layout> {
  const json = new JsonScanner(input);
  for await (const key of json.members()) {
    const { offset } = json;
    if (key === 'snapshot') return layoutOf(await json.smallValue(), input, offset);
  }
  throw new DumpError('the file has no "snapshot"', json.offset);
}

async function readSnapshot(input: DumpInput, layout: Layout): Promise<Snapshot> {
  const json = new JsonScanner(input);
  let nodes: NodeTable | undefined;
  let edges: EdgeTable | undefined;
  let strings: StringTable | undefined;
  for await (const key of json.members()) {
    if (key === 'nodes') nodes = await readNodes(json, layout);
    else if (key === 'edges') edges = await readEdges(json, layout);
    else if (key === 'strings') strings = await json.strings();
  }
  if (!nodes || !edges || !strings) {
    throw new DumpError(`the snapshot has no "${!nodes ? 'nodes' : !edges ? 'edges' : 'strings'}"`, json.offset);
  }
  const snapshot = { nodeCount: layout.nodes.count, ...nodes, ...edges, strings };
  checkNames(snapshot);
  return snapshot;
}

function interpret(snapshot: Snapshot): Dump {
  const { nodeCount, firstEdge, edgeTarget, edgeKind, edgeRole, edgeName } = snapshot;
  const { nodeName, idLow, idHigh, shallowSize, strings } = snapshot;
  const caveats = [
    'V8 records no addresses and no mark bits, and by default neither small integers nor more than the first 1,024 characters of a string.',
    'As in Chrome DevTools, a WeakMap’s value counts towards the retained size of its key, not of the map.',
  ];
  const programRoots = findProgramRoots(snapshot);
  if (programRoots.length > 0) {
    chargeStoresToOwners(snapshot);
    caveats.push(
      'As in Chrome DevTools, an object’s shallow size includes the backing stores that it alone holds, and what the globals reach is counted under them even if a stack or a handle holds it too.',
    );
  }
  const classes = classify(snapshot);
  return {
    format: 'v8',
    capabilities: { addresses: false, exactSizes: true, stableIds: true, weakEdges: true, stringContents: true },
    caveats,
    ...{ nodeCount, nodeName, idLow, idHigh, shallowSize, ...classes },
    ...{ firstEdge, edgeTarget, edgeKind, edgeRole, edgeName, edgeKeys: pairWeakMapEdges(snapshot) },
    strings,
    programRoots,
    owningEdges: () => findOwningEdges(snapshot),
    describe: (node) =>
      classes.nodeFlags[node] & NodeFlag.Detached
        ? DETACHED_PREFIX + strings.at(nodeName[node])
        : describeNode(snapshot, node),
  };
}
