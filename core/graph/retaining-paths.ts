import { asPart, inPieces, type Work } from '../work';
import { type EdgeKind, type ObjectGraph, ROOT_NODE } from './object-graph';
import { indexRetainers } from './retainers';
import { ShortestPaths } from './shortest-paths';

export interface RetainingPaths {
  /** The edges of each, from the roots on. The shortest come first, and none meets a node twice. */
  readonly paths: number[][];
  /** How many edges from the roots lead to the node in the end. */
  readonly rootCount: number;
  /** How many edges end in it, from what is reached without it. */
  readonly holderCount: number;
}

interface Candidate {
  readonly length: number;
  edges(): number[];
}

/**
 * Distinct paths to a node: the shortest from each root, and the shortest through each slot that holds it. Those are
 * the two places at which one would cut. The time is linear in the graph's size.
 */
export function* retainingPaths(
  graph: ObjectGraph,
  node: number,
  weakest: EdgeKind,
  limit: number,
): Work<RetainingPaths> {
  const { firstEdge, edgeTarget, edgeKind } = graph;
  const { reversed, originals } = yield* asPart(reverse(graph), 0, 0.6);
  const inward = yield* asPart(ShortestPaths.find(graph, weakest, ROOT_NODE, node), 0.6, 0.8);
  const outward = yield* asPart(ShortestPaths.find(reversed, weakest, node, ROOT_NODE), 0.8, 1);

  const byRoot = new Shortlist(limit);
  for (let edge = firstEdge[ROOT_NODE]; edge < firstEdge[ROOT_NODE + 1]; edge++) {
    const first = edgeTarget[edge];
    if (edgeKind[edge] > weakest || !outward.reaches(first)) continue;
    const onward = (): number[] => outward.edgesTo(first).map((back) => originals[back]);
    byRoot.offer({ length: outward.lengthTo(first) + 1, edges: () => [edge].concat(onward().reverse()) });
  }
  const byHolder = new Shortlist(limit);
  for (let back = reversed.firstEdge[node]; back < reversed.firstEdge[node + 1]; back++) {
    const holder = reversed.edgeTarget[back];
    if (reversed.edgeKind[back] > weakest || holder === node || !inward.reaches(holder)) continue;
    byHolder.offer({
      length: inward.lengthTo(holder) + 1,
      edges: () => inward.edgesTo(holder).concat(originals[back]),
    });
  }

  const paths: number[][] = [];
  for (const candidate of [...byRoot.best, ...byHolder.best].sort((a, b) => a.length - b.length)) {
    if (paths.length === limit) break;
    const edges = candidate.edges();
    if (!paths.some((path) => path[0] === edges[0] && path.at(-1) === edges.at(-1))) paths.push(edges);
  }
  return { paths, rootCount: byRoot.offered, holderCount: byHolder.offered };
}

/** The shortest few of what may be millions. */
class Shortlist {
  readonly best: Candidate[] = [];
  offered = 0;

  constructor(private readonly limit: number) {}

  offer(candidate: Candidate): void {
    const { best, limit } = this;
    this.offered++;
    best.splice(best.findLastIndex(({ length }) => length <= candidate.length) + 1, 0, candidate);
    if (best.length > limit) best.pop();
  }
}

/** The graph with every edge turned round, and for each of its edges the one that it was. */
function* reverse(graph: ObjectGraph): Work<{ reversed: ObjectGraph; originals: Int32Array }> {
  const { first, holder, edge } = yield* asPart(indexRetainers(graph), 0, 0.8);
  const edgeKind = new Uint8Array(edge.length);
  const copyKinds = (from: number, to: number): void => {
    for (let back = from; back < to; back++) edgeKind[back] = graph.edgeKind[edge[back]];
  };
  yield* asPart(inPieces(edge.length, copyKinds), 0.8, 1);
  return { reversed: { nodeCount: graph.nodeCount, firstEdge: first, edgeTarget: holder, edgeKind }, originals: edge };
}
