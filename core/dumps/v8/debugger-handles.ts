// A debugger holds whatever it shows, by handles of its own and through copies of the paused frames' scopes.
import { EdgeKind, ROOT_NODE } from '../../graph/object-graph';
import { EdgeRole } from '../dump';
import type { Snapshot } from './tables';
import { pairWeakMapEdges } from './weak-maps';

/** V8's inspector gives this name to all its handles, whichever debugger asked for them. */
const HANDLE = /^\d+ \/ DevTools console$/;

/** Without those handles, and without the references that lead into the program from what only they hold. */
export function withoutDebugger(snapshot: Snapshot): Snapshot {
  const { nodeCount, firstEdge, edgeTarget, edgeKind, edgeRole, edgeName } = snapshot;
  const isHandle = findHandles(snapshot);
  const inProgram = reachedWithout(snapshot, isHandle);
  // A watch is an entry in a WeakSet that only the debugger holds, and V8 gives each entry's key an edge to its value.
  const pairedRoles = edgeRole.slice();
  const partners = pairWeakMapEdges({ ...snapshot, edgeRole: pairedRoles });
  const isDebuggersEntry = (edge: number): boolean =>
    pairedRoles[edge] === EdgeRole.ValueOfKey && !inProgram[partners.get(edge)!];
  let kept = 0;
  for (let node = 0, edge = 0; node < nodeCount; node++) {
    for (const end = firstEdge[node + 1]; edge < end; edge++) {
      if (isHandle[edge] || isDebuggersEntry(edge) || (!inProgram[node] && inProgram[edgeTarget[edge]])) continue;
      edgeTarget[kept] = edgeTarget[edge];
      edgeKind[kept] = edgeKind[edge];
      edgeRole[kept] = edgeRole[edge];
      edgeName[kept++] = edgeName[edge];
    }
    firstEdge[node + 1] = kept;
  }
  return {
    ...snapshot,
    edgeTarget: edgeTarget.subarray(0, kept),
    edgeKind: edgeKind.subarray(0, kept),
    edgeRole: edgeRole.subarray(0, kept),
    edgeName: edgeName.subarray(0, kept),
  };
}

function findHandles({ nodeCount, nodeType, typeNames, firstEdge, edgeRole, edgeName, strings }: Snapshot): Uint8Array {
  const isHandle = new Uint8Array(edgeRole.length);
  const synthetic = typeNames.indexOf('synthetic');
  for (let node = 0; node < nodeCount; node++) {
    if (nodeType[node] !== synthetic) continue;
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      if (edgeRole[edge] === EdgeRole.Internal && HANDLE.test(strings.at(edgeName[edge])!)) isHandle[edge] = 1;
    }
  }
  return isHandle;
}

function reachedWithout({ nodeCount, firstEdge, edgeTarget, edgeKind }: Snapshot, isHandle: Uint8Array): Uint8Array {
  const reached = new Uint8Array(nodeCount);
  const stack = new Int32Array(nodeCount);
  reached[(stack[0] = ROOT_NODE)] = 1;
  for (let depth = 1; depth > 0;) {
    const node = stack[--depth];
    for (let edge = firstEdge[node], end = firstEdge[node + 1]; edge < end; edge++) {
      const target = edgeTarget[edge];
      if (reached[target] || isHandle[edge] || edgeKind[edge] === EdgeKind.Weak) continue;
      reached[target] = 1;
      stack[depth++] = target;
    }
  }
  return reached;
}
