// Bun can write JavaScriptCore's heap in V8's format. The graph has the gaps of JavaScriptCore's, and none of V8's internals.
import { ROOT_NODE } from '../../graph/object-graph';
import { type Dump, EdgeRole } from '../dump';
import { classify } from '../v8/classes';
import type { Snapshot } from '../v8/tables';
import { globalsOf, MISSING_REFERENCES } from './roots';

/** V8's own root has no name, and its shapes are Maps. */
export function isFromBun({ nodeName, nodeType, typeNames, strings }: Snapshot): boolean {
  const shape = nodeType.indexOf(typeNames.indexOf('object shape'));
  return strings.at(nodeName[ROOT_NODE]) === '(root)' && strings.at(nodeName[shape]) === 'Structure';
}

export function interpretBunSnapshot(snapshot: Snapshot): Dump {
  const { nodeCount, nodeName, nodeType, typeNames, idLow, idHigh, shallowSize, strings } = snapshot;
  const { firstEdge, edgeTarget, edgeKind, edgeRole, edgeName } = snapshot;
  const classes = classify(snapshot);
  // To V8 this type is a backing store. Here it is the program's array.
  const array = typeNames.indexOf('array');
  const classNames = [...new Set([...classes.classNames, 'Array'])];
  const arrayClass = classNames.indexOf('Array');
  for (let node = nodeType.indexOf(array); node >= 0; node = nodeType.indexOf(array, node + 1)) {
    classes.nodeClass[node] = arrayClass;
    classes.nodeFlags[node] = 0;
  }
  edgeRole.fill(EdgeRole.Hidden, 0, firstEdge[ROOT_NODE + 1]);
  const graph = { firstEdge, edgeTarget, edgeKind, edgeRole, edgeName, ...classes, classNames };
  return {
    format: 'jsc',
    capabilities: { addresses: false, exactSizes: false, stableIds: false, weakEdges: false, stringContents: true },
    caveats: ['Bun wrote this in V8’s format. Sizes are JavaScriptCore’s own estimates.', ...MISSING_REFERENCES],
    ...{ nodeCount, nodeName, idLow, idHigh, shallowSize, strings, ...graph },
    programRoots: globalsOf(graph),
  };
}
