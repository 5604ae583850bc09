import type { Fact } from '../../../../protocol/heap';
import { type Address, formatBytes, hex, NULL } from '../../../heap/address';
import type { SparseTable } from '../../../heap/sparse-table';
import type { Host } from '../../../machine/host';
import type { Step } from '../../../machine/steps';
import { mmtk } from '../forwarding/upstream';
import type { Range } from '../spaces/side-table';
import type { BlockDescription, Space } from '../spaces/space';
import type { Probe } from '../view/reason';
import type { CopyingHeap } from './copying-heap';

const BUMP_ALLOCATOR = mmtk('util/alloc/bumpallocator.rs', 'BumpAllocator');

/** A semispace or a nursery: blocks are handed out in address order, and all given back at once. */
export class CopySpace implements Space, Range {
  readonly upstream = mmtk('policy/copyspace.rs', 'CopySpace');
  readonly start: Address;
  readonly end: Address;
  private readonly blockBytes: number;
  private readonly state: { cursor: Address; isFromSpace: boolean };
  /** For each block that an allocator has left, where its objects end. */
  private readonly fills: SparseTable;

  constructor(
    private readonly host: Host,
    private readonly heap: CopyingHeap,
    readonly name: string,
    { start, end }: Range,
  ) {
    this.start = start;
    this.end = end;
    this.blockBytes = heap.geometry.blockBytes;
    this.state = host.store.record({ cursor: start, isFromSpace: false });
    this.fills = host.store.sparseTable((end - start) / this.blockBytes);
  }

  /** True only from `becomeFromSpace` to `release`. */
  get isFromSpace(): boolean {
    return this.state.isFromSpace;
  }

  /** The end of its last block. */
  get cursor(): Address {
    return this.state.cursor;
  }

  get blockCount(): number {
    return (this.state.cursor - this.start) / this.blockBytes;
  }

  contains(address: Address): boolean {
    return address >= this.start && address < this.state.cursor;
  }

  /** `contains`, as a test of a `decide`. `role` is what to call the space. */
  holds(address: Address, role: string, probe?: Probe): boolean {
    const holds = this.contains(address);
    probe?.(
      `Is it in ${role}?`,
      holds,
      this.blockCount === 0 ? `${role} is empty` : `${hex(this.start)} to ${hex(this.cursor)}`,
    );
    return holds;
  }

  /** NULL if the space or the heap is full. */
  acquireBlock(): Address {
    const { blockBytes, host } = this;
    const block = this.state.cursor;
    if (block === this.end || host.budget.freeBytes < blockBytes) return NULL;
    this.state.cursor += blockBytes;
    host.budget.freeBytes -= blockBytes;
    host.memory.commit(block, block + blockBytes);
    return block;
  }

  setFill(block: Address, fill: Address): void {
    const index = (block - this.start) / this.blockBytes;
    this.fills.reach(index + 1);
    this.fills.items[index] = fill;
  }

  becomeFromSpace(): void {
    this.state.isFromSpace = true;
  }

  release(step: Step): void {
    const { start, cursor } = this;
    this.heap.starts.free(start, cursor, step);
    this.host.budget.freeBytes += cursor - start;
    this.state.cursor = start;
    this.state.isFromSpace = false;
  }

  blocks(): Address[] {
    return Array.from({ length: this.blockCount }, (_, index) => this.start + index * this.blockBytes);
  }

  blockContaining(address: Address): Address {
    return this.contains(address) ? address - ((address - this.start) % this.blockBytes) : NULL;
  }

  describeBlock(block: Address): BlockDescription {
    const { blockBytes: bytes, heap } = this;
    const allocator = [heap.mutator, ...heap.copyAllocators].find((each) => each.block === block);
    const fill = allocator?.cursor ?? this.fills.items[(block - this.start) / bytes];
    const facts: Fact[] = [{ name: 'used', value: formatBytes(fill - block) }];
    if (allocator !== undefined)
      facts.push({ name: 'cursor', value: hex(fill), note: `Where the allocator of ${allocator.name} goes on.` });
    const objects = heap.starts.within(block, fill);
    return { bytes, label: `${formatBytes(bytes)} block`, objects, cuts: [fill], facts, upstream: BUMP_ALLOCATOR };
  }

  /** For the map, such as `To-space (copyspace0)`. */
  inRole(role: string): Space {
    return {
      name: `${role} (${this.name})`,
      upstream: this.upstream,
      blocks: () => this.blocks(),
      blockContaining: (address) => this.blockContaining(address),
      describeBlock: (block) => this.describeBlock(block),
    };
  }
}
