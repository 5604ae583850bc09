// Folds long stretches of empty cells, so that a handful of objects is not lost among hundreds of them.
import { STATE_LOOKS } from '../../../protocol/cell-states';
import type { CellBitmap, CellSummary } from '../../../protocol/heap';
import { formatBytes, formatCount } from '../parts/format';

/** Neighbouring cells drawn as one tile. They differ only in address. */
export interface CellRun {
  readonly first: number;
  readonly count: number;
  /** Drawn as a fold is, with its size. */
  readonly isGap?: boolean;
}

const SHORTEST_FOLD = 6;
const WIDEST_TILE = 4;

/** The size of the smallest cell that is in use, or 0 if none is. */
export function smallestObject(cells: readonly CellSummary[]): number {
  const sizes = cells.filter(({ state }) => state !== 'free').map(({ bytes }) => bytes);
  return sizes.reduce((least, bytes) => Math.min(least, bytes), sizes[0] ?? 0);
}

/** Marks free space that is one cell only because nothing divides it yet, such as the end of a region. */
export function markGaps(runs: readonly CellRun[], cells: readonly CellSummary[]): CellRun[] {
  const smallest = smallestObject(cells);
  const isEven = cells.length > 1 && cells.every(({ bytes }) => bytes === cells[0].bytes);
  return runs.map((run) => {
    const { state, bytes } = cells[run.first];
    return { ...run, isGap: !isEven && run.count === 1 && state === 'free' && bytes >= 2 * smallest };
  });
}

/** How many times wider a cell is drawn than its block's smallest object: a half more for each doubling in size. */
export function stretchOf(bytes: number, smallest: number): number {
  return Math.min(1 + Math.log2(Math.max(bytes / (smallest || bytes), 1)) / 2, WIDEST_TILE);
}

export function singleCells(cells: readonly CellSummary[]): CellRun[] {
  return cells.map((_, first) => ({ first, count: 1 }));
}

export function foldCells(cells: readonly CellSummary[], bitmaps: readonly CellBitmap[]): CellRun[] {
  const alike = (a: number, b: number): boolean =>
    cells[b].object === undefined &&
    cells[a].state === cells[b].state &&
    cells[a].was === cells[b].was &&
    bitmaps.every(({ bits }) => bits[a] === bits[b]);
  const runs: CellRun[] = [];
  for (let first = 0, end = 0; first < cells.length; first = end) {
    while (end < cells.length && alike(first, end)) end++;
    end = Math.max(end, first + 1);
    if (end - first >= SHORTEST_FOLD) runs.push({ first, count: end - first });
    else for (let index = first; index < end; index++) runs.push({ first: index, count: 1 });
  }
  return runs;
}

/** A tile's text form, such as `#3 Node (head) at 0x4040: marked, was grey; marks 1`. */
export function describeRun(run: CellRun, cell: CellSummary, bitmaps: readonly CellBitmap[], names: string): string {
  const single = cell.object ?? (run.isGap ? formatBytes(cell.bytes) : 'Cell');
  const subject = run.count > 1 ? `${formatCount(run.count)} cells from` : `${single}${names && ` (${names})`} at`;
  const change = cell.was ? `, was ${STATE_LOOKS[cell.was].label}` : '';
  const bits = bitmaps.map(({ name, bits, stale }) => `; ${name} ${bits[run.first]}${stale ? ' (stale)' : ''}`);
  return `${subject} ${cell.address}: ${STATE_LOOKS[cell.state].label}${change}${bits.join('')}`;
}
