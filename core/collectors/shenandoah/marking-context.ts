import { type Address, WORD_BYTES } from '../../heap/address';
import type { Host } from '../../machine/host';
import type { Region, Regions } from './regions';

/** How many bytes of heap a byte of bitmap covers. */
export const BITMAP_RATIO = 8 * WORD_BYTES;

/** A side bitmap with a bit per word, and each region's top at mark start (TAMS). Bits from TAMS up mean nothing. */
export class MarkingContext {
  readonly tams: Int32Array;
  private readonly i32: Int32Array;
  private readonly start: Address;

  constructor(
    private readonly host: Host,
    private readonly regions: Regions,
    private readonly bitmap: Address,
  ) {
    this.i32 = host.memory.i32;
    this.start = regions.start;
    this.tams = host.store.table(regions.count);
    this.tams.set(regions.tops);
  }

  /** The address of the 32 bits that hold the object's. */
  wordOf(object: Address): Address {
    return this.bitmap + (((object - this.start) >> 8) << 2);
  }

  isAboveTams(object: Address): boolean {
    return object >= this.tams[this.regions.of(object)];
  }

  hasBit(object: Address): boolean {
    return (this.i32[this.wordOf(object) >> 2] & (1 << bitIndex(object))) !== 0;
  }

  isMarked(object: Address): boolean {
    return this.isAboveTams(object) || this.hasBit(object);
  }

  /** False if the object counted as marked already. */
  mark(object: Address): boolean {
    if (this.isMarked(object)) return false;
    this.i32[this.wordOf(object) >> 2] |= 1 << bitIndex(object);
    return true;
  }

  /** The first address from `from` on whose bit is set, or else `limit`. */
  nextBit(from: Address, limit: Address): Address {
    for (let address = from; address < limit; address = (address | 0xff) + 1) {
      const bits = this.i32[this.wordOf(address) >> 2] >>> bitIndex(address);
      if (bits !== 0) return Math.min(limit, address + WORD_BYTES * (31 - Math.clz32(bits & -bits)));
    }
    return limit;
  }

  /** Everything now in the region is unmarked, and whatever comes later counts as marked. */
  begin(region: Region): void {
    const [start, end] = this.claimBits(region);
    this.host.memory.zero(start, end);
    this.tams[region] = this.regions.tops[region];
  }

  copyFrom(other: MarkingContext, region: Region): void {
    const [start, end] = this.claimBits(region);
    this.host.memory.copy(start, other.wordOf(this.regions.bottom(region)), end - start);
    this.tams[region] = other.tams[region];
  }

  /** Everything in the region counts as marked. */
  forget(region: Region): void {
    this.tams[region] = this.regions.bottom(region);
  }

  private claimBits(region: Region): [start: Address, end: Address] {
    const start = this.wordOf(this.regions.bottom(region));
    const end = start + this.regions.regionBytes / BITMAP_RATIO;
    this.host.memory.commit(start, end);
    return [start, end];
  }
}

/** The heap starts at a multiple of 256, so the address alone gives the bit. */
function bitIndex(object: Address): number {
  return (object >> 3) & 31;
}
