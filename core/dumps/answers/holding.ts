import { EdgeKind, NO_NODE, ROOT_NODE } from '../../graph/object-graph';
import { UNREACHED } from '../distances';
import { select } from './buckets';
import { type Hop, isEphemeron } from './dialect';
import type { DumpIndex } from './dump-index';
import { partnerOf, twinOf } from './shortest-path';

/** What an edge is to someone who wants its target freed. */
export enum Hold {
  NotYetKnown,
  None,
  Clearable,
  Fixed,
}

/** References, by their places in the index of retainers. */
export type Entries = Int32Array;

export function hopAt({ retainers }: DumpIndex, entry: number): Hop {
  return { holder: retainers.holder[entry], edge: retainers.edge[entry] };
}

export interface Freed {
  readonly nodes: Int32Array;
  /** By node, 1 if it is one of them. */
  readonly isDead: Uint8Array;
}

/** Which references keep objects alive, which of them a program can clear, and what follows if it does. */
export class Holding {
  /** By node, 1 if it stays alive whatever the program clears. */
  readonly pinned: Uint8Array;
  /** Nodes that the runtime holds just now, and will let go by itself. No cut counts those references. */
  readonly heldInPassing: number[] = [];
  private readonly holds: Uint8Array;

  constructor(readonly index: DumpIndex) {
    const { nodeCount, firstEdge, edgeTarget } = index.dump;
    this.holds = new Uint8Array(edgeTarget.length);
    this.pinned = new Uint8Array(nodeCount);
    const stack = new Int32Array(nodeCount);
    let depth = 0;
    const pin = (node: number): void => {
      this.pinned[node] = 1;
      stack[depth++] = node;
    };
    pin(ROOT_NODE);
    // What is alive for a reason that the dump lacks is not freed by any cut that the dump can show.
    if (index.dialect.missingReferences) index.distance.forEach((away, node) => away === UNREACHED && pin(node));
    while (depth > 0) {
      const node = stack[--depth];
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        if (!this.pinned[edgeTarget[edge]] && this.holdOf(node, edge) === Hold.Fixed) pin(edgeTarget[edge]);
      }
    }
  }

  holdOf(holder: number, edge: number): Hold {
    return (this.holds[edge] ||= this.findHold(holder, edge));
  }

  private findHold(holder: number, edge: number): Hold {
    const { dump, dialect, distance } = this.index;
    if (dump.edgeKind[edge] === EdgeKind.Weak) return Hold.None;
    if (distance[holder] === UNREACHED && !dialect.missingReferences) return Hold.None;
    if (isEphemeron(dump, edge)) {
      const partner = partnerOf(this.index, { holder, edge });
      return partner !== NO_NODE && distance[partner] === UNREACHED ? Hold.None : Hold.Clearable;
    }
    if (dialect.isMirror(holder, edge)) return Hold.None;
    if (dialect.isPassing?.(holder, edge)) {
      this.heldInPassing.push(dump.edgeTarget[edge]);
      return Hold.None;
    }
    return dialect.canClear(holder, edge) ? Hold.Clearable : Hold.Fixed;
  }

  /**
   * The nodes that die if these references are cleared. Only those whose shortest path is broken
   * can, so it suspects those, and then acquits each that something alive still holds.
   */
  freedBy(cut: Entries): Freed {
    const { dump, retainers, pathEdge } = this.index;
    const { nodeCount, firstEdge, edgeTarget } = dump;
    const isCleared = this.markCleared(cut);
    const isDead = new Uint8Array(nodeCount);
    const suspects = new Int32Array(nodeCount);
    let count = 0;
    const suspect = (node: number): void => {
      if (isDead[node] || this.pinned[node]) return;
      isDead[node] = 1;
      suspects[count++] = node;
    };
    for (const entry of cut) suspect(edgeTarget[retainers.edge[entry]]);
    for (let at = 0; at < count; at++) {
      for (let edge = firstEdge[suspects[at]], end = firstEdge[suspects[at] + 1]; edge < end; edge++) {
        const onPath = pathEdge[edgeTarget[edge]];
        if (onPath === edge || (isEphemeron(dump, edge) && isEphemeron(dump, onPath))) suspect(edgeTarget[edge]);
      }
    }

    const stillHolds = (holder: number, edge: number): boolean =>
      !isCleared[edge] &&
      this.holdOf(holder, edge) !== Hold.None &&
      !(isEphemeron(dump, edge) && isDead[partnerOf(this.index, { holder, edge })]);
    const stack = new Int32Array(count);
    for (const node of suspects.subarray(0, count)) {
      let entry = retainers.first[node];
      const last = isDead[node] ? retainers.first[node + 1] : entry;
      while (
        entry < last &&
        (isDead[retainers.holder[entry]] || !stillHolds(retainers.holder[entry], retainers.edge[entry]))
      )
        entry++;
      if (entry === last) continue;
      isDead[node] = 0;
      stack[0] = node;
      for (let depth = 1; depth > 0;) {
        const alive = stack[--depth];
        for (let edge = firstEdge[alive], end = firstEdge[alive + 1]; edge < end; edge++) {
          if (!isDead[edgeTarget[edge]] || !stillHolds(alive, edge)) continue;
          isDead[edgeTarget[edge]] = 0;
          stack[depth++] = edgeTarget[edge];
        }
      }
    }
    return { nodes: select(suspects.subarray(0, count), (node) => isDead[node] === 1), isDead };
  }

  /** Deleting a weak map's entry takes both of its edges. */
  private markCleared(cut: Entries): Uint8Array {
    const isCleared = new Uint8Array(this.holds.length);
    for (const entry of cut) {
      const hop = hopAt(this.index, entry);
      isCleared[hop.edge] = 1;
      if (isEphemeron(this.index.dump, hop.edge)) isCleared[(twinOf(this.index, hop) ?? hop).edge] = 1;
    }
    return isCleared;
  }
}
