import type { Fact } from '../../../../protocol/heap';
import { type Address, alignUp, formatBytes, hex, NULL } from '../../../heap/address';
import type { Host } from '../../../machine/host';
import type { GcByte } from '../forwarding/gc-byte';
import type { Addresses } from '../spaces/addresses';
import { LargeObjectSpace } from '../spaces/large-object-space';
import { ObjectStarts } from '../spaces/object-starts';
import type { Probe } from '../view/reason';
import { BumpAllocator } from './bump-allocator';
import { CopyReserve } from './copy-reserve';
import { CopySpace } from './copy-space';
import type { CopyGeometry } from './geometry';

/**
 * Copy spaces, a large-object space, and their allocators.
 * Invariant: the script gets only what leaves room to copy every small object.
 */
export class CopyingHeap {
  readonly copySpaces: readonly CopySpace[];
  readonly starts: ObjectStarts;
  readonly large: LargeObjectSpace;
  readonly reserve: CopyReserve;
  readonly mutator: BumpAllocator;
  readonly copyAllocators: readonly BumpAllocator[];

  /** `sizes` names the copy spaces, each a whole number of blocks. The large objects get the rest of the addresses. */
  constructor(
    protected readonly host: Host,
    addresses: Addresses,
    readonly geometry: CopyGeometry,
    sizes: Readonly<Record<string, number>>,
    largeMarks?: GcByte,
  ) {
    const { store } = host;
    const spaces = Object.entries(sizes).map(([name, bytes]) => new CopySpace(host, this, name, addresses.take(bytes)));
    this.copySpaces = spaces;
    this.starts = new ObjectStarts(host, addresses, { start: spaces[0].start, end: spaces.at(-1)!.end });
    this.large = new LargeObjectSpace(host, addresses, geometry.pageBytes, largeMarks);
    this.reserve = new CopyReserve(store, geometry);
    this.mutator = new BumpAllocator(store, 'the script', geometry.blockBytes);
    this.copyAllocators = Array.from(
      { length: geometry.copyAllocators },
      (_, index) => new BumpAllocator(store, `worker ${index}`, geometry.blockBytes),
    );
  }

  /** The first test of a `decide`. */
  holdsObject(address: Address, probe?: Probe): boolean {
    const holds = this.starts.has(address) || this.large.holdsObject(address);
    probe?.('Does an object start here?', holds, hex(address));
    return holds;
  }

  tryAllocate(bytes: number): Address {
    return this.mutator.fits(bytes) && this.reserve.isWithinAllowance(bytes)
      ? this.take(this.mutator, bytes, bytes)
      : NULL;
  }

  /** A small object goes to `space`. */
  allocate(bytes: number, space: CopySpace): Address {
    const object = bytes > this.geometry.maxSmallBytes ? this.allocateLarge(bytes) : this.allocateSmall(bytes, space);
    this.reserve.allow(this.roomForReserve(0, 0));
    return object;
  }

  /** Room in `space` for a copy that the worker makes, or NULL. `copyBytes` includes a hash word, and `bytes` does not. */
  allocateCopy(worker: number, space: CopySpace, bytes: number, copyBytes: number): Address {
    const { length } = this.copyAllocators;
    const allocator = this.copyAllocators[worker < length ? worker : worker % length];
    return allocator.fits(copyBytes) || allocator.refill(space) ? this.take(allocator, bytes, copyBytes) : NULL;
  }

  facts(): Fact[] {
    const { blockBytes, maxSmallBytes } = this.geometry;
    return [
      {
        name: 'copy reserve',
        value: formatBytes(this.reserve.blocks * blockBytes),
        note: 'Kept free, so that every small object could be copied even if each gained a hash word.',
      },
      {
        name: 'block size',
        value: formatBytes(blockBytes),
        note: `An object of more than ${formatBytes(maxSmallBytes)} goes to the large-object space.`,
      },
    ];
  }

  private allocateSmall(bytes: number, space: CopySpace): Address {
    const needsBlock = !this.mutator.fits(bytes);
    if (this.reserve.blocksWith(bytes) > this.roomForReserve(Number(needsBlock), 0)) return NULL;
    return needsBlock && !this.mutator.refill(space) ? NULL : this.take(this.mutator, bytes, bytes);
  }

  private allocateLarge(bytes: number): Address {
    const fits = this.reserve.blocks <= this.roomForReserve(0, alignUp(bytes, this.geometry.pageBytes));
    return fits ? this.large.allocate(bytes) : NULL;
  }

  private take(allocator: BumpAllocator, bytes: number, roomBytes: number): Address {
    const object = allocator.take(roomBytes);
    this.reserve.add(bytes);
    this.starts.add(object);
    return object;
  }

  /** The most blocks that the reserve could have after this growth. It must fit beside the spaces, and beside itself. */
  private roomForReserve(moreBlocks: number, moreLargeBytes: number): number {
    const used = this.copySpaces.reduce((blocks, { blockCount }) => blocks + blockCount, 0);
    const free = Math.floor((this.host.budget.freeBytes - moreLargeBytes) / this.geometry.blockBytes);
    return Math.min(free - moreBlocks, (used + free) >> 1);
  }
}
