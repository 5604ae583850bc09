import type { Address } from '../../../heap/address';
import type { Memory } from '../../../heap/memory';
import { protocol, type Step, type Steps } from '../../../machine/steps';
import { mmtk } from './upstream';

/** Heap bytes for each byte of a table with two bits to the word. */
export const BYTES_PER_SIDE_BYTE = 32;

const TWO_BITS = 0b11;

const SIDE = protocol('side metadata', mmtk('util/side_metadata/global.rs', 'compare_exchange_atomic'), {
  load: ['load', "load the table's byte, which holds the bits of four words, to compare and swap it whole"],
});

/** The collector's bits of each object. A caller yields its own step before `read`; the rest yield the one given. */
export interface GcByte {
  addressOf(object: Address): Address;
  /** Where the object's two bits lie in that byte. */
  shiftOf(object: Address): number;
  read(object: Address): number;
  /** Replaces the low two bits. No other thread may be changing this object's. */
  writeState(object: Address, state: number, step: Step): Steps;
  compareExchange(object: Address, old: number, value: number, step: Step): Steps<boolean>;
  /** Zeroes the low two bits, when no other thread runs. */
  reset(object: Address): void;
}

export class HeaderGcByte implements GcByte {
  private readonly u8: Uint8Array;

  constructor(
    memory: Memory,
    private readonly offset: number,
  ) {
    this.u8 = memory.u8;
  }

  addressOf(object: Address): Address {
    return object + this.offset;
  }

  shiftOf(): number {
    return 0;
  }

  read(object: Address): number {
    return this.u8[object + this.offset];
  }

  *writeState(object: Address, state: number, step: Step): Steps {
    yield step.at(this.addressOf(object));
    // Upstream stores the bare state, and so loses the other six bits.
    this.u8[object + this.offset] = (this.read(object) & ~TWO_BITS) | state;
  }

  *compareExchange(object: Address, old: number, value: number, step: Step): Steps<boolean> {
    yield step.at(this.addressOf(object));
    if (this.read(object) !== old) return false;
    this.u8[object + this.offset] = value;
    return true;
  }

  reset(object: Address): void {
    this.u8[object + this.offset] &= ~TWO_BITS;
  }
}

/** Two bits for each word of the heap. Neighbours share a byte, so a CAS can fail because of another object. */
export class SideGcByte implements GcByte {
  constructor(
    private readonly memory: Memory,
    private readonly geometry: { readonly start: Address; readonly sideBits: Address },
  ) {}

  addressOf(object: Address): Address {
    return this.geometry.sideBits + (((object - this.geometry.start) / BYTES_PER_SIDE_BYTE) | 0);
  }

  shiftOf(object: Address): number {
    return (object >> 2) & 0b110;
  }

  read(object: Address): number {
    return (this.memory.u8[this.addressOf(object)] >> this.shiftOf(object)) & TWO_BITS;
  }

  *writeState(object: Address, state: number, step: Step): Steps {
    const old = this.read(object);
    while (!(yield* this.compareExchange(object, old, state, step)));
  }

  *compareExchange(object: Address, old: number, value: number, step: Step): Steps<boolean> {
    const { u8 } = this.memory;
    const address = this.addressOf(object);
    const shift = this.shiftOf(object);
    yield SIDE.load.at(address);
    const neighbours = u8[address] & ~(TWO_BITS << shift);
    yield step.at(address);
    if (u8[address] !== (neighbours | (old << shift))) return false;
    u8[address] = neighbours | (value << shift);
    return true;
  }

  reset(object: Address): void {
    this.memory.u8[this.addressOf(object)] &= ~(TWO_BITS << this.shiftOf(object));
  }

  /** Maps the part of the table that covers these addresses. */
  commit(start: Address, end: Address): void {
    this.memory.commit(this.addressOf(start), this.addressOf(end));
  }

  zero(start: Address, end: Address): void {
    this.memory.u8.fill(0, this.addressOf(start), this.addressOf(end));
  }
}
