import { WORD_BYTES } from '../../../heap/address';
import type { Store } from '../../../heap/store';
import type { CopyGeometry } from './geometry';

/**
 * Bounds the blocks that copying to-space's objects could take: if all survive, each gains a hash word, and they
 * reach the workers in the worst order. The bound never rises in a collection, so an accepted heap can always be copied.
 */
export class CopyReserve {
  /** `bytes` counts a hash word for every object. The fast path may raise it to `allowance`, and may not raise `largest`. */
  private readonly state: { bytes: number; largest: number; allowance: number };
  /** The part of `state` that stands for an old generation. */
  private readonly kept: { bytes: number; largest: number };

  constructor(
    store: Store,
    private readonly geometry: CopyGeometry,
  ) {
    this.state = store.record({ bytes: 0, largest: 0, allowance: 0 });
    this.kept = store.record({ bytes: 0, largest: 0 });
  }

  get blocks(): number {
    return this.state.bytes === 0 ? 0 : this.blocksFor(this.state.bytes, this.state.largest);
  }

  /** What `blocks` would be with one more object. */
  blocksWith(objectBytes: number): number {
    return this.blocksFor(this.state.bytes + objectBytes + WORD_BYTES, Math.max(this.state.largest, objectBytes));
  }

  isWithinAllowance(objectBytes: number): boolean {
    const { state } = this;
    return objectBytes <= state.largest && state.bytes + objectBytes + WORD_BYTES <= state.allowance;
  }

  add(objectBytes: number): void {
    const { state } = this;
    state.bytes += objectBytes + WORD_BYTES;
    if (objectBytes > state.largest) state.largest = objectBytes;
  }

  /** Lets the fast path go on for as long as the reserve stays within this many blocks. */
  allow(blocks: number): void {
    this.state.allowance = (blocks - this.spareBlocks) * this.leastFill(this.state.largest);
  }

  reset(): void {
    this.state.bytes = this.state.largest = this.state.allowance = 0;
  }

  /** Makes the objects so far the old generation. */
  keep(): void {
    this.kept.bytes = this.state.bytes;
    this.kept.largest = this.state.largest;
  }

  /** As `reset`, for a collection that leaves the old generation where it is. */
  resetToKept(): void {
    Object.assign(this.state, this.kept, { allowance: 0 });
  }

  private blocksFor(bytes: number, largest: number): number {
    return Math.ceil(bytes / this.leastFill(largest)) + this.spareBlocks;
  }

  /** A block is left only when a copy, at most a word larger than `largest`, does not fit in its tail. A lone one never is. */
  private leastFill(largest: number): number {
    const { blockBytes, isUndivided } = this.geometry;
    return isUndivided ? blockBytes : blockBytes - largest;
  }

  /** Every allocator ends in a block that may be nearly empty; rounding up pays for one of them. */
  private get spareBlocks(): number {
    return this.geometry.copyAllocators - 1;
  }
}
