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

  constructor(
    store: Store,
    private readonly regions: Regions,
  ) {
    this.objects = store.list();
  }

  pin(object: Address): void {
    this.objects.push(object);
  }

  /** False if the object was not pinned. */
  unpin(object: Address): boolean {
    const index = this.objects.view().lastIndexOf(object);
    if (index >= 0) this.objects.items[index] = this.objects.pop();
    return index >= 0;
  }

  countIn(region: Region): number {
    return this.objects.view().filter((object) => this.regions.of(object) === region).length;
  }

  /** A pin is no root. */
  dropDead(isAlive: (object: Address) => boolean): void {
    this.objects.load(this.objects.view().filter(isAlive));
  }

  syncRegionStates(): void {
    const { regions } = this;
    const pinned = new Set(this.objects.view().map((object) => regions.of(object)));
    for (const [loose, held] of PAIRS) {
      for (const region of regions.inState(held)) if (!pinned.has(region)) regions.become(region, loose);
      for (const region of pinned) if (regions.state(region) === loose) regions.become(region, held);
    }
  }
}
