import type { Feed, Part, Tap } from './store';

/** A table as long as the heap is large, of which a run may use little. Saving and loading cost only that much. */
export class SparseTable implements Part<Int32Array> {
  readonly items: Int32Array;
  /** Invariant: every item from here on is zero. It never goes down, and is no part of the run's state. */
  private end = 0;
  private readonly raw: Int32Array;

  constructor(length: number, tap: Tap) {
    this.raw = new Int32Array(length);
    this.items = tap.wrap(this.raw);
  }

  /** Call it before writing any item below `end`. */
  reach(end: number): void {
    if (end > this.end) this.end = end;
  }

  save(): Int32Array {
    return this.raw.slice(0, this.end);
  }

  load(saved: Int32Array): void {
    this.reach(saved.length);
    if (saved.length > 0) this.raw.set(saved);
    if (saved.length < this.end) this.raw.fill(0, saved.length, this.end);
  }

  digest(feed: Feed): void {
    feed(this.raw);
  }
}
