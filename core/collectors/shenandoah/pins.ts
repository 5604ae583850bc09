import type { Address } from '../../heap/address';
import type { IntList } from '../../heap/int-list';
import type { Store } from '../../heap/store';
import { type Region, type Regions, State } from './regions';

const PAIRS = [
  [State.Regular, State.Pinned],
  [State.Cset, State.PinnedCset],
  [State.HumongousStart, State.PinnedHumongousStart],
] as const;

/** Pinning an object holds its whole region in place. As upstream, the region's state catches up in the next pause. */
export class Pins {
  /** An entry for each pin, so that a stray `unpin` cannot release a neighbour. */
  private readonly objects: IntList;
  /** Derived from that: by object, the indices of its entries, in order. */
  private readonly entries = new Map<Address, number[]>();

  constructor(
    store: Store,
    private readonly regions: Regions,
  ) {
    this.objects = store.list();
    store.afterLoad(() => this.reindex());
  }

  pin(object: Address): void {
    this.objects.push(object);
    this.index(object, this.objects.length - 1);
  }

  /** False if the object was not pinned. */
  unpin(object: Address): boolean {
    const { objects, entries } = this;
    const entry = objects.length === 0 ? undefined : entries.get(object)?.pop();
    if (entry === undefined) return false;
    if (entries.get(object)!.length === 0) entries.delete(object);
    const last = objects.pop();
    if (entry === objects.length) return true;
    objects.items[entry] = last;
    entries.get(last)!.pop();
    this.index(last, entry);
    return true;
  }

  countIn(region: Region): number {
    return this.objects.view().filter((object) => this.regions.of(object) === region).length;
  }

  /** A pin is no root. */
  dropDead(isAlive: (object: Address) => boolean): void {
    this.objects.load(this.objects.view().filter(isAlive));
    this.reindex();
  }

  syncRegionStates(): void {
    const { regions } = this;
    const pinned = new Set(this.objects.view().map((object) => regions.of(object)));
    for (const [loose, held] of PAIRS) {
      for (const region of regions.inState(held)) if (!pinned.has(region)) regions.become(region, loose);
      for (const region of pinned) if (regions.state(region) === loose) regions.become(region, held);
    }
  }

  private index(object: Address, entry: number): void {
    const own = this.entries.get(object);
    if (own === undefined) this.entries.set(object, [entry]);
    else own.splice(own.findLastIndex((other) => other < entry) + 1, 0, entry);
  }

  private reindex(): void {
    if (this.entries.size > 0) this.entries.clear();
    this.objects.view().forEach((object, entry) => this.index(object, entry));
  }
}
