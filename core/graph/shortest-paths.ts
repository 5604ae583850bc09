import { type EdgeKind, type ObjectGraph, ROOT_NODE } from './object-graph';

const UNREACHED = -1;

/** Shortest paths from the roots to every node, through edges no weaker than a given kind. */
export class ShortestPaths {
  private readonly parentEdge: Int32Array;
  private readonly parent: Int32Array;

  constructor({ nodeCount, firstEdge, edgeTarget, edgeKind }: ObjectGraph, weakest: EdgeKind) {
    this.parentEdge = new Int32Array(nodeCount);
    this.parent = new Int32Array(nodeCount).fill(UNREACHED);
    this.parent[ROOT_NODE] = ROOT_NODE;
    const queue = new Int32Array(nodeCount);
    for (let head = 0, tail = 1; head < tail; head++) {
      const node = queue[head];
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        const target = edgeTarget[edge];
        if (edgeKind[edge] > weakest || this.parent[target] !== UNREACHED) continue;
        this.parent[target] = node;
        this.parentEdge[target] = edge;
        queue[tail++] = target;
      }
    }
  }

  reaches(node: number): boolean {
    return this.parent[node] !== UNREACHED;
  }

  /** The edges from the roots to a node that is reached. */
  edgesTo(node: number): number[] {
    const edges: number[] = [];
    for (let at = node; at !== ROOT_NODE; at = this.parent[at]) edges.push(this.parentEdge[at]);
    return edges.reverse();
  }
}
