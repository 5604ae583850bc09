import { EdgeKind, type ObjectGraph, ROOT_NODE } from '../graph/object-graph';

/** An ephemeron's node, its key's node, and the edge to its value. */
export interface EphemeronEdge {
  readonly holder: number;
  readonly key: number;
  readonly edge: number;
}

/** Makes each edge to a value, weak at first, as strong as the paths to both its ephemeron and its key. */
export function strengthenValues(graph: ObjectGraph, ephemerons: readonly EphemeronEdge[]): void {
  if (ephemerons.length === 0) return;
  const { nodeCount, firstEdge, edgeTarget, edgeKind } = graph;
  const concerning = new Map<number, EphemeronEdge[]>();
  for (const ephemeron of ephemerons) {
    for (const node of [ephemeron.holder, ephemeron.key]) {
      if (!concerning.has(node)) concerning.set(node, []);
      concerning.get(node)!.push(ephemeron);
    }
  }
  for (const strength of [EdgeKind.Strong, EdgeKind.Ambiguous, EdgeKind.Finalizer]) {
    const reached = new Uint8Array(nodeCount);
    for (const stack = [ROOT_NODE]; stack.length > 0;) {
      const node = stack.pop()!;
      if (reached[node]) continue;
      reached[node] = 1;
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        if (edgeKind[edge] <= strength) stack.push(edgeTarget[edge]);
      }
      for (const { holder, key, edge } of concerning.get(node) ?? []) {
        if (!reached[holder] || !reached[key]) continue;
        edgeKind[edge] = Math.min(edgeKind[edge], strength);
        stack.push(edgeTarget[edge]);
      }
    }
  }
}
