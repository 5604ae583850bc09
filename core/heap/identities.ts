import { type Address, NULL, WORD_BYTES } from './address';
import type { Memory } from './memory';

export const NO_IDENTITY = 0;

/**
 * Which object starts at each address: its number in order of allocation, and the site that made it.
 * An object that has been forwarded keeps its identity at the old address too, as a stale copy, until that is freed.
 */
export class Identities {
  private readonly ids: Int32Array;
  private readonly sites: Uint16Array;
  /** For a stale copy, where the object went. */
  private readonly successors: Int32Array;

  constructor(memory: Memory) {
    this.ids = memory.sideTable(Int32Array);
    this.sites = memory.sideTable(Uint16Array);
    this.successors = memory.sideTable(Int32Array);
  }

  assign(object: Address, id: number, site: number): void {
    this.ids[object >> 3] = id;
    this.sites[object >> 3] = site;
  }

  forward(from: Address, to: Address): void {
    this.assign(to, this.ids[from >> 3], this.sites[from >> 3]);
    this.successors[from >> 3] = to;
  }

  forget(object: Address): void {
    this.ids[object >> 3] = NO_IDENTITY;
    // Collectors that move nothing never touch this table's pages.
    if (this.isStale(object)) this.successors[object >> 3] = NULL;
  }

  idAt(address: Address): number {
    return address % WORD_BYTES === 0 ? (this.ids[address >> 3] ?? NO_IDENTITY) >>> 0 : NO_IDENTITY;
  }

  siteAt(object: Address): number {
    return this.sites[object >> 3];
  }

  isStale(object: Address): boolean {
    return this.successors[object >> 3] > 0;
  }

  /** The address itself, unless it is that of a stale copy. */
  current(address: Address): Address {
    let object = address;
    while (this.isStale(object)) object = this.successors[object >> 3];
    return object;
  }

  /** The first object or stale copy that starts in the range, or NULL. */
  firstIn(start: Address, end: Address): Address {
    for (let word = start >> 3; word < end >> 3; word++) if (this.ids[word] !== NO_IDENTITY) return word << 3;
    return NULL;
  }

  /** Where the object is now, or NULL once it has been freed. This searches the whole heap. */
  addressOf(id: number): Address {
    return id === NO_IDENTITY ? NULL : this.current(Math.max(0, this.ids.indexOf(id | 0)) << 3);
  }
}
