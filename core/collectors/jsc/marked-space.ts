import { type Address, NULL } from '../../heap/address';
import { Bitmaps } from '../../heap/bitmap';
import { PageSpace } from '../../heap/page-space';
import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import type { Step } from '../../machine/steps';
import { scribble } from './cell';
import { BlockLocks } from './counting-lock';
import { type Bit, BlockDirectory } from './directory';
import { STALE_MARKS_LIVE_IN_EDEN } from './faults';
import {
  ATOMS_PER_BLOCK,
  BIASED_MARK_COUNT,
  BLOCK_BYTES,
  blockNumber,
  HANDLE,
  MARK_COUNT_BIAS,
  markCountBias,
  MARKING_VERSION,
  MARKS,
  NEWLY_ALLOCATED,
  NEWLY_ALLOCATED_VERSION,
  PAYLOAD_BYTES,
  sizeClasses,
  SUBSPACE,
  VM,
} from './geometry';
import { FIRST_VERSION, SCRIBBLE_FREE_CELLS } from './options';
import { INITIAL_VERSION, marksConveyLiveness, nextVersion, NULL_VERSION, type Version } from './versions';

/** The marked blocks: their footers, their handles, their directories, and the versions that date their bitmaps. */
export class MarkedSpace {
  readonly state: { markingVersion: Version; newlyAllocatedVersion: Version; isMarking: boolean; isFull: boolean };
  /** One for each size class without destructors, then one for each with. */
  readonly directories: readonly BlockDirectory[];
  readonly pages: PageSpace;
  readonly bitmaps: Bitmaps;
  readonly locks: BlockLocks;
  readonly scribbles: boolean;
  private readonly i32: Int32Array;
  // A block's handle lies outside the block. These are its fields, by block number.
  private readonly directoryIds: Int32Array;
  private readonly indices: Int32Array;
  private readonly freeListed: Int32Array;

  constructor(
    private readonly host: Host,
    end: Address,
  ) {
    const { store, memory } = host;
    const version = host.option(FIRST_VERSION) | 0;
    this.state = store.record({
      markingVersion: version,
      newlyAllocatedVersion: version,
      isMarking: false,
      isFull: false,
    });
    const sizes = sizeClasses();
    this.directories = [...sizes, ...sizes].map(
      (bytes, id) => new BlockDirectory(store, id, bytes, id >= sizes.length),
    );
    this.pages = new PageSpace(store, memory, host.budget, host.heapStart, end, BLOCK_BYTES);
    this.bitmaps = new Bitmaps(memory, ATOMS_PER_BLOCK);
    this.scribbles = host.option(SCRIBBLE_FREE_CELLS);
    this.i32 = memory.i32;
    const blocks = end / BLOCK_BYTES;
    this.locks = new BlockLocks(host, blocks);
    this.directoryIds = store.table(blocks);
    this.indices = store.table(blocks);
    this.freeListed = store.table(blocks);
  }

  isBlock(block: Address): boolean {
    return this.pages.runContaining(block) !== NULL;
  }

  directoryOf(block: Address): BlockDirectory {
    return this.directories[this.directoryIds[blockNumber(block)]];
  }

  indexOf(block: Address): number {
    return this.indices[blockNumber(block)];
  }

  has(block: Address, bit: Bit): boolean {
    return this.directoryOf(block).has(bit, this.indexOf(block));
  }

  set(block: Address, bit: Bit, value: boolean): void {
    this.directoryOf(block).set(bit, this.indexOf(block), value);
  }

  isFreeListed(block: Address): boolean {
    return this.freeListed[blockNumber(block)] !== 0;
  }

  setFreeListed(block: Address, value: boolean): void {
    this.freeListed[blockNumber(block)] = Number(value);
  }

  markingVersionOf(block: Address): Version {
    return this.i32[(block + MARKING_VERSION) >> 2];
  }

  setMarkingVersion(block: Address, version: Version): void {
    this.i32[(block + MARKING_VERSION) >> 2] = version;
  }

  newlyAllocatedVersionOf(block: Address): Version {
    return this.i32[(block + NEWLY_ALLOCATED_VERSION) >> 2];
  }

  setNewlyAllocatedVersion(block: Address, version: Version): void {
    this.i32[(block + NEWLY_ALLOCATED_VERSION) >> 2] = version;
  }

