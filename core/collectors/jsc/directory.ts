import { type Address, NULL } from '../../heap/address';
import type { IntList } from '../../heap/int-list';
import type { Store } from '../../heap/store';
import { cellsPerBlock } from './geometry';

export enum Bit {
  Live,
  Empty,
  Allocated,
  CanAllocateButNotEmpty,
  Destructible,
  Eden,
  Unswept,
  MarkingNotEmpty,
  MarkingRetired,
}
const BIT_COUNT = 9;

/** The blocks of one cell size in one subspace, with nine bits about each. */
export class BlockDirectory {
  readonly cellCount: number;
  /** The bytes from the start of a block to the end of its last cell. */
  readonly payloadBytes: number;
  /** By index; NULL where a block has been removed. */
  private readonly blocks: IntList;
  private readonly freeIndices: IntList;
  /** A segment for every 32 blocks: one int for each kind of bit. */
  private readonly bits: IntList;
  private readonly cursors: { allocation: number; empty: number; unswept: number };

  constructor(
    store: Store,
    readonly id: number,
    readonly cellBytes: number,
    readonly needsDestruction: boolean,
  ) {
    this.cellCount = cellsPerBlock(cellBytes);
    this.payloadBytes = this.cellCount * cellBytes;
    this.blocks = store.list();
    this.freeIndices = store.list();
    this.bits = store.list();
    this.cursors = store.record({ allocation: 0, empty: 0, unswept: 0 });
  }

  has(bit: Bit, index: number): boolean {
    return (this.bits.items[(index >> 5) * BIT_COUNT + bit] & (1 << index)) !== 0;
  }

  set(bit: Bit, index: number, value: boolean): void {
    const word = (index >> 5) * BIT_COUNT + bit;
    if (value) this.bits.items[word] |= 1 << index;
    else this.bits.items[word] &= ~(1 << index);
  }

  /** Gives the block's index. */
  add(block: Address): number {
    const index = this.freeIndices.length > 0 ? this.freeIndices.pop() : this.blocks.extend(1);
    if ((index >> 5) * BIT_COUNT === this.bits.length) this.bits.extend(BIT_COUNT);
    this.blocks.items[index] = block;
    this.set(Bit.Live, index, true);
    this.set(Bit.Empty, index, true);
    return index;
  }

  remove(index: number): void {
    this.blocks.items[index] = NULL;
    this.freeIndices.push(index);
    for (let bit = 0; bit < BIT_COUNT; bit++) this.set(bit, index, false);
  }

  findBlockForAllocation(): Address {
    const index = this.find(this.cursors.allocation, Bit.CanAllocateButNotEmpty, Bit.Empty);
    this.cursors.allocation = index;
    if (index === this.blocks.length) return NULL;
    this.cursors.allocation++;
    this.set(Bit.CanAllocateButNotEmpty, index, false);
    return this.blocks.items[index];
  }

  findEmptyBlockToSteal(): Address {
    return this.blockAt((this.cursors.empty = this.find(this.cursors.empty, Bit.Empty)));
  }

  findBlockToSweep(): Address {
    return this.blockAt((this.cursors.unswept = this.find(this.cursors.unswept, Bit.Unswept)));
  }

  /** Marks are sticky, and so are these summaries of them: only a full collection forgets them. */
  beginMarkingForFullCollection(): void {
    this.forEachSegment((bits) => (bits[Bit.MarkingNotEmpty] = bits[Bit.MarkingRetired] = 0));
  }

  endMarking(): void {
    this.forEachSegment((bits) => {
      bits[Bit.Allocated] = 0;
      bits[Bit.Empty] = bits[Bit.Live] & ~bits[Bit.MarkingNotEmpty];
      bits[Bit.CanAllocateButNotEmpty] = bits[Bit.Live] & bits[Bit.MarkingNotEmpty] & ~bits[Bit.MarkingRetired];
      // This forgets which blocks have been swept already. Zapping keeps their destructors from running again.
      if (this.needsDestruction) bits[Bit.Destructible] = bits[Bit.Live];
    });
  }

  snapshotUnswept(isFull: boolean): void {
    this.forEachSegment((bits) => (bits[Bit.Unswept] = isFull ? bits[Bit.Live] : bits[Bit.Unswept] | bits[Bit.Eden]));
  }

  prepareForAllocation(): void {
    this.cursors.allocation = this.cursors.empty = this.cursors.unswept = 0;
    this.forEachSegment((bits) => (bits[Bit.Eden] = 0));
  }

  private blockAt(index: number): Address {
    return index < this.blocks.length ? this.blocks.items[index] : NULL;
  }

  /** The first index from `start` on with either bit, or else the number of blocks. */
  private find(start: number, bit: Bit, orBit = bit): number {
    let index = start;
    while (index < this.blocks.length && !this.has(bit, index) && !this.has(orBit, index)) index++;
    return index;
  }

  private forEachSegment(change: (bits: Int32Array) => void): void {
    for (let start = 0; start < this.bits.length; start += BIT_COUNT)
      change(this.bits.items.subarray(start, start + BIT_COUNT));
  }
}
