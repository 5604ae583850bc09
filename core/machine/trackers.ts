import { type Address, NULL } from '../heap/address';
import type { Identities } from '../heap/identities';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';

const ID = 0;
const CELL = 1;
const MOVED = 2;
/** The next older tracker of the same object. */
const SIBLING = 3;
const ROW = 4;

/** Names objects without keeping them alive, and outside the collector's sight. A tracker is a number from 1. */
export class Trackers {
  private readonly rows: IntList;
  /** By object id, its newest tracker. Derived from the rows. */
  private readonly newest = new Map<number, number>();

  /** A program that tracks always runs with identities. */
  constructor(
    store: Store,
    private readonly identities: Identities | undefined,
  ) {
    this.rows = store.list();
    this.rows.extend(ROW);
    store.afterLoad(() => {
      this.newest.clear();
      for (let tracker = 1; tracker < this.rows.length / ROW; tracker++) this.newest.set(this.idOf(tracker), tracker);
    });
  }

  track(object: Address): number {
    const id = this.identities!.idAt(object);
    const row = this.rows.extend(ROW);
    this.rows.items.set([id, object, 0, this.newest.get(id) ?? 0], row);
    this.newest.set(id, row / ROW);
    return row / ROW;
  }

  moved(id: number, to: Address): void {
    if (this.newest.size > 0) this.follow(id, to);
  }

  private follow(id: number, to: Address): void {
    const { items } = this.rows;
    for (let tracker = this.newest.get(id) ?? 0; tracker !== 0; tracker = items[tracker * ROW + SIBLING]) {
      items[tracker * ROW + CELL] = to;
      items[tracker * ROW + MOVED] = 1;
    }
  }

  hasMoved(tracker: number): boolean {
    return this.rows.items[tracker * ROW + MOVED] !== 0;
  }

  idOf(tracker: number): number {
    return this.rows.items[tracker * ROW + ID] >>> 0;
  }

  /** The object's last cell, even if it has been freed since. */
  cellOf(tracker: number): Address {
    return this.rows.items[tracker * ROW + CELL];
  }

  /** NULL once the object has been freed. */
  objectOf(tracker: number): Address {
    const cell = this.cellOf(tracker);
    return this.identities!.idAt(cell) === this.idOf(tracker) ? cell : NULL;
  }
}
