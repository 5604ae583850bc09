import type { Address } from '../../../heap/address';
import type { Memory } from '../../../heap/memory';
import { protocol, type Step, type Steps } from '../../../machine/steps';
import type { Addresses } from '../spaces/addresses';
import type { SideTable } from '../spaces/side-table';
import { mmtk } from './upstream';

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
  private readonly table: SideTable;

  constructor(
    private readonly memory: Memory,
    addresses: Addresses,
  ) {
    this.table = addresses.table({ name: 'GC bits', note: 'The forwarding bits, or the mark.', bits: 2 });
  }

  addressOf(object: Address): Address {
    return this.table.addressOf(object);
  }

  shiftOf(object: Address): number {
    return this.table.shiftOf(object);
  }

  read(object: Address): number {
    return this.table.get(object);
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
    this.table.set(object, value);
    return true;
  }

  reset(object: Address): void {
    this.table.set(object, 0);
  }

  zero(start: Address, end: Address): void {
    this.table.clear(start, end);
  }
}
