import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';

/** The shadows of weak entries outside the heap, each under a number of the caller's. A null entry has no row. */
export class OutsideSlots {
  readonly shadows: IntList;
  private readonly keys: IntList;
  /** Derived from `keys`. */
  private readonly rows = new Map<number, number>();

  constructor(
    store: Store,
    private readonly onChange: () => void,
  ) {
    this.shadows = store.list();
    this.keys = store.list();
    store.afterLoad(() => {
      if (this.rows.size > 0) this.rows.clear();
      this.keys.view().forEach((key, row) => this.rows.set(key, row));
    });
  }

  add(key: number, shadow: number): void {
    this.onChange();
    this.rows.set(key, this.keys.length);
    this.keys.push(key);
    this.shadows.push(shadow);
  }

  get(key: number): number | undefined {
    const row = this.rows.get(key);
    return row === undefined ? undefined : this.shadows.items[row];
  }

  remove(key: number): void {
    const row = this.rows.get(key);
    if (row === undefined) return;
    this.onChange();
    const last = (this.keys.items[row] = this.keys.pop());
    this.shadows.items[row] = this.shadows.pop();
    this.rows.set(last, row);
    this.rows.delete(key);
  }

  allKeys(): number[] {
    return Array.from(this.keys.view());
  }
}
