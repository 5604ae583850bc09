import { type Address, NULL } from './address';
import type { Memory } from './memory';
import type { SparseTable } from './sparse-table';
import type { Store } from './store';

/** How much of the heap's size is still to be had. Spaces share one, so that each may grow to the whole heap. */
export interface Budget {
  freeBytes: number;
}

/** A range of addresses, handed out in runs of whole pages. */
export class PageSpace {
  /** For each page, the address of the run that it belongs to. */
  private readonly runs: Int32Array;
  /** For the first page of a run, its number of pages. */
  private readonly lengths: Int32Array;
  private readonly tables: readonly SparseTable[];
  /** A search starts at `cursor`. No page from `top` on was ever used. */
  private readonly state: { cursor: number; top: number };

  constructor(
    store: Store,
    private readonly memory: Memory,
    private readonly budget: Budget,
    readonly start: Address,
    end: Address,
    readonly pageBytes: number,
  ) {
    const pages = Math.floor((end - start) / pageBytes);
    this.tables = [store.sparseTable(pages), store.sparseTable(pages)];
    [this.runs, this.lengths] = this.tables.map(({ items }) => items);
    this.state = store.record({ cursor: 0, top: 0 });
  }

  get pageCount(): number {
    return this.runs.length;
  }

  pageOf(address: Address): number {
    return Math.floor((address - this.start) / this.pageBytes);
  }

  /** NULL if the budget or the range has no room. The pages hold whatever they held before. */
  allocate(bytes: number): Address {
    const pages = Math.ceil(bytes / this.pageBytes);
    if (pages * this.pageBytes > this.budget.freeBytes) return NULL;
    const first = this.findFree(this.state.cursor, pages) ?? this.findFree(0, pages);
    if (first === undefined) return NULL;

    const run = this.start + first * this.pageBytes;
    for (const table of this.tables) table.reach(first + pages);
    this.runs.fill(run, first, first + pages);
    this.lengths[first] = pages;
    this.state.cursor = first + pages;
    this.state.top = Math.max(this.state.top, first + pages);
    this.budget.freeBytes -= pages * this.pageBytes;
    this.memory.commit(run, run + pages * this.pageBytes);
    return run;
  }

  release(run: Address): void {
    const first = this.pageOf(run);
    this.budget.freeBytes += this.bytesOf(run);
    this.runs.fill(NULL, first, first + this.lengths[first]);
    this.lengths[first] = 0;
    this.state.cursor = Math.min(this.state.cursor, first);
  }

  bytesOf(run: Address): number {
    return this.lengths[this.pageOf(run)] * this.pageBytes;
  }

  runContaining(address: Address): Address {
    return this.runs[this.pageOf(address)] ?? NULL;
  }

  /** The first run that starts above `address`, or NULL. */
  runAfter(address: Address): Address {
    for (let page = Math.max(0, this.pageOf(address) + 1); page < this.state.top; page++) {
      if (this.lengths[page] !== 0) return this.runs[page];
    }
    return NULL;
  }

  /** In address order. */
  allRuns(): Address[] {
    const runs: Address[] = [];
    for (let run = this.runAfter(NULL); run !== NULL; run = this.runAfter(run)) runs.push(run);
    return runs;
  }

  private findFree(from: number, pages: number): number | undefined {
    let first = from;
    for (let page = from; page < this.runs.length; page++) {
      if (this.runs[page] !== NULL) first = page + 1;
      else if (page + 1 - first === pages) return first;
    }
    return undefined;
  }
}
