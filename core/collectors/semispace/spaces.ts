import { type Address, alignUp, NULL } from '../../heap/address';
import type { Host } from '../../machine/host';
import type { Step } from '../../machine/steps';
import { BumpAllocator } from './bump-allocator';
import { CopyReserve } from './copy-reserve';
import { CopySpace } from './copy-space';
import type { GcByte, SideGcByte } from '../toolkit/forwarding/gc-byte';
import type { Geometry } from './geometry';
import { LargeObjectSpace } from './large-object-space';
import { ObjectStarts } from './object-starts';
import { FAIL_COPY } from './options';

/** The three spaces and their allocators. Invariant: the script gets only what leaves room to copy everything. */
export class Spaces {
  readonly starts: ObjectStarts;
  readonly copySpaces: readonly CopySpace[];
  readonly large: LargeObjectSpace;
  readonly reserve: CopyReserve;
  readonly mutator: BumpAllocator;
  readonly copyAllocators: readonly BumpAllocator[];
  /** `hi` is whether copyspace1 is to-space. Once a copy has found no room, no later one is tried. */
  private readonly state: { hi: boolean; copies: number; unmoved: Address };
  private readonly failingCopy: number;

  constructor(
    private readonly host: Host,
    readonly geometry: Geometry,
    gcByte: GcByte,
    side: SideGcByte | undefined,
  ) {
    const { store } = host;
    this.starts = new ObjectStarts(host.memory, geometry);
    this.copySpaces = [0, 1].map((index) => new CopySpace(host, geometry, this.starts, side, index));
    this.large = new LargeObjectSpace(host, geometry, gcByte, side);
    this.reserve = new CopyReserve(store, geometry);
    this.mutator = new BumpAllocator(store, 'the script', geometry.blockBytes);
    this.copyAllocators = Array.from(
      { length: geometry.copyAllocators },
      (_, index) => new BumpAllocator(store, `worker ${index}`, geometry.blockBytes),
    );
    this.state = store.record({ hi: false, copies: 0, unmoved: NULL });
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

  isLarge(object: Address): boolean {
    return object >= this.geometry.largeStart;
  }

  tryAllocate(bytes: number): Address {
    return this.mutator.fits(bytes) && this.reserve.isWithinAllowance(bytes) ? this.takeSmall(bytes) : NULL;
  }

  allocate(bytes: number): Address {
    const object = bytes > this.geometry.maxSmallBytes ? this.allocateLarge(bytes) : this.allocateSmall(bytes);
    this.reserve.allow(this.roomForReserve(0, 0));
    return object;
  }

  private allocateSmall(bytes: number): Address {
    const needsBlock = !this.mutator.fits(bytes);
    if (this.reserve.blocksWith(bytes) > this.roomForReserve(Number(needsBlock), 0)) return NULL;
    return needsBlock && !this.mutator.refill(this.toSpace) ? NULL : this.takeSmall(bytes);
  }

  private allocateLarge(bytes: number): Address {
    const fits = this.reserve.blocks <= this.roomForReserve(0, alignUp(bytes, this.geometry.pageBytes));
    return fits ? this.large.allocate(bytes) : NULL;
  }

  private takeSmall(bytes: number): Address {
    const object = this.mutator.take(bytes);
    this.reserve.add(bytes);
    this.starts.add(object);
    return object;
  }

  /** The most blocks that the reserve could have after this growth. It must fit beside to-space, and beside itself. */
  private roomForReserve(moreBlocks: number, moreLargeBytes: number): number {
    const used = this.toSpace.blockCount;
    const free = Math.floor((this.host.budget.freeBytes - moreLargeBytes) / this.geometry.blockBytes);
    return Math.min(free - moreBlocks, (used + free) >> 1);
  }

  /** Room for the copy of `object`, or NULL. `copyBytes` includes a hash word, and `bytes` does not. */
  allocateCopy(allocator: BumpAllocator, object: Address, bytes: number, copyBytes: number): Address {
    const { state } = this;
    const isRefused = state.unmoved !== NULL || ++state.copies === this.failingCopy;
    if (isRefused || !(allocator.fits(copyBytes) || allocator.refill(this.toSpace))) {
      state.unmoved ||= object;
      return NULL;
    }
    const copy = allocator.take(copyBytes);
    this.reserve.add(bytes);
    this.starts.add(copy);
    return copy;
  }

  flip(): void {
    this.mutator.retire(this.toSpace);
    this.state.hi = !this.state.hi;
    this.fromSpace.becomeFromSpace();
    this.reserve.reset();
  }

  release(step: Step): void {
    if (this.geometry.isUndivided) this.mutator.takeOver(this.copyAllocators[0]);
    for (const allocator of this.copyAllocators) allocator.retire(this.toSpace);
    this.fromSpace.release(step);
    this.large.sweep();
  }

  /** The allocator that is filling the block, if one is. */
  allocatorOf(block: Address): BumpAllocator | undefined {
    return [this.mutator, ...this.copyAllocators].find((allocator) => allocator.block === block);
  }
}
