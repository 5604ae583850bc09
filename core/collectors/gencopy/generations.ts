import {
  type Address,
  type Addresses,
  copyGeometry,
  CopyingHeap,
  type CopySpace,
  GC_THREADS,
  type Host,
  type Range,
  type SideTable,
  type Step,
} from '../../api';
import { NURSERY } from './options';

const HEAP_PER_NURSERY = 8;
/** Once the heap has no room for this part of a nursery, the next collection is full. */
const LEAST_NURSERY = 1 / 4;

/** A nursery, and an old generation: two semispaces and the large objects. Every survivor is promoted at once. */
export class Generations extends CopyingHeap {
  readonly nursery: CopySpace;
  /** `hi` is whether copyspace1 is the mature space. */
  private readonly state: { hi: boolean; isFullDue: boolean };

  constructor(host: Host, addresses: Addresses) {
    const geometry = copyGeometry(host.heapBytes, host.option(GC_THREADS));
    const { blockBytes, halfBytes } = geometry;
    const wanted = host.option(NURSERY) || host.heapBytes / HEAP_PER_NURSERY;
    const nursery = Math.min(halfBytes, Math.ceil(wanted / blockBytes) * blockBytes);
    super(host, addresses, geometry, { Nursery: nursery, copyspace0: halfBytes, copyspace1: halfBytes });
    this.nursery = this.copySpaces[0];
    this.state = host.store.record({ hi: false, isFullDue: false });
  }

  get mature(): CopySpace {
    return this.copySpaces[this.state.hi ? 2 : 1];
  }

  /** Empty, except during a full collection. */
  get fromSpace(): CopySpace {
    return this.copySpaces[this.state.hi ? 1 : 2];
  }

  get isFullDue(): boolean {
    return this.state.isFullDue;
  }

  /** For an object or null. */
  isYoung(object: Address): boolean {
    return this.nursery.contains(object);
  }

  prepare(isFull: boolean): void {
    this.mutator.retire(this.nursery);
    this.nursery.becomeFromSpace();
    if (!isFull) return this.reserve.resetToKept();
    for (const allocator of this.copyAllocators) allocator.retire(this.mature);
    this.state.hi = !this.state.hi;
    this.fromSpace.becomeFromSpace();
    this.reserve.reset();
  }

  /** The workers keep their blocks, so that small collections waste no more of the mature space than a large one. */
  release(isFull: boolean, step: Step): void {
    const { nursery, reserve } = this;
    nursery.release(step);
    if (isFull) {
      this.fromSpace.release(step);
      this.large.sweep();
    }
    reserve.keep();
    const room = (this.host.budget.freeBytes - reserve.blocks * this.geometry.blockBytes) / 2;
    this.state.isFullDue = room < (nursery.end - nursery.start) * LEAST_NURSERY;
  }

  /** The mature space, and each large object. */
  oldRanges(): Range[] {
    const { mature, large } = this;
    const objects = large.blocks().map((start) => ({ start, end: start + large.pages.bytesOf(start) }));
    return [{ start: mature.start, end: mature.cursor }, ...objects];
  }

  /** The granules whose entries are set, cut to the old ranges. */
  oldPartsSetIn(table: SideTable): Range[] {
    return this.oldRanges().flatMap(({ start, end }) =>
      (start < end ? table.within(start, end) : []).map((granule) => ({
        start: Math.max(granule, start),
        end: Math.min(granule + table.granule, end),
      })),
    );
  }

  /** For a part of one old range: the objects that start in it, after the one that may reach into it. */
  oldObjectsOver(start: Address, end: Address): Address[] {
    if (this.large.contains(start)) return [this.large.blockContaining(start)];
    return this.starts.within(this.starts.atOrBefore(start), end);
  }
}
