import { type Address, NULL, WORD_BYTES } from './address';
import type { Memory } from './memory';

export const NO_IDENTITY = 0;

/** Which object starts at each address: its number in order of allocation, and the site that made it. */
export class Identities {
  private readonly ids: Int32Array;
  private readonly sites: Uint16Array;

  constructor(memory: Memory) {
    this.ids = memory.sideTable(Int32Array);
    this.sites = memory.sideTable(Uint16Array);
  }

  assign(object: Address, id: number, site: number): void {
    this.ids[object >> 3] = id;
    this.sites[object >> 3] = site;
  }

  forget(object: Address): void {
    this.ids[object >> 3] = NO_IDENTITY;
  }

  idAt(address: Address): number {
    return address % WORD_BYTES === 0 ? (this.ids[address >> 3] ?? NO_IDENTITY) >>> 0 : NO_IDENTITY;
  }

  siteAt(object: Address): number {
    return this.sites[object >> 3];
  }

  /** The first object that starts in the range, or NULL. */
  firstIn(start: Address, end: Address): Address {
    for (let word = start >> 3; word < end >> 3; word++) if (this.ids[word] !== NO_IDENTITY) return word << 3;
    return NULL;
  }

  /** Where the object is now, or NULL once it has been freed. This searches the whole heap. */
  addressOf(id: number): Address {
    return id === NO_IDENTITY ? NULL : Math.max(0, this.ids.indexOf(id | 0)) << 3;
  }
}