  areMarksStale(block: Address): boolean {
    return this.markingVersionOf(block) !== this.state.markingVersion;
  }

  hasAnyNewlyAllocated(block: Address): boolean {
    return this.newlyAllocatedVersionOf(block) === this.state.newlyAllocatedVersion;
  }

  marksConveyLivenessDuringMarking(blockVersion: Version): boolean {
    const { isMarking, isFull, markingVersion } = this.state;
    if (!isMarking) throw violation('stale marks are consulted only during marking', 'no marking is in progress');
    return marksConveyLiveness(isFull || this.host.hasFault(STALE_MARKS_LIVE_IN_EDEN), blockVersion, markingVersion);
  }

  /** NULL if the heap is full. */
  tryCreateBlock(): Address {
    const { memory } = this.host;
    const block = this.pages.allocate(BLOCK_BYTES);
    if (block === NULL) return NULL;
    if (this.scribbles) scribble(memory, block, block + PAYLOAD_BYTES);
    memory.zero(block + PAYLOAD_BYTES, block + BLOCK_BYTES);
    // Upstream these are pointers to objects outside the heap; small numbers stand in for them.
    memory.storeWord(block + HANDLE, blockNumber(block), 0);
    memory.storeWord(block + VM, 1, 0);
    return block;
  }

  /** This is where a block learns its cell size. */
  addToDirectory(block: Address, directory: BlockDirectory): void {
    const { memory } = this.host;
    this.directoryIds[blockNumber(block)] = directory.id;
    this.indices[blockNumber(block)] = directory.add(block);
    memory.storeWord(block + SUBSPACE, directory.needsDestruction ? 2 : 1, 0);
    memory.i16[(block + BIASED_MARK_COUNT) >> 1] = markCountBias(directory.cellBytes);
    memory.i16[(block + MARK_COUNT_BIAS) >> 1] = markCountBias(directory.cellBytes);
  }

  /** Whatever was in the block is gone after this. */
  removeFromDirectory(block: Address, step: Step): void {
    this.host.free(block, block + PAYLOAD_BYTES, step);
    this.directoryOf(block).remove(this.indexOf(block));
  }

  freeBlock(block: Address, step: Step): void {
    this.removeFromDirectory(block, step);
    this.pages.release(block);
  }

  /** True if the marking version wrapped around. */
  beginMarking(isFull: boolean): boolean {
    const { state } = this;
    const wraps = isFull && nextVersion(state.markingVersion) === INITIAL_VERSION;
    if (wraps) {
      // The null version will say that the marks are the last collection's, so any older ones must go.
      for (const block of this.pages.allRuns()) {
        if (this.areMarksStale(block)) this.bitmaps.clearAll(block + MARKS);
        this.setMarkingVersion(block, NULL_VERSION);
      }
    }
    if (isFull) {
      for (const directory of this.directories) directory.beginMarkingForFullCollection();
      state.markingVersion = nextVersion(state.markingVersion);
    }
    state.isFull = isFull;
    state.isMarking = true;
    return wraps;
  }

  /** True if the newly-allocated version wrapped around. */
  endMarking(): boolean {
    const { state } = this;
    const wraps = nextVersion(state.newlyAllocatedVersion) === INITIAL_VERSION;
    if (wraps) {
      for (const block of this.pages.allRuns()) {
        this.bitmaps.clearAll(block + NEWLY_ALLOCATED);
        this.setNewlyAllocatedVersion(block, NULL_VERSION);
      }
    }
    if (state.isFull && state.markingVersion === INITIAL_VERSION) this.clearMarksLeftByWrap();
    state.newlyAllocatedVersion = nextVersion(state.newlyAllocatedVersion);
    for (const directory of this.directories) directory.endMarking();
    state.isMarking = false;
    return wraps;
  }

  /**
   * Not upstream. A block that took the null version at the wrap and then had nothing marked keeps its old marks, and
   * the next full collection would read them as live. Real heaps take 2^32 full collections to get there.
   */
  private clearMarksLeftByWrap(): void {
    for (const block of this.pages.allRuns()) if (this.areMarksStale(block)) this.bitmaps.clearAll(block + MARKS);
  }
}
