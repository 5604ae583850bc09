import { type Address, NULL } from '../../heap/address';
import type { Host } from '../../machine/host';
import type { Step } from '../../machine/steps';
import { GC_THREADS } from '../../options/common';
import type { CopySpace } from '../toolkit/copying/copy-space';
import { CopyingHeap } from '../toolkit/copying/copying-heap';
import { copyGeometry } from '../toolkit/copying/geometry';
import { type GcByte, SideGcByte } from '../toolkit/forwarding/gc-byte';
import type { Addresses } from '../toolkit/spaces/addresses';
import { KEEP_SIDE_FORWARDING_BITS } from './faults';
import { FAIL_COPY } from './options';

/** The two semispaces, and the large objects. */
export class Spaces extends CopyingHeap {
  /** `hi` is whether copyspace1 is to-space. Once a copy has found no room, no later one is tried. */
  private readonly state: { hi: boolean; copies: number; unmoved: Address };
  private readonly failingCopy: number;

  constructor(
    host: Host,
    addresses: Addresses,
    private readonly gcByte: GcByte,
  ) {
    const geometry = copyGeometry(host.heapBytes, host.option(GC_THREADS));
    super(host, addresses, geometry, { copyspace0: geometry.halfBytes, copyspace1: geometry.halfBytes }, gcByte);
    this.state = host.store.record({ hi: false, copies: 0, unmoved: NULL });
    this.failingCopy = host.option(FAIL_COPY);
  }

  get toSpace(): CopySpace {
    return this.copySpaces[this.state.hi ? 1 : 0];
  }

  /** Empty, except during a collection. */
  get fromSpace(): CopySpace {
    return this.copySpaces[this.state.hi ? 0 : 1];
  }

  /** The first object that found no room in to-space, or NULL. */
  get unmoved(): Address {
    return this.state.unmoved;
  }

  roomForCopy(worker: number, object: Address, bytes: number, copyBytes: number): Address {
    const { state } = this;
    const isRefused = state.unmoved !== NULL || ++state.copies === this.failingCopy;
    const copy = isRefused ? NULL : this.allocateCopy(worker, this.toSpace, bytes, copyBytes);
    if (copy === NULL) state.unmoved ||= object;
    return copy;
  }

  flip(): void {
    this.mutator.retire(this.toSpace);
    this.state.hi = !this.state.hi;
    const { fromSpace, gcByte } = this;
    fromSpace.becomeFromSpace();
    // Side bits outlive the objects that they were set for, and a new object would pass for forwarded.
    if (gcByte instanceof SideGcByte && !this.host.hasFault(KEEP_SIDE_FORWARDING_BITS))
      gcByte.zero(fromSpace.start, fromSpace.cursor);
    this.reserve.reset();
  }

  release(step: Step): void {
    if (this.geometry.isUndivided) this.mutator.takeOver(this.copyAllocators[0]);
    for (const allocator of this.copyAllocators) allocator.retire(this.toSpace);
    this.fromSpace.release(step);
    this.large.sweep();
  }
}
