import type { ObjectGraph } from './object-graph';

/** Every edge, by its target. The entries for node n run from first[n] up to first[n + 1], in the edges' order. */
export interface Retainers {
  readonly first: Int32Array;
  /** By entry, the node that the edge leaves. */
  readonly holder: Int32Array;
  readonly edge: Int32Array;
}

export function indexRetainers({ nodeCount, firstEdge, edgeTarget }: ObjectGraph): Retainers {
  const edgeCount = firstEdge[nodeCount];
  const first = new Int32Array(nodeCount + 1);
  for (let edge = 0; edge < edgeCount; edge++) first[edgeTarget[edge]]++;
  for (let node = 0; node < nodeCount; node++) first[node + 1] += first[node];
  // Each node's entry in `first` is now the end of its range, and comes down to the start as the range fills.
  const [holder, edges] = [new Int32Array(edgeCount), new Int32Array(edgeCount)];
  for (let node = nodeCount - 1, edge = edgeCount - 1; node >= 0; node--) {
    for (const start = firstEdge[node]; edge >= start; edge--) {
      const entry = --first[edgeTarget[edge]];
      holder[entry] = node;
      edges[entry] = edge;
    }
  }
  return { first, holder, edge: edges };
}
