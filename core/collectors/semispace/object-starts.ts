import { type Address, WORD_BYTES } from '../../heap/address';
import type { Memory } from '../../heap/memory';
import { BYTES_PER_START_BYTE, type Geometry } from './geometry';

/** A bit for each word of the copy spaces, set where an object starts. Forwarding overwrites headers, so no walk could tell. */
export class ObjectStarts {
  private readonly u8: Uint8Array;
  /** Where the table would start if it covered the addresses from 0. */
  private readonly base: Address;

  constructor(
    private readonly memory: Memory,
    { start, startBits }: Geometry,
  ) {
    this.u8 = memory.u8;
    this.base = startBits - start / BYTES_PER_START_BYTE;
  }

  has(address: Address): boolean {
    return address % WORD_BYTES === 0 && (this.u8[this.byteOf(address)] & bitOf(address)) !== 0;
  }

  add(object: Address): void {
    this.u8[this.byteOf(object)] |= bitOf(object);
  }

  remove(object: Address): void {
    this.u8[this.byteOf(object)] &= ~bitOf(object);
  }

  within(start: Address, end: Address): Address[] {
    const objects: Address[] = [];
    for (let address = start; address < end; address += WORD_BYTES) if (this.has(address)) objects.push(address);
    return objects;
  }

  // These two take whole blocks.
  commit(start: Address, end: Address): void {
    this.memory.commit(this.byteOf(start), this.byteOf(end));
  }

  clear(start: Address, end: Address): void {
    this.u8.fill(0, this.byteOf(start), this.byteOf(end));
  }

  private byteOf(address: Address): Address {
    return this.base + (address >> 6);
  }
}

function bitOf(address: Address): number {
  return 1 << ((address >> 3) & 7);
}
