import { inPieces, type Work } from '../work';
import type { EdgeKind, ObjectGraph } from './object-graph';

const UNREACHED = -1;

/** Shortest paths from one node to every other, through edges no weaker than a given kind. */
export class ShortestPaths {
  private readonly parentEdge: Int32Array;
  private readonly parent: Int32Array;
  private readonly lengths: Int32Array;

  private constructor(
    nodeCount: number,
    private readonly start: number,
  ) {
    this.parentEdge = new Int32Array(nodeCount);
    this.lengths = new Int32Array(nodeCount);
    this.parent = new Int32Array(nodeCount).fill(UNREACHED);
    this.parent[start] = start;
  }

  /** No path goes on from `deadEnd`. */
  static *find(graph: ObjectGraph, weakest: EdgeKind, start: number, deadEnd: number): Work<ShortestPaths> {
    const { nodeCount, firstEdge, edgeTarget, edgeKind } = graph;
    const paths = new ShortestPaths(nodeCount, start);
    const { parent, parentEdge, lengths } = paths;
    const queue = new Int32Array(nodeCount);
    queue[0] = start;
    let tail = 1;
    const visit = (from: number, to: number): void => {
      for (let head = from; head < to; head++) {
        const node = queue[head];
        if (node === deadEnd) continue;
        for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
          const target = edgeTarget[edge];
          if (edgeKind[edge] > weakest || parent[target] !== UNREACHED) continue;
          parent[target] = node;
          parentEdge[target] = edge;
          lengths[target] = lengths[node] + 1;
          queue[tail++] = target;
        }
      }
    };
    yield* inPieces(nodeCount, visit, () => tail);
    return paths;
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
