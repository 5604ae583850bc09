import type { Store } from '../heap/store';

// The 48-bit state is kept as a 16-bit top and a 32-bit bottom.
const MULTIPLIER_TOP = 0x5;
const MULTIPLIER_BOTTOM = 0xdeece66d | 0;
const MULTIPLIER_UPPER = 0xdeec;
const MULTIPLIER_LOWER = 0xe66d;
const INCREMENT = 11;
const TOP = 0;
const BOTTOM = 1;

/** The generator of java.util.Random, bit for bit. */
export class JavaRandom {
  private readonly state: Int32Array;

  constructor(store: Store) {
    this.state = store.table(2);
  }

  setSeed(seed: number): void {
    this.state[TOP] = ((seed >> 31) ^ MULTIPLIER_TOP) & 0xffff;
    this.state[BOTTOM] = seed ^ MULTIPLIER_BOTTOM;
  }

  /** Seeds one of several independent streams. Near seeds would otherwise start with near draws. */
  setStream(seed: number, stream: number): void {
    let mixed = Math.imul(seed ^ Math.imul(stream, 0x9e3779b9), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
    this.setSeed(mixed ^ (mixed >>> 16));
  }

  /** Uniform from 0 up to, and not including, a positive `bound`. */
  below(bound: number): number {
    if ((bound & (bound - 1)) === 0) return (this.bits32() >>> 1) >> Math.clz32(bound);
    for (;;) {
      const draw = this.bits32() >>> 1;
      const value = draw % bound;
      if (((draw - value + bound - 1) | 0) >= 0) return value;
    }
  }

  /** Advances the state, and gives its top 32 bits. */
  bits32(): number {
    const state = this.state;
    const lower = state[BOTTOM] & 0xffff;
    const upper = state[BOTTOM] >>> 16;
    // Long multiplication in 16-bit digits. The top 32 bits need only the carry out of the lowest digit.
    const lowest = (Math.imul(lower, MULTIPLIER_LOWER) + INCREMENT) | 0;
    const middle = Math.imul(lower, MULTIPLIER_UPPER) + Math.imul(upper, MULTIPLIER_LOWER);
    const highest =
      Math.imul(lower, MULTIPLIER_TOP) + Math.imul(upper, MULTIPLIER_UPPER) + Math.imul(state[TOP], MULTIPLIER_LOWER);
    const bits = ((lowest >>> 16) + middle + (highest << 16)) | 0;
    state[TOP] = bits >>> 16;
    state[BOTTOM] = (bits << 16) | (lowest & 0xffff);
    return bits;
  }
}
