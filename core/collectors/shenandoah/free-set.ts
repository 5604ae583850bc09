import { type Address, NULL } from '../../heap/address';
import type { Store } from '../../heap/store';
import type { Reclaimer } from './reclaimer';
import { type Region, type Regions, State } from './regions';

/** The share of the heap that is kept for copies: ShenandoahEvacReserve. */
export const EVACUATION_RESERVE = 0.05;

export enum Partition {
  None,
  Mutator,
  Collector,
}

/** The regions with room. New objects fill them from the low end, and copies from the high end. */
export class FreeSet {
  private readonly partitions: Int32Array;
  private readonly tops: Int32Array;
  /** The script allocates in `region`, up to `end`. `untaken` is the room in its other regions, `taken` all it has had. */
  private readonly mutator: { region: Region; end: Address; untaken: number; taken: number };
  /** No region above this one has room for copies. */
  private readonly collector: { region: Region };

  constructor(
    store: Store,
    private readonly regions: Regions,
    private readonly reclaimer: Reclaimer,
  ) {
    this.partitions = store.table(regions.count);
    this.tops = regions.tops;
    this.mutator = store.record({ region: 0, end: NULL, untaken: 0, taken: 0 });
    this.collector = store.record({ region: 0 });
    this.rebuild();
  }

  /** The bytes that the script can still allocate. */
  get available(): number {
    const { region, end, untaken } = this.mutator;
    return untaken + Math.max(0, end - this.tops[region]);
  }

  /** What the script has allocated in the whole run, to within a region. */
  get takenBytes(): number {
    return this.mutator.taken;
  }

  partitionOf(region: Region): Partition {
    return this.partitions[region];
  }

  /** NULL if the current region has no room. */
  bump(bytes: number): Address {
    const { mutator, tops } = this;
    const object = tops[mutator.region];
    if (bytes > mutator.end - object) return NULL;
    tops[mutator.region] = object + bytes;
    return object;
  }

  /** A region that is too full for the object is retired until the next rebuild. */
  allocate(bytes: number): Address {
    const { mutator, regions } = this;
    if (regions.neededFor(bytes) > 1) return this.allocateHumongous(bytes);
    for (let region = mutator.region; region < regions.count; region++) {
      if (this.partitions[region] !== Partition.Mutator) continue;
      const room = this.takeFromMutator(region);
      if (room < bytes) continue;
      this.activate(region);
      mutator.region = region;
      mutator.end = regions.bottom(region + 1);
      mutator.taken += room;
      return this.bump(bytes);
    }
    return NULL;
  }

  /** From the reserve, or once that is spent from an empty region of the script's. */
  allocateForCopies(bytes: number): Address {
    const { collector, regions, partitions, tops } = this;
    for (; collector.region >= 0; collector.region--) {
      const { region } = collector;
      if (partitions[region] === Partition.Mutator && this.isWhollyFree(region)) {
        this.takeFromMutator(region);
        partitions[region] = Partition.Collector;
      }
      if (partitions[region] !== Partition.Collector) continue;
      if (this.roomIn(region) < bytes) {
        partitions[region] = Partition.None;
        continue;
      }
      this.activate(region);
      // A copy's slots are as stale as its original's, so the update of references must reach it.
      regions.watermarks[region] = tops[region] += bytes;
      return tops[region] - bytes;
    }
    return NULL;
  }

  rebuild(): void {
    const { mutator, regions, partitions } = this;
    Object.assign(mutator, { region: 0, end: NULL, untaken: 0 });
    this.collector.region = regions.count - 1;
    let reserved = 0;
    for (let region = regions.count - 1; region >= 0; region--) {
      const room = this.roomIn(region);
      if (this.isWhollyFree(region) && reserved < EVACUATION_RESERVE * regions.capacity) {
        partitions[region] = Partition.Collector;
        reserved += room;
      } else {
        partitions[region] = room > 0 ? Partition.Mutator : Partition.None;
        mutator.untaken += room;
      }
    }
  }

  private allocateHumongous(bytes: number): Address {
    const { regions } = this;
    const count = regions.neededFor(bytes);
    for (let first = 0, last = 0; last < regions.count; last++) {
      if (this.partitions[last] !== Partition.Mutator || !this.isWhollyFree(last)) first = last + 1;
      if (last + 1 - first < count) continue;
      for (let region = first; region <= last; region++) {
        this.mutator.taken += this.takeFromMutator(region);
        if (regions.state(region) === State.Trash) this.reclaimer.recycle(region);
      }
      regions.makeHumongous(first, count, bytes);
      return regions.bottom(first);
    }
    return NULL;
  }

  private takeFromMutator(region: Region): number {
    const room = this.roomIn(region);
    this.partitions[region] = Partition.None;
    this.mutator.untaken -= room;
    return room;
  }

  /** Whoever needs a trash region recycles it, without waiting for the clean-up. */
  private activate(region: Region): void {
    if (this.regions.state(region) === State.Trash) this.reclaimer.recycle(region);
    if (this.regions.isEmpty(region)) this.regions.become(region, State.Regular);
  }

  private isWhollyFree(region: Region): boolean {
    return this.regions.isEmpty(region) || this.regions.state(region) === State.Trash;
  }

  private roomIn(region: Region): number {
    const { regions } = this;
    if (this.isWhollyFree(region)) return regions.regionBytes;
    const state = regions.state(region);
    return state === State.Regular || state === State.Pinned ? regions.regionBytes - regions.used(region) : 0;
  }
}
