import { type Address, type Addresses, choiceOption, type Host, type Range, type SideTable } from '../../api';
import type { Geometry } from './geometry';

export const DEFRAG = choiceOption(
  'defrag',
  ['auto', 'always', 'never'],
  'immix: evacuate the blocks with the most holes when the heap is fragmented, every block at every collection, or none.',
);

const MIN_SPILL_THRESHOLD = 2;
const LINE_REUSE_RATIO = 0.99;

/** Chooses the blocks to evacuate, from what the last sweep saw of them. */
export class Defrag {
  /** By block; 0 once an allocator has taken it. */
  readonly holes: SideTable;
  /** By block. */
  readonly markedLines: SideTable;
  private readonly sources: SideTable;
  /** By number of holes, the marked lines of all blocks that had so many. */
  private readonly histogram: Int32Array;

  constructor(
    private readonly host: Host,
    addresses: Addresses,
    range: Range,
    private readonly geometry: Geometry,
  ) {
    const byBlock = (name: string, note: string): SideTable =>
      addresses.table({ name, note, bits: 8, granule: geometry.blockBytes }, range);
    this.holes = byBlock('holes', 'Runs of free lines, at the last sweep; 0 once an allocator has taken the block.');
    this.markedLines = byBlock('marked lines', 'At the last sweep.');
    this.sources = byBlock('defrag source', 'This collection moves its objects out, as far as there is room.');
    this.histogram = host.store.table(geometry.linesPerBlock / 2 + 1);
  }

  /** For any address in the block. */
  isSource(address: Address): boolean {
    return this.sources.isSet(address);
  }

  chooseSources(blocks: readonly Address[], reusable: Int32Array): void {
    const { cause } = this.host.cycles;
    const mode = this.host.option(DEFRAG);
    if (mode === 'never') return;
    const takesAll = mode === 'always' || cause === 'last-resort';
    // Holes that the script could not use up are the sign of fragmentation.
    if (!takesAll && cause !== 'script' && reusable.length === 0) return;
    const threshold = takesAll ? -1 : this.spillThreshold(reusable);
    for (const block of blocks) if (this.holes.get(block) > threshold) this.sources.set(block);
  }

  /** Goes down from the most holes, until the lines to be moved would not fit in the free lines that remain. */
  private spillThreshold(reusable: Int32Array): number {
    const { linesPerBlock, lineBytes } = this.geometry;
    const freeLines = new Int32Array(this.histogram.length);
    for (const block of reusable) freeLines[this.holes.get(block)] += linesPerBlock - this.markedLines.get(block);
    const cleanLines = Math.floor(this.host.budget.freeBytes / lineBytes);
    let available = Math.floor(freeLines.reduce((sum, lines) => sum + lines, cleanLines) / LINE_REUSE_RATIO);
    let required = 0;
    for (let holes = this.histogram.length - 1; holes > MIN_SPILL_THRESHOLD; holes--) {
      available -= freeLines[holes];
      required += this.histogram[holes];
      if (available < required) return holes;
    }
    return MIN_SPILL_THRESHOLD;
  }

  forgetHistogram(): void {
    this.histogram.fill(0);
  }

  /** What the sweep has found in a block. */
  record(block: Address, markedLines: number, holes: number): void {
    this.sources.set(block, 0);
    this.markedLines.set(block, markedLines);
    this.holes.set(block, markedLines === 0 ? 0 : holes);
    this.histogram[holes] += markedLines;
  }
}
