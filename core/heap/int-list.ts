import type { Feed, Part } from './store';

const EMPTY = new Int32Array();

/** A growing list or stack of 32-bit ints. */
export class IntList implements Part<Int32Array> {
  /** Replaced when the list outgrows it; only the first `length` items mean anything. */
  items: Int32Array;
  length = 0;

  constructor(capacity = 16) {
    this.items = new Int32Array(capacity);
  }

  push(value: number): void {
    if (this.length === this.items.length) this.reserve(this.length + 1);
    this.items[this.length++] = value;
  }

  pop(): number {
    return this.items[--this.length];
  }

  /** Appends `count` zeros, and returns the index of the first. */
  extend(count: number): number {
    const start = this.length;
    this.reserve(start + count);
    this.length += count;
    this.items.fill(0, start, this.length);
    return start;
  }

  reserve(capacity: number): void {
    if (capacity <= this.items.length) return;
    const grown = new Int32Array(Math.max(capacity, 2 * this.items.length));
    grown.set(this.items);
    this.items = grown;
  }

  /** The items in use, uncopied. */
  view(): Int32Array {
    return this.length === 0 ? EMPTY : this.items.subarray(0, this.length);
  }

  save(): Int32Array {
    return this.view().slice();
  }

  load(saved: Int32Array): void {
    this.reserve(saved.length);
    if (saved.length > 0) this.items.set(saved);
    this.length = saved.length;
  }

  digest(feed: Feed): void {
    feed(Int32Array.of(this.length));
    feed(this.view());
  }
}
