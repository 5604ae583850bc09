import { EdgeKind, ROOT_NODE } from '../../graph/object-graph';
import type { Dump } from '../dump';

/** A dump may have garbage that points to live objects. That must not take them from the objects that do retain them. */
export function withOwnership(dump: Dump): Dump {
  return { ...dump, owningEdges: () => findOwningEdges(dump) };
}

function findOwningEdges({ nodeCount, firstEdge, edgeTarget, edgeKind }: Dump): Uint8Array {
  const owns = new Uint8Array(edgeTarget.length);
  const isLive = new Uint8Array(nodeCount);
  const stack = new Int32Array(nodeCount);
  isLive[(stack[0] = ROOT_NODE)] = 1;
  for (let depth = 1; depth > 0;) {
    const node = stack[--depth];
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      if (edgeKind[edge] === EdgeKind.Weak) continue;
      owns[edge] = 1;
      if (!isLive[edgeTarget[edge]]) isLive[(stack[depth++] = edgeTarget[edge])] = 1;
    }
  }
  for (let node = 0; node < nodeCount; node++) {
    for (let edge = firstEdge[node]; !isLive[node] && edge < firstEdge[node + 1]; edge++) {
      if (edgeKind[edge] !== EdgeKind.Weak && !isLive[edgeTarget[edge]]) owns[edge] = 1;
    }
  }
  return owns;
}
