import { type Address, KB, NULL } from '../../heap/address';
import { PageSpace } from '../../heap/page-space';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import { PRECISE_FLIP_DROPS_LIVENESS } from './faults';
import { webkit } from './upstream';

// The header in front of the cell. Its size puts the cell at 8 modulo 16, which is how such cells are recognised.
export const PRECISE_HEADER_BYTES = 24;
const CELL_BYTES = -24;
const IS_NEWLY_ALLOCATED = -20;
export const IS_MARKED = -19;
const NEEDS_DESTRUCTION = -18;

const PRECISE_PAGE_BYTES = KB;

const SWEEP = protocol('sweep precise allocations', webkit('MarkedSpace.cpp', 'MarkedSpace::sweepPreciseAllocations'), {
  test: ['load', 'for each precise allocation that is neither marked nor newly allocated:'],
  destroy: ['local', '    run its destructor, if it has one'],
  free: ['store', '    and give its memory back'],
});

const FLIP = protocol('flip', webkit('PreciseAllocation.cpp', 'PreciseAllocation::flip'), {
  keep: ['store', 'a full collection begins: if the precise allocation is marked, set its newly-allocated flag'],
  clear: ['store', 'clear its mark'],
});

/** Cells too large for a block. Each has two flags of its own in place of a block's two bitmaps. */
export class PreciseSpace {
  readonly pages: PageSpace;
  private readonly u8: Uint8Array;

  constructor(
    private readonly host: Host,
    start: Address,
  ) {
    this.pages = new PageSpace(host.store, host.memory, host.budget, start, host.memory.size, PRECISE_PAGE_BYTES);
    this.u8 = host.memory.u8;
  }

  /** NULL if the heap is full. */
  tryAllocate(bytes: number, needsDestruction: boolean): Address {
    const start = this.pages.allocate(PRECISE_HEADER_BYTES + bytes);
    if (start === NULL) return NULL;
    const cell = start + PRECISE_HEADER_BYTES;
    this.host.memory.zero(start, cell);
    this.host.memory.i32[(cell + CELL_BYTES) >> 2] = bytes;
    this.u8[cell + IS_NEWLY_ALLOCATED] = 1;
    this.u8[cell + NEEDS_DESTRUCTION] = Number(needsDestruction);
    return cell;
  }

  cells(): Address[] {
    return this.pages.allRuns().map((start) => start + PRECISE_HEADER_BYTES);
  }

  /** The cell that the address points into, or NULL. */
  cellContaining(address: Address): Address {
    const start = this.pages.runContaining(address);
    const cell = start + PRECISE_HEADER_BYTES;
    return start !== NULL && address >= cell && address < cell + this.cellBytes(cell) ? cell : NULL;
  }

  cellBytes(cell: Address): number {
    return this.host.memory.i32[(cell + CELL_BYTES) >> 2];
  }

  isMarked(cell: Address): boolean {
    return this.u8[cell + IS_MARKED] !== 0;
  }

  isNewlyAllocated(cell: Address): boolean {
    return this.u8[cell + IS_NEWLY_ALLOCATED] !== 0;
  }

  testAndSetMarked(cell: Address): boolean {
    const was = this.isMarked(cell);
    this.u8[cell + IS_MARKED] = 1;
    return was;
  }

  /** At the start of a full collection. The old mark moves to the other flag, so that a survivor stays live meanwhile. */
  *flip(): Steps {
    for (const cell of this.cells()) {
      yield FLIP.keep.at(cell + IS_NEWLY_ALLOCATED);
      if (this.isMarked(cell) && !this.host.hasFault(PRECISE_FLIP_DROPS_LIVENESS))
        this.u8[cell + IS_NEWLY_ALLOCATED] = 1;
      yield FLIP.clear.at(cell + IS_MARKED);
      this.u8[cell + IS_MARKED] = 0;
    }
  }

  endMarking(): void {
    for (const cell of this.cells()) this.u8[cell + IS_NEWLY_ALLOCATED] = 0;
  }

  /** Unlike blocks, these are swept before the script goes on. */
  sweep(): void {
    const { host } = this;
    for (const cell of this.cells()) {
      host.meter?.swept(this.cellBytes(cell), 1);
      if (this.isMarked(cell) || this.isNewlyAllocated(cell)) continue;
      const start = cell - PRECISE_HEADER_BYTES;
      host.events.emit({ kind: 'sweep', block: start, step: SWEEP.test });
      if (this.u8[cell + NEEDS_DESTRUCTION] !== 0) host.destroy(cell, SWEEP.destroy);
      host.free(cell, cell + this.cellBytes(cell), SWEEP.free);
      this.pages.release(start);
    }
  }
}
