import { type Address, NULL, WORD_BYTES } from '../../heap/address';
import type { Host } from '../../machine/host';
import type { Step } from '../../machine/steps';
import type { SideGcByte } from '../toolkit/forwarding/gc-byte';
import { KEEP_SIDE_FORWARDING_BITS } from './faults';
import type { Geometry } from './geometry';
import type { ObjectStarts } from './object-starts';

/** One semispace: blocks are handed out in address order, and all given back at once. */
export class CopySpace {
  readonly start: Address;
  readonly end: Address;
  private readonly state: { cursor: Address; isFromSpace: boolean };
  /** For each block that an allocator has left, where its objects end. */
  private readonly fills: Int32Array;
  private readonly keepsSideBits: boolean;

  constructor(
    private readonly host: Host,
    private readonly geometry: Geometry,
    private readonly starts: ObjectStarts,
    private readonly side: SideGcByte | undefined,
    readonly index: number,
  ) {
    this.start = geometry.start + index * geometry.copySpaceBytes;
    this.end = this.start + geometry.copySpaceBytes;
    this.state = host.store.record({ cursor: this.start, isFromSpace: false });
    this.fills = host.store.table(geometry.copySpaceBytes / geometry.blockBytes);
    this.keepsSideBits = host.hasFault(KEEP_SIDE_FORWARDING_BITS);
  }

  /** True only from a collection's Prepare to its Release. */
  get isFromSpace(): boolean {
    return this.state.isFromSpace;
  }

  get cursor(): Address {
    return this.state.cursor;
  }

  get blockCount(): number {
    return (this.state.cursor - this.start) / this.geometry.blockBytes;
  }

  blocks(): Address[] {
    return Array.from({ length: this.blockCount }, (_, index) => this.start + index * this.geometry.blockBytes);
  }

  contains(address: Address): boolean {
    return address >= this.start && address < this.state.cursor;
  }

  /** NULL if the space or the heap is full. */
  acquireBlock(): Address {
    const { blockBytes } = this.geometry;
    const block = this.state.cursor;
    if (block === this.end || this.host.budget.freeBytes < blockBytes) return NULL;
    const end = (this.state.cursor += blockBytes);
    this.host.budget.freeBytes -= blockBytes;
    this.host.memory.commit(block, end);
    this.starts.commit(block, end);
    this.side?.commit(block, end);
    return block;
  }

  fillOf(block: Address): Address {
    return this.fills[(block - this.start) / this.geometry.blockBytes];
  }

  setFill(block: Address, fill: Address): void {
    this.fills[(block - this.start) / this.geometry.blockBytes] = fill;
  }

  becomeFromSpace(): void {
    this.state.isFromSpace = true;
    // Side bits outlive the objects that they were set for, and a new object would pass for forwarded.
    if (!this.keepsSideBits) this.side?.zero(this.start, this.state.cursor);
  }

  release(step: Step): void {
    const { host, starts, start, cursor } = this;
    // One at a time for whoever is watching, so that the heap is truthful at each event.
    for (const object of host.events.watched.free ? starts.within(start, cursor) : []) {
      host.free(object, object + WORD_BYTES, step);
      starts.remove(object);
    }
    host.free(start, cursor, step);
    starts.clear(start, cursor);
    host.budget.freeBytes += cursor - start;
    this.state.cursor = start;
    this.state.isFromSpace = false;
  }
}
