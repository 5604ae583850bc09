import type { Address } from './address';
import type { Memory } from './memory';

/** Operates on bitmaps of one size that lie in the heap's own bytes, each named by its address. */
export class Bitmaps {
  private readonly i32: Int32Array;
  private readonly length: number;

  constructor(memory: Memory, bits: number) {
    this.i32 = memory.i32;
    this.length = bits / 32;
  }

  /** The address of the 32 bits that hold `bit`. */
  wordOf(bitmap: Address, bit: number): Address {
    return bitmap + ((bit >> 5) << 2);
  }

  get(bitmap: Address, bit: number): boolean {
    return (this.i32[(bitmap >> 2) + (bit >> 5)] & (1 << bit)) !== 0;
  }

  set(bitmap: Address, bit: number): void {
    this.i32[(bitmap >> 2) + (bit >> 5)] |= 1 << bit;
  }

  clear(bitmap: Address, bit: number): void {
    this.i32[(bitmap >> 2) + (bit >> 5)] &= ~(1 << bit);
  }

  /** Sets the bit, and tells whether it was set already. */
  testAndSet(bitmap: Address, bit: number): boolean {
    const was = this.get(bitmap, bit);
    if (!was) this.set(bitmap, bit);
    return was;
  }

  clearAll(bitmap: Address): void {
    this.i32.fill(0, bitmap >> 2, (bitmap >> 2) + this.length);
  }

  copy(to: Address, from: Address): void {
    this.i32.copyWithin(to >> 2, from >> 2, (from >> 2) + this.length);
  }

  isEmpty(bitmap: Address): boolean {
    return this.view(bitmap).every((word) => word === 0);
  }

  /** Whether every bit of `other` is set in `bitmap`. */
  subsumes(bitmap: Address, other: Address): boolean {
    const words = this.view(bitmap);
    return this.view(other).every((word, index) => (word & ~words[index]) === 0);
  }

  private view(bitmap: Address): Int32Array {
    return this.i32.subarray(bitmap >> 2, (bitmap >> 2) + this.length);
  }
}
