import { type Address, NULL, WORD_BYTES } from './address';
import type { Memory } from './memory';

export const NO_IDENTITY = 0;

/** No site has this number. */
const STALE = 0xffff;

/**
 * Which object starts at each address: its number in order of allocation, and the site that made it.
 * An object that has been forwarded keeps its identity at the old address too, as a stale copy, until that is freed.
 */
export class Identities {
  /** For a stale copy, whose site is STALE, where the object went. */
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

  forward(from: Address, to: Address): void {
    this.assign(to, this.ids[from >> 3], this.sites[from >> 3]);
    this.assign(from, to, STALE);
  }

  /** Forgets every object and stale copy that starts in the range. */
  forget(start: Address, end: Address = start + WORD_BYTES): void {
    const { ids } = this;
    // A call to `fill` costs more than clearing one cell by hand.
    if (end - start <= 256) for (let word = start >> 3; word < end >> 3; word++) ids[word] = NO_IDENTITY;
    // Sites mean nothing without their ids, but a checkpoint need not copy zeros.
    else for (const table of [ids, this.sites]) table.fill(NO_IDENTITY, start >> 3, end >> 3);
  }

  idAt(address: Address): number {
    if (this.holdsCurrent(address)) return this.ids[address >> 3] >>> 0;
    return address % WORD_BYTES === 0 ? (this.ids[this.current(address) >> 3] ?? NO_IDENTITY) >>> 0 : NO_IDENTITY;
  }

  /** Whether an object starts at the address, and has not been forwarded. */
  holdsCurrent(address: Address): boolean {
    const word = address >>> 3;
    return (
      word << 3 === address && word < this.ids.length && this.ids[word] !== NO_IDENTITY && this.sites[word] !== STALE
    );
  }

  siteAt(object: Address): number {
    const site = this.sites[object >> 3];
    return site === STALE ? this.sites[this.current(object) >> 3] : site;
  }

  isStale(object: Address): boolean {
    return this.sites[object >> 3] === STALE && this.ids[object >> 3] !== NO_IDENTITY;
  }

  /** The address itself, unless it is that of a stale copy. */
  current(address: Address): Address {
    let object = address;
    while (this.isStale(object)) object = this.ids[object >> 3];
    return object;
  }

  /** The first object or stale copy that starts in the range, or NULL. */
  firstIn(start: Address, end: Address): Address {
    for (let word = start >> 3; word < end >> 3; word++) if (this.ids[word] !== NO_IDENTITY) return word << 3;
    return NULL;
  }

  /** Where the object is now, or NULL once it has been freed. This searches the whole heap. */
  addressOf(id: number): Address {
    let word = id === NO_IDENTITY ? -1 : this.ids.indexOf(id | 0);
    while (word >= 0 && this.sites[word] === STALE) word = this.ids.indexOf(id | 0, word + 1);
    return Math.max(0, word) << 3;
  }
}
