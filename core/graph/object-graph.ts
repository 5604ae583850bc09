/** Node 0 stands for the roots, and every other node for an object. */
export const ROOT_NODE = 0;
export const NO_NODE = -1;

/** In order of strength. */
export enum EdgeKind {
  Strong,
  /** A word that looks like a pointer. */
  Ambiguous,
  /** To an object that is kept only so that its finalizer can run. */
  Finalizer,
  Weak,
}

export interface ObjectGraph {
  readonly nodeCount: number;
  /** The edges out of node n run from firstEdge[n] up to firstEdge[n + 1]. */
  readonly firstEdge: Int32Array;
  readonly edgeTarget: Int32Array;
  readonly edgeKind: Int32Array | Uint8Array;
  /** By edge, a node without which it holds nothing: for an ephemeron's value, its key. */
  readonly edgeKeys?: { get(edge: number): number | undefined };
}
