import { type Address, NULL, WORD_BYTES } from '../../../heap/address';
import type { Host } from '../../../machine/host';
import type { Step } from '../../../machine/steps';
import type { Addresses } from './addresses';
import type { Range, SideTable } from './side-table';

/** A bit for each word of a range, set where an object starts. Forwarding overwrites headers, so no walk could tell. */
export class ObjectStarts {
  private readonly bits: SideTable;

  constructor(
    private readonly host: Host,
    addresses: Addresses,
    private readonly range: Range,
  ) {
    this.bits = addresses.table({ name: 'start', note: 'An object starts here.' }, range);
  }

  /** For any address. */
  has(address: Address): boolean {
    const { start, end } = this.range;
    return address >= start && address < end && address % WORD_BYTES === 0 && this.bits.isSet(address);
  }

  add(object: Address): void {
    this.bits.set(object);
  }

  /** The first object that starts in the range, or NULL. */
  first(start: Address, end: Address): Address {
    return this.bits.next(start, end);
  }

  /** The last object that starts at the address or below it, or NULL. */
  atOrBefore(address: Address): Address {
    return this.bits.previous(address, this.range.start);
  }

  within(start: Address, end: Address): Address[] {
    return this.bits.within(start, end);
  }

  /** Only forgets where they start. */
  clear(start: Address, end: Address): void {
    this.bits.clear(start, end);
  }

  /** Gives up every object and stale copy that starts in the range. */
  free(start: Address, end: Address, step: Step): void {
    const { host } = this;
    // One at a time for whoever is watching, so that the heap is truthful at each event.
    let object = host.events.watched.free ? this.first(start, end) : NULL;
    for (; object !== NULL; object = this.first(object, end)) {
      host.free(object, object + WORD_BYTES, step);
      this.clear(object, object + WORD_BYTES);
    }
    host.free(start, end, step);
    this.clear(start, end);
  }
}
