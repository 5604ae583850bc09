import { type Address, NULL, WORD_BYTES } from '../../heap/address';
import type { ObjectModel } from '../../heap/object-model';
import { PageSpace } from '../../heap/page-space';
import { NO_SHAPE } from '../../heap/shapes';
import type { Host } from '../../machine/host';
import { protocol } from '../../machine/steps';
import { blockBytesFor, CELL_SIZES, LARGEST_CELL, PAGE_BYTES, sizeClassOf } from './size-classes';
import { mmtk } from './upstream';

export const MARK_COUNT_MASK = 0xf;

/** One word: the collector's byte at the bottom, and the shape id on top. In a free cell it is the link to the next. */
export const MODEL: ObjectModel = {
  headerBytes: 8,
  minimumBytes: 8,
  alignment: WORD_BYTES,
  shapeOffset: 4,
  // The allocator has written the low half.
  initializeHeader: (memory, object, shape) => void (memory.i32[(object >> 2) + 1] = shape),
};

const SWEEP = protocol('sweep', mmtk('policy/SegregatedFreeListSpace.java', 'makeFreeList'), {
  test: ['load', 'for each cell of the block whose mark count is not the mark state:'],
  destroy: ['local', '    run its destructor, if it has one'],
  free: ['store', '    link it into the free list, or give the block back if nothing in it was marked'],
});

const LARGE = -1;
const MARKED = 1;
const UNSWEPT = 2;
const HAS_DESTRUCTORS = 4;

/** Segregated free lists that are swept lazily, and large objects, each in a block of its own. */
export class MarkSweepSpace {
  readonly pages: PageSpace;
  /** An object is marked if its count is `markState`, so advancing that unmarks them all. New ones get `allocState`. */
  readonly state: { markState: number; allocState: number };
  /** By size class: the next free cell, and the first block that is waiting to be swept. */
  readonly freeLists: Int32Array;
  private readonly available: Int32Array;
  // By a block's first page.
  private readonly classes: Int32Array;
  private readonly flags: Int32Array;
  private readonly nextAvailable: Int32Array;

  constructor(private readonly host: Host) {
    const { store, memory } = host;
    this.pages = new PageSpace(store, memory, host.budget, host.heapStart, memory.size, PAGE_BYTES);
    this.state = store.record({ markState: 1, allocState: 0 });
    this.freeLists = store.table(CELL_SIZES.length);
    this.available = store.table(CELL_SIZES.length);
    this.classes = store.table(this.pages.pageCount);
    this.flags = store.table(this.pages.pageCount);
    this.nextAvailable = store.table(this.pages.pageCount);
  }

  isLarge(block: Address): boolean {
    return this.classes[this.pages.pageOf(block)] === LARGE;
  }

  isUnswept(block: Address): boolean {
    return this.has(block, UNSWEPT);
  }

  isBlockMarked(block: Address): boolean {
    return this.has(block, MARKED);
  }

  cellBytes(block: Address): number {
    return this.isLarge(block) ? this.pages.bytesOf(block) : CELL_SIZES[this.classes[this.pages.pageOf(block)]];
  }

  /** The cells end with the block, so what is left over lies in front of them. */
  firstCell(block: Address): Address {
    return block + (this.pages.bytesOf(block) % this.cellBytes(block));
  }

  markCount(object: Address): number {
    return this.host.memory.u8[object] & MARK_COUNT_MASK;
  }

  isMarked(object: Address): boolean {
    return this.markCount(object) === this.state.markState;
  }

  setMarked(object: Address): void {
    this.host.memory.u8[object] = this.state.markState;
    this.flag(this.pages.runContaining(object), MARKED, true);
  }

  /** The first cell on a free list that passes the test, or NULL. A list that runs in a circle does not hold it up. */
  findFree(test: (cell: Address) => boolean): Address {
    const { memory, heapBytes } = this.host;
    for (const [sizeClass, head] of this.freeLists.entries()) {
      for (let cell = head, seen = 0; cell !== NULL && seen < heapBytes; cell = memory.i32[cell >> 2]) {
        if (test(cell)) return cell;
        seen += CELL_SIZES[sizeClass];
      }
    }
    return NULL;
  }

  takeFree(bytes: number, destructible: boolean): Address {
    if (bytes > LARGEST_CELL) return NULL;
    const sizeClass = sizeClassOf(bytes);
    const cell = this.freeLists[sizeClass];
    if (cell === NULL) return NULL;
    this.freeLists[sizeClass] = this.host.memory.i32[cell >> 2];
    return this.handOut(cell, destructible);
  }

