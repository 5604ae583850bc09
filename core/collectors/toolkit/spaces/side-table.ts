import { type Address, alignUp, NULL, WORD_BYTES } from '../../../heap/address';
import type { Memory } from '../../../heap/memory';
import type { Host } from '../../../machine/host';
import type { Step, Steps } from '../../../machine/steps';

/** The addresses from `start` up to `end`. */
export interface Range {
  readonly start: Address;
  readonly end: Address;
}

export interface SideTableSpec {
  /** The block map writes it beside the table's row, so keep it short. */
  readonly name: string;
  /** One line on what a set entry means. */
  readonly note: string;
  /** The size of an entry; 1 if not given. */
  readonly bits?: 1 | 2 | 4 | 8;
  /** The heap bytes that share an entry: a power of two, and a word if not given. */
  readonly granule?: number;
}

const PAGE_SHIFT = 12;

/** Metadata kept beside the objects, in the simulated memory: an entry for each granule of a range, 0 at first. */
export class SideTable {
  readonly name: string;
  readonly note: string;
  readonly granule: number;
  private readonly memory: Memory;
  private readonly u8: Uint8Array;
  private readonly base: Address;
  private readonly granuleShift: number;
  private readonly bitsShift: number;
  private readonly mask: number;
  /** A page of the table that is known to be committed. */
  private committed = -1;

  static bytesFor({ bits = 1, granule = WORD_BYTES }: SideTableSpec, { start, end }: Range): number {
    return alignUp((Math.ceil((end - start) / granule) * bits) / 8, WORD_BYTES);
  }

  /** `Addresses.table` makes one, and finds it a place. */
  constructor(
    host: Host,
    { name, note, bits = 1, granule = WORD_BYTES }: SideTableSpec,
    readonly covers: Range,
    private readonly table: Address,
  ) {
    if (granule < 1 || (granule & (granule - 1)) !== 0)
      throw new RangeError(`the granule of the side table "${name}" is ${granule}, which is no power of two`);
    this.name = name;
    this.note = note;
    this.granule = granule;
    this.memory = host.memory;
    this.u8 = host.memory.u8;
    this.base = covers.start;
    this.granuleShift = Math.log2(granule) | 0;
    this.bitsShift = Math.log2(bits) | 0;
    this.mask = (1 << bits) - 1;
    host.store.afterLoad(() => (this.committed = -1));
  }

  /** The byte that holds the address's entry, as the location of a step. */
  addressOf(address: Address): Address {
    return this.table + (this.bitOf(address) >> 3);
  }

  /** Where the entry lies in that byte. */
  shiftOf(address: Address): number {
    return this.bitOf(address) & 7;
  }

  get(address: Address): number {
    const bit = this.bitOf(address);
    return (this.u8[this.table + (bit >> 3)] >> (bit & 7)) & this.mask;
  }

  isSet(address: Address): boolean {
    return this.get(address) !== 0;
  }

  set(address: Address, value = 1): void {
    const bit = this.bitOf(address);
    const byte = this.table + (bit >> 3);
    if (byte >> PAGE_SHIFT !== this.committed) this.commit(byte);
    this.u8[byte] = (this.u8[byte] & ~(this.mask << (bit & 7))) | ((value & this.mask) << (bit & 7));
  }

  /** A load and a CAS from 0 to 1. True for the one thread that sets the entry. */
  *testAndSet(address: Address, load: Step, swap: Step): Steps<boolean> {
    yield load.at(this.addressOf(address));
    if (this.isSet(address)) return false;
    yield swap.at(this.addressOf(address));
    if (this.isSet(address)) return false;
    this.set(address);
    return true;
  }

  /** Zeroes the entry of every granule that the range touches. */
  clear(start: Address, end: Address): void {
    if (start >= end) return;
    const { u8 } = this;
    const first = this.addressOf(start);
    const last = this.addressOf(end - 1);
    const below = (1 << this.shiftOf(start)) - 1;
    const above = ~(((this.mask + 1) << this.shiftOf(end - 1)) - 1);
    if (first === last) return void (u8[first] &= below | above);
    u8[first] &= below;
    u8[last] &= above;
    if (last > first + 1) u8.fill(0, first + 1, last);
  }

  /** The first granule from the one that holds `start`, and below `end`, whose entry is set; or NULL. */
  next(start: Address, end: Address): Address {
    const byteCovers = (8 >> this.bitsShift) * this.granule;
    for (let at = this.granuleOf(start); at < end;) {
      const bit = this.bitOf(at);
      const rest = this.u8[this.table + (bit >> 3)] >> (bit & 7);
      if ((rest & this.mask) !== 0) return at;
      at += rest === 0 ? byteCovers - ((bit & 7) >> this.bitsShift) * this.granule : this.granule;
    }
    return NULL;
  }

  /** The last granule up to the one that holds `address`, and not below `start`, whose entry is set; or NULL. */
  previous(address: Address, start: Address): Address {
    for (let at = this.granuleOf(address); at >= start; at -= this.granule) if (this.isSet(at)) return at;
    return NULL;
  }

  /** Every granule that `next` would find. */
  within(start: Address, end: Address): Address[] {
    const found: Address[] = [];
    for (let at = this.next(start, end); at !== NULL; at = this.next(at + this.granule, end)) found.push(at);
    return found;
  }

  private granuleOf(address: Address): Address {
    return address - ((address - this.base) & (this.granule - 1));
  }

  private bitOf(address: Address): number {
    return ((address - this.base) >> this.granuleShift) << this.bitsShift;
  }

  private commit(byte: Address): void {
    this.memory.commit(byte, byte + 1);
    this.committed = byte >> PAGE_SHIFT;
  }
}
