import { type EdgeKind, NO_NODE, type ObjectGraph, ROOT_NODE } from './object-graph';

const UNREACHED = -1;

/** Shortest paths from one node, by default the roots, to every other, through edges no weaker than a given kind. */
export class ShortestPaths {
  private readonly parentEdge: Int32Array;
  private readonly parent: Int32Array;
  private readonly lengths: Int32Array;

  /** No path goes on from `deadEnd`. */
  constructor(
    { nodeCount, firstEdge, edgeTarget, edgeKind }: ObjectGraph,
    weakest: EdgeKind,
    private readonly start = ROOT_NODE,
    deadEnd = NO_NODE,
  ) {
    this.parentEdge = new Int32Array(nodeCount);
    this.lengths = new Int32Array(nodeCount);
    this.parent = new Int32Array(nodeCount).fill(UNREACHED);
    this.parent[start] = start;
    const queue = new Int32Array(nodeCount);
    queue[0] = start;
    for (let head = 0, tail = 1; head < tail; head++) {
      const node = queue[head];
      if (node === deadEnd) continue;
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        const target = edgeTarget[edge];
        if (edgeKind[edge] > weakest || this.parent[target] !== UNREACHED) continue;
        this.parent[target] = node;
        this.parentEdge[target] = edge;
        this.lengths[target] = this.lengths[node] + 1;
        queue[tail++] = target;
      }
    }
  }

  reaches(node: number): boolean {
    return this.parent[node] !== UNREACHED;
  }

  /** The number of edges on the way to a node that is reached. */
  lengthTo(node: number): number {
    return this.lengths[node];
  }

  /** The edges from the start to a node that is reached. */
  edgesTo(node: number): number[] {
    const edges: number[] = [];
    for (let at = node; at !== this.start; at = this.parent[at]) edges.push(this.parentEdge[at]);
    return edges.reverse();
  }
}
