import { EdgeKind, ROOT_NODE } from '../graph/object-graph';
import { type Dump, EdgeRole } from './dump';

export const UNREACHED = -1;
export const NO_EDGE = -1;

export interface Distances {
  /** By node, the number of edges on its path from the root, or UNREACHED. */
  readonly distance: Int32Array;
  /** By node, the last edge of that path. NO_EDGE for the root and the unreached. */
  readonly pathEdge: Int32Array;
  /** By node, the node that this edge leaves. */
  readonly pathHolder: Int32Array;
}

/**
 * For each node a shortest path that has no weak edge: from the program's own roots if there is one, and otherwise from
 * the rest. A weak map's value is reached from the later of its key and its table.
 */
export function findDistances(dump: Dump): Distances {
  const { nodeCount, firstEdge, edgeTarget, edgeKind, edgeRole, edgeKeys } = dump;
  const distance = new Int32Array(nodeCount).fill(UNREACHED);
  const pathEdge = new Int32Array(nodeCount).fill(NO_EDGE);
  const pathHolder = new Int32Array(nodeCount);
  const scanned = new Uint8Array(nodeCount);
  const queue = new Int32Array(nodeCount);

  /** Goes on from the queue's first `tail` nodes. */
  const spread = (tail: number): void => {
    for (let head = 0; head < tail; head++) {
      const node = queue[head];
      scanned[node] = 1;
      for (let edge = firstEdge[node], end = firstEdge[node + 1]; edge < end; edge++) {
        const target = edgeTarget[edge];
        if (distance[target] !== UNREACHED || edgeKind[edge] === EdgeKind.Weak) continue;
        if (edgeRole[edge] >= EdgeRole.ValueOfKey && !scanned[edgeKeys?.get(edge) ?? node]) continue;
        distance[target] = distance[node] + 1;
        pathEdge[target] = edge;
        pathHolder[target] = node;
        queue[tail++] = target;
      }
    }
  };

  distance[ROOT_NODE] = 0;
  const programRoots = new Set(dump.programRoots);
  let tail = 0;
  for (let edge = firstEdge[ROOT_NODE]; edge < firstEdge[ROOT_NODE + 1]; edge++) {
    const target = edgeTarget[edge];
    if (!programRoots.has(target) || distance[target] !== UNREACHED || edgeKind[edge] === EdgeKind.Weak) continue;
    distance[target] = 1;
    pathEdge[target] = edge;
    queue[tail++] = target;
  }
  spread(tail);
  queue[0] = ROOT_NODE;
  spread(1);
  return { distance, pathEdge, pathHolder };
}
