import { type Address, WORD_BYTES } from '../../../heap/address';
import type { IntList } from '../../../heap/int-list';
import type { Store } from '../../../heap/store';

/** ProcessEdgesWork::CAPACITY. */
export const MAX_PACKET_EDGES = 4096;

/** An edge is two ints: an object and the address of one of its slots, or NULL and the index of a root. */
export const EDGE_INTS = 2;

/** The packets of edges that wait for a worker. The newest goes first. */
export class EdgePackets {
  readonly edges: IntList;
  /** Where each packet ends in `edges`. Edges after the last belong to a packet that is being filled. */
  private readonly ends: IntList;

  constructor(
    store: Store,
    readonly capacity: number,
  ) {
    this.edges = store.list();
    this.ends = store.list();
  }

  get count(): number {
    return this.ends.length;
  }

  /** No step may come between the first `add` and `flush`. */
  add(owner: Address, slot: number): void {
    this.edges.push(owner);
    this.edges.push(slot);
  }

  /** Adds the owner's slots from `start` up to `end`. */
  addSlots(owner: Address, start: Address, end: Address): void {
    if (start >= end) return;
    const { edges } = this;
    let { length } = edges;
    edges.reserve(length + ((end - start + WORD_BYTES - 1) >> 3) * EDGE_INTS);
    const { items } = edges;
    for (let slot = start; slot < end; slot += WORD_BYTES) {
      items[length++] = owner;
      items[length++] = slot;
    }
    edges.length = length;
  }

  /** Cuts the edges just added into packets. */
  flush(): void {
    const { edges, ends } = this;
    for (let end = this.lastEnd; end < edges.length; ends.push(end))
      end = Math.min(edges.length, end + this.capacity * EDGE_INTS);
  }

  takeInto(packet: IntList): void {
    const { edges } = this;
    const end = this.ends.pop();
    edges.length = this.lastEnd;
    const start = edges.length;
    packet.reserve(end - start);
    const [from, to] = [edges.items, packet.items];
    for (let index = start; index < end; index++) to[index - start] = from[index];
    packet.length = end - start;
  }

  /** Where in `edges` the edge lies that has this many to be processed before it. */
  offsetOf(position: number): number {
    const { items } = this.ends;
    let ahead = position * EDGE_INTS;
    for (let packet = this.count - 1; packet > 0; packet--) {
      const start = items[packet - 1];
      if (start + ahead < items[packet]) return start + ahead;
      ahead -= items[packet] - start;
    }
    return ahead;
  }

  private get lastEnd(): number {
    return this.ends.length === 0 ? 0 : this.ends.items[this.ends.length - 1];
  }
}
