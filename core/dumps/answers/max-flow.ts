import { NO_EDGE } from '../distances';
import { type Entries, Hold, type Holding } from './holding';
import type { Job } from './job';

const WORK_BETWEEN_PAUSES = 100_000;

/** A set of nodes that would die, and the references that lead into it. */
export interface Region {
  readonly nodes: Int32Array;
  /** By node, 1 if it is in the set. */
  readonly isInside: Uint8Array;
  readonly cut: Entries;
}

/** Counts down as edges are looked at. */
export interface Budget {
  left: number;
}

/** Whether an edge that holds its target is part of the problem in hand. */
export type EdgeFilter = (holder: number, edge: number) => boolean;

/**
 * Ford and Fulkerson's method, searching backwards from the targets, so that it sees only what leads to them. A clearable
 * reference carries one unit, and a fixed one any number. Of all the minimum cuts it gives the one nearest to the targets,
 * which frees the least besides. None of the targets may be pinned. It gives up once the flow reaches `limit`,
 * or the budget runs out.
 */
export function* minimumCut(
  holding: Holding,
  targets: Int32Array,
  counts: EdgeFilter,
  limit: number,
  budget: Budget,
): Job<Region | undefined> {
  const { pinned, index } = holding;
  const { retainers, pathEdge, pathHolder } = index;
  const { nodeCount, firstEdge, edgeTarget } = index.dump;
  const flow = new Int32Array(edgeTarget.length);
  const carriesFlow = new Uint8Array(nodeCount);
  const isInside = new Uint8Array(nodeCount);
  /** By node, how many of its ways this round has tried: its shortest path, its retainers, then undoing its outflow. */
  const tried = new Int32Array(nodeCount);
  const isListed = new Uint8Array(nodeCount);
  const seen = new Int32Array(nodeCount);
  /** By depth, a node, and the edge by which the search left it: the complement, if it went against the flow. */
  const [stack, taken] = [new Int32Array(nodeCount), new Int32Array(nodeCount)];
  let seenCount = 0;

  const enter = (node: number): void => {
    isInside[node] = 1;
    if (!isListed[node]) seen[seenCount++] = node;
    isListed[node] = 1;
  };
  const hasRoom = (holder: number, edge: number): boolean => {
    const hold = holding.holdOf(holder, edge);
    return hold === Hold.Fixed || (hold === Hold.Clearable && flow[edge] === 0 && counts(holder, edge));
  };

  /** Moves one unit from a pinned node to the target. What proves to be a dead end stays marked for the round. */
  const augment = (target: number): boolean => {
    stack[0] = target;
    for (let depth = 0; depth >= 0; budget.left--) {
      const node = stack[depth];
      const way = tried[node];
      const inCount = retainers.first[node + 1] - retainers.first[node];
      let next: number, step: number;
      if (way <= inCount) {
        const entry = retainers.first[node] + way - 1;
        next = way === 0 ? pathHolder[node] : retainers.holder[entry];
        step = way === 0 ? pathEdge[node] : retainers.edge[entry];
        if (step === NO_EDGE || isInside[next] || !hasRoom(next, step)) {
          tried[node]++;
          continue;
        }
      } else {
        const edge = firstEdge[node] + way - inCount - 1;
        if (!carriesFlow[node] || edge >= firstEdge[node + 1]) {
          depth--;
          continue;
        }
        next = edgeTarget[edge];
        step = ~edge;
        if (flow[edge] === 0 || isInside[next]) {
          tried[node]++;
          continue;
        }
      }
      taken[depth] = step;
      if (!pinned[next]) {
        enter(next);
        stack[++depth] = next;
        continue;
      }
      for (; depth >= 0; depth--) {
        if (taken[depth] < 0) flow[~taken[depth]]--;
        else flow[taken[depth]]++;
        if (depth === 0) continue;
        carriesFlow[stack[depth]] = 1;
        isInside[stack[depth]] = 0;
      }
      return true;
    }
    return false;
  };

  let pauseAt = budget.left;
  // A round that moves nothing has marked exactly the nodes from which a target can still be reached.
  for (let total = 0, before = -1; total > before;) {
    if (budget.left < 0) return undefined;
    before = total;
    for (const node of seen.subarray(0, seenCount)) isInside[node] = isListed[node] = tried[node] = 0;
    seenCount = 0;
    targets.forEach(enter);
    for (const target of targets) {
      for (let hasMoved = true; hasMoved;) {
        if (budget.left <= pauseAt) {
          pauseAt = budget.left - WORK_BETWEEN_PAUSES;
          yield;
        }
        hasMoved = augment(target);
        if (hasMoved && (++total >= limit || budget.left < 0)) return undefined;
      }
    }
  }
  const nodes = seen.subarray(0, seenCount);
  return { nodes, isInside, cut: edgesInto(holding, nodes, isInside, counts) };
}

/** The targets, and all that holds them by fixed references: its cut is the clearable references nearest to them. */
export function nearestCut(holding: Holding, targets: Int32Array, counts: EdgeFilter): Region {
  const { dump, retainers } = holding.index;
  const isInside = new Uint8Array(dump.nodeCount);
  const queue = new Int32Array(dump.nodeCount);
  queue.set(targets);
  for (const target of targets) isInside[target] = 1;
  let tail = targets.length;
  for (let head = 0; head < tail; head++) {
    for (let entry = retainers.first[queue[head]]; entry < retainers.first[queue[head] + 1]; entry++) {
      const holder = retainers.holder[entry];
      if (isInside[holder] || holding.holdOf(holder, retainers.edge[entry]) !== Hold.Fixed) continue;
      isInside[holder] = 1;
      queue[tail++] = holder;
    }
  }
  const nodes = queue.subarray(0, tail);
  return { nodes, isInside, cut: edgesInto(holding, nodes, isInside, counts) };
}

function edgesInto(holding: Holding, nodes: Int32Array, isInside: Uint8Array, counts: EdgeFilter): Entries {
  const { retainers } = holding.index;
  const cut = new Int32Array(retainers.edge.length);
  let size = 0;
  for (const node of nodes) {
    for (let entry = retainers.first[node]; entry < retainers.first[node + 1]; entry++) {
      const holder = retainers.holder[entry];
      const edge = retainers.edge[entry];
      if (!isInside[holder] && holding.holdOf(holder, edge) !== Hold.None && counts(holder, edge)) cut[size++] = entry;
    }
  }
  return cut.slice(0, size);
}
