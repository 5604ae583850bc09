export const ABSENT = -1;

/** Finds the place of an id in a list of them. Ids come as two halves, since they may have more than 53 bits. */
export class IdIndex {
  /** The first place whose id is also at an earlier one, which is the one that `find` gives. Or ABSENT. */
  readonly repeated: number = ABSENT;
  /** A place plus one, or 0. */
  private readonly slots: Int32Array;
  private readonly shift: number;

  constructor(
    private readonly low: Uint32Array,
    private readonly high?: Uint32Array,
  ) {
    const bits = Math.min(Math.ceil(Math.log2(1.5 * low.length + 2)), 31);
    this.slots = new Int32Array(2 ** bits);
    this.shift = 32 - bits;
    for (let place = 0; place < low.length; place++) {
      const slot = this.slotOf(low[place], high ? high[place] : 0);
      if (this.slots[slot] === 0) this.slots[slot] = place + 1;
      else if (this.repeated === ABSENT) this.repeated = place;
    }
  }

  /** ABSENT if it is not there. */
  find(low: number, high = 0): number {
    return this.slots[this.slotOf(low, high)] - 1;
  }

  findWhole(id: bigint): number {
    return this.find(Number(id & 0xffffffffn), Number(id >> 32n));
  }

  private slotOf(low: number, high: number): number {
    const { slots } = this;
    // Addresses come at even strides, which one multiplication alone can pile up.
    const mixed = Math.imul(low ^ Math.imul(high, 0x85ebca6b), 0x9e3779b1);
    let slot = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> this.shift;
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const place = slots[slot] - 1;
      if (this.low[place] === low && (this.high ? this.high[place] : 0) === high) break;
    }
    return slot;
  }
}
