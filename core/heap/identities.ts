import { type Address, NULL, WORD_BYTES } from './address';
import type { Memory } from './memory';

export const NO_IDENTITY = 0;

/** What `tags` holds, other than a site's number plus one. */
const EMPTY = 0;
const STALE = 0xffff;

/**
 * Which object starts at each address: its number in order of allocation, and the site that made it.
 * An object that has been forwarded keeps its identity at the old address too, as a stale copy, until that is freed.
 */
export class Identities {
  /** For a stale copy, where the object went. Where the tag is EMPTY, it means nothing. */
  private readonly ids: Int32Array;
  /** This alone says what is at an address, so that a walk of the heap misses the caches in one small table. */
  private readonly tags: Uint16Array;

  constructor(memory: Memory) {
    this.ids = memory.sideTable(Int32Array);
    this.tags = memory.sideTable(Uint16Array);
  }

  assign(object: Address, id: number, site: number): void {
    this.ids[object >> 3] = id;
    this.tags[object >> 3] = site + 1;
  }

  forward(from: Address, to: Address): void {
    const { ids, tags } = this;
    ids[to >> 3] = ids[from >> 3];
    tags[to >> 3] = tags[from >> 3];
    ids[from >> 3] = to;
    tags[from >> 3] = STALE;
  }

  /** Forgets every object and stale copy that starts in the range. */
  forget(start: Address, end: Address = start + WORD_BYTES): void {
    const { tags } = this;
    // A call to `fill` costs more than clearing one cell by hand.
    if (end - start <= 256) for (let word = start >> 3; word < end >> 3; word++) tags[word] = EMPTY;
    // A checkpoint need not copy zeros.
    else for (const table of [tags, this.ids]) table.fill(0, start >> 3, end >> 3);
  }

  idAt(address: Address): number {
    if (this.holdsCurrent(address)) return this.ids[address >> 3] >>> 0;
    const object = address % WORD_BYTES === 0 ? this.current(address) : address;
    return this.holdsCurrent(object) ? this.ids[object >> 3] >>> 0 : NO_IDENTITY;
  }

  /** Whether an object starts at the address, and has not been forwarded. */
  holdsCurrent(address: Address): boolean {
    const word = address >>> 3;
    if (word << 3 !== address || word >= this.tags.length) return false;
    const tag = this.tags[word];
    return tag !== EMPTY && tag !== STALE;
  }

  /** For an object, or a stale copy of one that has not been freed. */
  siteAt(object: Address): number {
    return this.tags[this.current(object) >> 3] - 1;
  }

  isStale(object: Address): boolean {
    return this.tags[object >> 3] === STALE;
  }

  /** The address itself, unless it is that of a stale copy. */
  current(address: Address): Address {
    let object = address;
    while (this.isStale(object)) object = this.ids[object >> 3];
    return object;
  }

  /** The first object or stale copy that starts in the range, or NULL. */
  firstIn(start: Address, end: Address): Address {
    const { tags } = this;
    for (let word = start >> 3; word < end >> 3; word++) if (tags[word] !== EMPTY) return word << 3;
    return NULL;
  }

  /** Where the object is now, or NULL once it has been freed. This searches the whole heap. */
  addressOf(id: number): Address {
    let word = id === NO_IDENTITY ? -1 : this.ids.indexOf(id | 0);
    while (word >= 0 && !this.holdsCurrent(word << 3)) word = this.ids.indexOf(id | 0, word + 1);
    return Math.max(0, word) << 3;
  }
}
