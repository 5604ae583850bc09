import { asPart, inPieces, type Work } from '../work';
import { EdgeKind, NO_NODE, type ObjectGraph, ROOT_NODE } from './object-graph';

export interface RetainedSize {
  readonly objects: number;
  readonly bytes: number;
}

/** The nodes that are strongly reachable now and would not be without this one, itself included. */
export function* retainedSize(graph: ObjectGraph, node: number, bytesOf: (node: number) => number): Work<RetainedSize> {
  const now = yield* asPart(reachedWithout(graph, NO_NODE), 0, 0.4);
  const without = yield* asPart(reachedWithout(graph, node), 0.4, 0.8);
  const size = { objects: 0, bytes: 0 };
  const addUp = (from: number, to: number): void => {
    for (let each = from; each < to; each++) {
      if (now[each] === without[each]) continue;
      size.objects++;
      size.bytes += bytesOf(each);
    }
  };
  yield* asPart(inPieces(graph.nodeCount, addUp), 0.8, 1);
  return size;
}

/** 1 for each node that strong edges lead to, by a way that avoids `avoided`. */
function* reachedWithout(graph: ObjectGraph, avoided: number): Work<Uint8Array> {
  const { nodeCount, firstEdge, edgeTarget, edgeKind, edgeKeys } = graph;
  const reached = new Uint8Array(nodeCount);
  const queue = new Int32Array(nodeCount);
  let tail = 0;
  const reach = (node: number): void => {
    if (reached[node] || node === avoided) return;
    reached[node] = 1;
    queue[tail++] = node;
  };
  /** By key, the values that are reached once it is. */
  const waiting = new Map<number, number[]>();
  reach(ROOT_NODE);
  const visit = (from: number, to: number): void => {
    for (let head = from; head < to; head++) {
      const node = queue[head];
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        if (edgeKind[edge] !== EdgeKind.Strong) continue;
        const key = edgeKeys?.get(edge);
        if (key === undefined || reached[key]) reach(edgeTarget[edge]);
        else if (waiting.has(key)) waiting.get(key)!.push(edgeTarget[edge]);
        else waiting.set(key, [edgeTarget[edge]]);
      }
      waiting.get(node)?.forEach(reach);
    }
  };
  yield* inPieces(nodeCount, visit, () => tail);
  return reached;
}
