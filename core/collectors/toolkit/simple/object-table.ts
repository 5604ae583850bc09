import { type Address, alignUp, KB, NULL, WORD_BYTES } from '../../../heap/address';
import type { Host } from '../../../machine/host';

/** A size is a whole number of words, which leaves its low bits for these. */
export const STALE = 1;
export const DEAD = 2;
const FLAGS = WORD_BYTES - 1;

/** Memory this near to an object is committed with it, for the collector's own words, such as a free cell's header. */
const MARGIN = 16 * KB;

/** Where each object and stale copy starts, and its size. Unlike a walk of the heap, it is right at every statement. */
export class ObjectTable {
  private readonly entries: Int32Array;
  /** No object has ever reached past `top`. The latest commit ran from `low` to `high`. */
  private readonly state: { top: Address; low: Address; high: Address };

  constructor(private readonly host: Host) {
    const { memory, store, heapStart, heapBytes } = host;
    this.entries = memory.sideTable(Int32Array);
    this.state = store.record({ top: heapStart, low: NULL, high: NULL });
    for (const edge of [heapStart, heapStart + heapBytes]) this.commitAround(edge, edge);
  }

  get top(): Address {
    return this.state.top;
  }

  /** 0 if nothing starts there. */
  bytesAt(address: Address): number {
    return address % WORD_BYTES === 0 ? this.entries[address >> 3] & ~FLAGS : 0;
  }

  has(object: Address, flag: number): boolean {
    return (this.entries[object >> 3] & flag) !== 0;
  }

  set(object: Address, flag: number, isSet: boolean): void {
    this.entries[object >> 3] = (this.entries[object >> 3] & ~flag) | (isSet ? flag : 0);
  }

  /** It takes the place of any entries in its bytes. */
  add(object: Address, bytes: number): void {
    const { state } = this;
    const end = object + bytes;
    if (object < state.low || end > state.high) this.commitAround(object, end);
    for (let old = this.first(object, end); old !== NULL; old = this.first(old, end)) this.remove(old);
    state.top = Math.max(state.top, end);
    this.entries[object >> 3] = bytes;
    this.host.budget.freeBytes -= bytes;
  }

  remove(object: Address): void {
    this.host.budget.freeBytes += this.bytesAt(object);
    this.entries[object >> 3] = 0;
  }

  /** The first that starts in the range, or NULL. */
  first(start: Address, end: Address = this.top): Address {
    const last = Math.min(end, this.top) >> 3;
    for (let word = start >> 3; word < last; word++) if (this.entries[word] !== 0) return word << 3;
    return NULL;
  }

  /** In address order. */
  all(start: Address = this.host.heapStart, end: Address = this.top): Address[] {
    const objects: Address[] = [];
    for (let at = this.first(start, end); at !== NULL; at = this.first(at + WORD_BYTES, end)) objects.push(at);
    return objects;
  }

  private commitAround(start: Address, end: Address): void {
    const { memory, heapStart } = this.host;
    const { state } = this;
    state.low = start - (start % MARGIN);
    state.high = alignUp(end, MARGIN);
    memory.commit(Math.max(heapStart, state.low - MARGIN), Math.min(memory.size, state.high + MARGIN));
  }
}
