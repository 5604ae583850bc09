import { type ObjectGraph, ROOT_NODE } from './object-graph';
import type { Retainers } from './retainers';

export interface DominatorTree {
  /** By node, the nearest other node that is on every path to it. The root has itself. */
  readonly dominator: Int32Array;
  /** Every node, each after its dominator. */
  readonly order: Int32Array;
}

const UNSEEN = -1;

/** A depth-first spanning tree. A node's rank is its place in `order`. */
interface Spanning {
  readonly order: Int32Array;
  readonly rankOf: Int32Array;
  /** By rank, the rank of the parent. */
  readonly parent: Int32Array;
  /** The ranks from here on are of the nodes that no search reached. */
  readonly searched: number;
}

/**
 * Lengauer and Tarjan's algorithm, with path compression, over the edges that `counts` marks with 1. As in Chrome
 * DevTools, a node that none of those leads to is taken for a child of the root, and so shares in what it points to.
 * Whatever is still not reached hangs from the root and holds nothing.
 */
export function dominatorTree(graph: ObjectGraph, retainers: Retainers, counts: Uint8Array): DominatorTree {
  const spanning = span(graph, retainers, counts);
  const byRank = dominatorsByRank(spanning, retainers, counts);
  const { order, rankOf: dominator } = spanning;
  for (let rank = 0; rank < order.length; rank++) dominator[order[rank]] = order[byRank[rank]];
  return { dominator, order };
}

/** By node, the sum of the sizes of all that it dominates, itself included. */
export function dominatedSizes({ dominator, order }: DominatorTree, sizes: Float64Array): Float64Array {
  const sums = sizes.slice();
  for (let rank = order.length - 1; rank > 0; rank--) sums[dominator[order[rank]]] += sums[order[rank]];
  return sums;
}

function span({ nodeCount, firstEdge, edgeTarget }: ObjectGraph, retainers: Retainers, counts: Uint8Array): Spanning {
  const order = new Int32Array(nodeCount);
  const rankOf = new Int32Array(nodeCount).fill(UNSEEN);
  const parent = new Int32Array(nodeCount);
  /** By depth, the edge at which to go on. */
  const resumeAt = new Int32Array(nodeCount);

  /** Ranks all that is new from `start` on, and returns the next free rank. */
  const search = (start: number, free: number): number => {
    let rank = free++;
    order[rank] = start;
    rankOf[start] = rank;
    for (let depth = 0, edge = firstEdge[start], end = firstEdge[start + 1]; ;) {
      if (edge < end) {
        const target = edgeTarget[edge];
        if (counts[edge++] === 0 || rankOf[target] !== UNSEEN) continue;
        resumeAt[depth++] = edge;
        parent[free] = rank;
        rank = free++;
        order[rank] = target;
        rankOf[target] = rank;
        edge = firstEdge[target];
        end = firstEdge[target + 1];
      } else {
        if (depth === 0) return free;
        rank = parent[rank];
        edge = resumeAt[--depth];
        end = firstEdge[order[rank] + 1];
      }
    }
  };
  const isHeld = (node: number): boolean => {
    for (let entry = retainers.first[node]; entry < retainers.first[node + 1]; entry++) {
      if (counts[retainers.edge[entry]]) return true;
    }
    return false;
  };

  let free = search(ROOT_NODE, 0);
  for (let node = 0; free < nodeCount && node < nodeCount; node++) {
    if (rankOf[node] === UNSEEN && !isHeld(node)) free = search(node, free);
  }
  const searched = free;
  for (let node = 0; free < nodeCount; node++) {
    if (rankOf[node] !== UNSEEN) continue;
    order[free] = node;
    rankOf[node] = free++;
  }
  return { order, rankOf, parent, searched };
}

// A record in the forest: an ancestor, the least semidominator on the way up to it, and the rank which has that.
const ANCESTOR = 0;
const LEAST_SEMI = 1;
const BEST = 2;
const FIELDS = 3;

/** Every number in here is a rank. Those above the one in hand are linked into the forest. */
function dominatorsByRank(spanning: Spanning, retainers: Retainers, counts: Uint8Array): Int32Array {
  const { order, rankOf, parent, searched } = spanning;
  const { first, holder, edge } = retainers;
  const count = order.length;
  /** Replaces each parent as soon as that has been used. */
  const semi = parent;
  /** By rank, a record of the fields above: side by side, a step up the forest misses the cache only once. */
  const forest = new Int32Array(FIELDS * count);
  /** Until a rank has its dominator, the next in its semidominator's bucket. The root is in none, so 0 ends one. */
  const dominator = new Int32Array(count);
  const bucket = new Int32Array(count);
  const path = new Int32Array(count);

  /** Makes a linked rank's record cover the whole way up to an unlinked one, and returns where it starts. */
  const compress = (start: number, unlinked: number): number => {
    let depth = 0;
    let top = start;
    for (; forest[FIELDS * top + ANCESTOR] > unlinked; top = forest[FIELDS * top + ANCESTOR]) path[depth++] = top;
    let above = FIELDS * top;
    while (depth > 0) {
      const below = FIELDS * path[--depth];
      if (forest[above + LEAST_SEMI] < forest[below + LEAST_SEMI]) {
        forest[below + LEAST_SEMI] = forest[above + LEAST_SEMI];
        forest[below + BEST] = forest[above + BEST];
      }
      forest[below + ANCESTOR] = forest[above + ANCESTOR];
      above = below;
    }
    return above;
  };

  for (let rank = searched - 1; rank >= 0; rank--) {
    for (let waiting = bucket[rank]; waiting !== 0;) {
      const next = dominator[waiting];
      const record = compress(waiting, rank);
      dominator[waiting] = forest[record + LEAST_SEMI] < rank ? forest[record + BEST] : rank;
      waiting = next;
    }
    if (rank === 0) break;
    const node = order[rank];
    let least = parent[rank];
    for (let entry = first[node], end = first[node + 1]; entry < end && least > 0; entry++) {
      const from = rankOf[holder[entry]];
      if (from >= searched) continue;
      const candidate = from <= rank ? from : forest[compress(from, rank) + LEAST_SEMI];
      if (candidate < least && counts[edge[entry]] === 1) least = candidate;
    }
    forest[FIELDS * rank + ANCESTOR] = parent[rank];
    forest[FIELDS * rank + LEAST_SEMI] = semi[rank] = least;
    forest[FIELDS * rank + BEST] = rank;
    dominator[rank] = bucket[least];
    bucket[least] = rank;
  }
  for (let rank = 1; rank < searched; rank++) {
    if (dominator[rank] !== semi[rank]) dominator[rank] = dominator[dominator[rank]];
  }
  return dominator;
}
