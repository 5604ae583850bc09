import { type Address, NULL } from '../heap/address';
import type { Identities } from '../heap/identities';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';

/** Names objects without keeping them alive, and outside the collector's sight. A tracker is a number from 1. */
export class Trackers {
  private readonly ids: IntList;
  private readonly addresses: IntList;

  /** A program that tracks always runs with identities. */
  constructor(
    store: Store,
    private readonly identities: Identities | undefined,
  ) {
    this.ids = store.list();
    this.addresses = store.list();
  }

  track(object: Address): number {
    this.ids.push(this.identities!.idAt(object));
    this.addresses.push(object);
    return this.ids.length;
  }

  idOf(tracker: number): number {
    return this.ids.items[tracker - 1] >>> 0;
  }

  /** The object's cell, even if it has been freed since. */
  cellOf(tracker: number): Address {
    return this.addresses.items[tracker - 1];
  }

  /** NULL once the object has been freed. */
  objectOf(tracker: number): Address {
    const cell = this.cellOf(tracker);
    return this.identities!.idAt(cell) === this.idOf(tracker) ? cell : NULL;
  }
}
