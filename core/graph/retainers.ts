import { asPart, inPieces, type Work } from '../work';
import type { ObjectGraph } from './object-graph';

/** Every edge, by its target. The entries for node n run from first[n] up to first[n + 1], in the edges' order. */
export interface Retainers {
  readonly first: Int32Array;
  /** By entry, the node that the edge leaves. */
  readonly holder: Int32Array;
  readonly edge: Int32Array;
}

export function* indexRetainers({ nodeCount, firstEdge, edgeTarget }: ObjectGraph): Work<Retainers> {
  const edgeCount = firstEdge[nodeCount];
  const first = new Int32Array(nodeCount + 1);
  const countEdges = (from: number, to: number): void => {
    for (let edge = from; edge < to; edge++) first[edgeTarget[edge]]++;
  };
  yield* asPart(inPieces(edgeCount, countEdges), 0, 0.3);
  for (let node = 0; node < nodeCount; node++) first[node + 1] += first[node];
  // Each node's entry in `first` is now the end of its range, and comes down to the start as the range fills.
  const [holder, edges] = [new Int32Array(edgeCount), new Int32Array(edgeCount)];
  const fillBackwards = (from: number, to: number): void => {
    for (let node = nodeCount - 1 - from; node >= nodeCount - to; node--) {
      for (let edge = firstEdge[node + 1] - 1, start = firstEdge[node]; edge >= start; edge--) {
        const entry = --first[edgeTarget[edge]];
        holder[entry] = node;
        edges[entry] = edge;
      }
    }
  };
  yield* asPart(inPieces(nodeCount, fillBackwards), 0.3, 1);
  return { first, holder, edge: edges };
}
