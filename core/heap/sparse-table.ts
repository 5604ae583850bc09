import type { Feed, Part } from './store';

/** A table as long as the heap is large, of which a run may use little. Saving and loading cost only that much. */
export class SparseTable implements Part<Int32Array> {
  /** Invariant: every item from here on is zero. It never goes down, and is no part of the run's state. */
  private end = 0;

  constructor(readonly items: Int32Array) {}

  /** Call it before writing any item below `end`. */
  reach(end: number): void {
    if (end > this.end) this.end = end;
  }

  save(): Int32Array {
    return this.items.slice(0, this.end);
  }

  load(saved: Int32Array): void {
    this.reach(saved.length);
    if (saved.length > 0) this.items.set(saved);
    if (saved.length < this.end) this.items.fill(0, saved.length, this.end);
  }

  digest(feed: Feed): void {
    feed(this.items);
  }
}
