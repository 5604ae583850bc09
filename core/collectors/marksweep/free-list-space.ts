import { type Address, alignUp, KB, NULL, WORD_BYTES } from '../../heap/address';
import type { ObjectModel } from '../../heap/object-model';
import { PageSpace } from '../../heap/page-space';
import { NO_SHAPE } from '../../heap/shapes';
import type { Host } from '../../machine/host';

// A cell starts with a shape id, then the mark bit. A free cell has shape 0, and the next free cell in its second word.
export const MARK_OFFSET = 4;
export const NEXT_OFFSET = 8;

export const MODEL: ObjectModel = {
  headerBytes: 8,
  minimumBytes: 16,
  alignment: WORD_BYTES,
  shapeOffset: 0,
  initializeHeader: (memory, object, shape) => memory.storeWord(object, shape, 0),
};

const MIN_PAGE_BYTES = 64;
const CELLS_PER_BLOCK = 4;
/** Below this, pages are single words and blocks have few cells, so that even 64 words hold several sizes. */
const TINY_HEAP_BYTES = 4 * KB;
const BLOCKS_IN_TINY_HEAP = 8;

/** There are four size classes to each doubling: 16, 24, … 64, 80, 96, 112, 128, 160, … */
function sizeClass(bytes: number): number {
  const step = Math.max(WORD_BYTES, 1 << (29 - Math.clz32(bytes - 1)));
  return (bytes + step - 1) & -step;
}

/** Blocks of equal cells, with a free list for each size class. A large object is a block of one cell. */
export class FreeListSpace {
  readonly pages: PageSpace;
  readonly largestClass: number;
  /** For the first page of each block, the size of its cells. */
  private readonly cellSizes: Int32Array;
  /** The first free cell of each size, by size in words. */
  private readonly heads: Int32Array;

  constructor(private readonly host: Host) {
    // Small heaps get small pages, so that they still have room for several sizes.
    const fitting = Math.min(4 * KB, Math.max(MIN_PAGE_BYTES, 2 ** Math.floor(Math.log2(host.heapBytes / 256))));
    const pageBytes = host.heapBytes < TINY_HEAP_BYTES ? WORD_BYTES : fitting;
    this.pages = new PageSpace(host.store, host.memory, host.budget, host.heapStart, host.memory.size, pageBytes);
    this.largestClass = 2 * fitting;
    this.cellSizes = host.store.table(this.pages.pageCount);
    this.heads = host.store.table(this.largestClass / WORD_BYTES + 1);
  }

  cellBytes(block: Address): number {
    return this.cellSizes[this.pages.pageOf(block)];
  }

  cellCount(block: Address): number {
    return Math.floor(this.pages.bytesOf(block) / this.cellBytes(block));
  }

  firstFree(cellBytes: number): Address {
    return this.heads[cellBytes >> 3];
  }

  /** NULL if no cell of any list passes. It gives up on a list that runs in a circle. */
  findFree(test: (cell: Address) => boolean): Address {
    const { heads, host } = this;
    for (let words = 0; words < heads.length; words++) {
      for (let cell = heads[words], left = host.heapBytes; cell !== NULL && left > 0; left -= words * WORD_BYTES) {
        if (test(cell)) return cell;
        cell = host.memory.i32[(cell + NEXT_OFFSET) >> 2];
      }
    }
    return NULL;
  }

  takeFree(bytes: number): Address {
    if (bytes > this.largestClass) return NULL;
    const list = sizeClass(bytes) >> 3;
    const cell = this.heads[list];
    if (cell !== NULL) this.heads[list] = this.host.memory.i32[(cell + NEXT_OFFSET) >> 2];
    return cell;
  }

  giveBack(cell: Address, cellBytes: number): void {
    this.host.memory.storeWord(cell, NO_SHAPE, 0);
    if (cellBytes > this.largestClass) return;
    this.host.memory.storeWord(cell + NEXT_OFFSET, this.heads[cellBytes >> 3], 0);
    this.heads[cellBytes >> 3] = cell;
  }

  /** The first cell of a new block, whose other cells go on the free list. NULL if the heap is full. */
  takeFromNewBlock(bytes: number): Address {
    const large = bytes > this.largestClass;
    const cellBytes = large ? alignUp(bytes, this.pages.pageBytes) : sizeClass(bytes);
    const block = this.pages.allocate(large ? cellBytes : this.leastCells(cellBytes) * cellBytes);
    if (block === NULL) return NULL;
    this.cellSizes[this.pages.pageOf(block)] = cellBytes;
    for (let index = this.cellCount(block) - 1; index > 0; index--) this.giveBack(block + index * cellBytes, cellBytes);
    return block;
  }

  /** A sweep starts by forgetting the free lists, and finds every free cell again. */
  forgetFreeLists(): void {
    this.heads.fill(NULL);
  }

  /** Gives up a block whose cells are all free. `firstFree` is what led its list before they joined it. */
  release(block: Address, firstFree: Address): void {
    if (this.cellBytes(block) <= this.largestClass) this.heads[this.cellBytes(block) >> 3] = firstFree;
    this.pages.release(block);
  }

  private leastCells(cellBytes: number): number {
    const fitting = Math.floor(this.host.heapBytes / BLOCKS_IN_TINY_HEAP / cellBytes);
    return Math.max(1, Math.min(CELLS_PER_BLOCK, fitting));
  }
}