  /** NULL if the heap is full. */
  takeFromAnotherBlock(bytes: number, destructible: boolean): Address {
    if (bytes > LARGEST_CELL) {
      const block = this.createBlock(bytes, LARGE);
      return block === NULL ? NULL : this.handOut(block, destructible);
    }
    const sizeClass = sizeClassOf(bytes);
    while (this.freeLists[sizeClass] === NULL && this.available[sizeClass] !== NULL) {
      const block = this.available[sizeClass];
      this.available[sizeClass] = this.nextAvailable[this.pages.pageOf(block)];
      this.sweep(block);
    }
    if (this.freeLists[sizeClass] === NULL) {
      const block = this.createBlock(blockBytesFor(CELL_SIZES[sizeClass]), sizeClass);
      if (block === NULL) return NULL;
      this.forEachCellDownwards(block, (cell) => this.link(cell, sizeClass));
    }
    return this.takeFree(bytes, destructible);
  }

  /** Does nothing to a block that has been swept since the last collection. */
  sweep(block: Address): void {
    if (!this.isUnswept(block)) return;
    const sizeClass = this.classes[this.pages.pageOf(block)];
    this.host.events.emit({ kind: 'sweep', block, step: SWEEP.test });
    this.forEachCellDownwards(block, (cell) => {
      const isFree = this.host.objects.shapeOf(cell) === NO_SHAPE;
      this.host.meter?.swept(CELL_SIZES[sizeClass], 1);
      if (!isFree && this.isMarked(cell)) return;
      this.destroy(cell);
      this.host.free(cell, cell + CELL_SIZES[sizeClass], SWEEP.free);
      this.link(cell, sizeClass);
    });
    this.flag(block, UNSWEPT, false);
  }

  /** Sweeps what is left first: a dead object's count would otherwise come round again in sixteen collections. */
  prepare(): void {
    for (const block of this.pages.allRuns()) {
      this.sweep(block);
      this.flag(block, MARKED, false);
    }
    this.freeLists.fill(NULL);
    this.available.fill(NULL);
    this.state.allocState = this.state.markState;
    this.state.markState = (this.state.markState + 1) & MARK_COUNT_MASK;
  }

  /** Gives back the blocks in which nothing was marked. The others wait for the allocator to sweep them. */
  release(): void {
    const { host } = this;
    for (const block of this.pages.allRuns().reverse()) {
      if (!this.isBlockMarked(block)) {
        host.events.emit({ kind: 'sweep', block, step: SWEEP.test });
        host.meter?.swept(
          this.pages.bytesOf(block),
          this.has(block, HAS_DESTRUCTORS) ? Math.floor(this.pages.bytesOf(block) / this.cellBytes(block)) : 0,
        );
        if (this.has(block, HAS_DESTRUCTORS)) this.forEachCellDownwards(block, (cell) => this.destroy(cell));
        host.free(block, block + this.pages.bytesOf(block), SWEEP.free);
        this.pages.release(block);
      } else if (!this.isLarge(block)) {
        const page = this.pages.pageOf(block);
        this.flag(block, UNSWEPT, true);
        this.nextAvailable[page] = this.available[this.classes[page]];
        this.available[this.classes[page]] = block;
      }
    }
  }

  private createBlock(bytes: number, sizeClass: number): Address {
    const block = this.pages.allocate(bytes);
    if (block === NULL) return NULL;
    this.classes[this.pages.pageOf(block)] = sizeClass;
    this.flags[this.pages.pageOf(block)] = 0;
    return block;
  }

  private handOut(cell: Address, destructible: boolean): Address {
    this.host.memory.i32[cell >> 2] = this.state.allocState;
    if (destructible) this.flag(this.pages.runContaining(cell), HAS_DESTRUCTORS, true);
    return cell;
  }

  private link(cell: Address, sizeClass: number): void {
    this.host.memory.storeWord(cell, this.freeLists[sizeClass], NO_SHAPE);
    this.freeLists[sizeClass] = cell;
  }

  private destroy(cell: Address): void {
    const { objects } = this.host;
    if (objects.shapes.isDestructible(objects.shapeOf(cell))) this.host.destroy(cell, SWEEP.destroy);
  }

  private forEachCellDownwards(block: Address, visit: (cell: Address) => void): void {
    const bytes = this.cellBytes(block);
    for (let cell = block + this.pages.bytesOf(block) - bytes; cell >= block; cell -= bytes) visit(cell);
  }

  private has(block: Address, flag: number): boolean {
    return (this.flags[this.pages.pageOf(block)] & flag) !== 0;
  }

  private flag(block: Address, flag: number, value: boolean): void {
    const page = this.pages.pageOf(block);
    this.flags[page] = value ? this.flags[page] | flag : this.flags[page] & ~flag;
  }
}
