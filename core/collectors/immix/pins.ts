import type { Address, Addresses, Host, Range, SideTable } from '../../api';

const MAX_PINS = 255;

/** How many times each object has been pinned and not unpinned. */
export class Pins {
  readonly counts: SideTable;
  private readonly state: { isInUse: boolean };

  constructor(host: Host, addresses: Addresses, range: Range) {
    this.counts = addresses.table(
      { name: 'pin', note: 'The object is pinned, and stays where it is.', bits: 8 },
      range,
    );
    this.state = host.store.record({ isInUse: false });
  }

  /** Whether the script has ever pinned anything. */
  get isInUse(): boolean {
    return this.state.isInUse;
  }

  isPinned(object: Address): boolean {
    return this.state.isInUse && this.counts.isSet(object);
  }

  /** False if the count cannot go that way. */
  change(object: Address, by: 1 | -1): boolean {
    const count = this.counts.get(object) + by;
    if (count < 0 || count > MAX_PINS) return false;
    this.counts.set(object, count);
    this.state.isInUse = true;
    return true;
  }

  forget(start: Address, end: Address): void {
    if (this.state.isInUse) this.counts.clear(start, end);
  }
}
