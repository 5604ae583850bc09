// A block in a few pixels: a dot for each cell, and the shape of its commonest state.
import { CELL_STATES, type BlockSummary, type CellState } from '../../../protocol/heap';
import type { Theme } from '../host/use-theme';
import { paintShape } from '../states/shapes';
import type { Tile } from '../tiles/layout';
import { paintChangedCorner } from './paint-cells';
import { paintLight } from './paint-light';
import type { PagedBlock } from './use-block-pages';

const FREE = `${CELL_STATES.indexOf('free')}`;
const ZERO = '0'.charCodeAt(0);
/** What the collector has yet to touch is the background of the picture. */
const UNTOUCHED_ALPHA = 0.25;

/** The states that a block's cells are in, commonest first. */
export function stateCounts({ states }: Pick<BlockSummary, 'states'>): [CellState, number][] {
  const counts = CELL_STATES.map((state): [CellState, number] => [state, 0]);
  for (let index = 0; index < states.length; index++) counts[states.charCodeAt(index) - ZERO][1]++;
  return counts.filter(([, count]) => count > 0).sort(([, a], [, b]) => b - a);
}

export function paintThumbnail(pen: CanvasRenderingContext2D, theme: Theme, tile: Tile, block?: PagedBlock): void {
  pen.globalAlpha = 0.18;
  pen.fillStyle = theme.states.free;
  pen.fillRect(tile.x, tile.y, tile.width, tile.height);
  pen.globalAlpha = 1;
  if (!block) return;

  // The cells get their share of the height, and a free tail the rest.
  const height = Math.max(Math.round(tile.height * (1 - (block.tailBytes ?? 0) / block.bytes)), 3);
  const { lit } = block;
  const states = block.tailBytes ? block.states.slice(0, -1) : block.states;
  paintDots(pen, theme, { ...tile, height }, states, UNTOUCHED_ALPHA);
  if (lit) {
    paintLight(pen, theme, tile, false);
    paintDots(
      pen,
      theme,
      { ...tile, height },
      states.replace(/./g, (digit, index) => (lit[index] === '1' ? digit : FREE)),
      0.7,
    );
    paintLight(pen, theme, tile, true);
  }
  const [commonest] = stateCounts(block).find(([state]) => state !== 'free') ?? ['free'];
  const radius = tile.width < 32 ? 4 : 6;
  const centre = { x: tile.x + tile.width - radius, y: tile.y + tile.height - radius };
  pen.fillStyle = theme.background;
  pen.fillRect(centre.x - radius, centre.y - radius, 2 * radius, 2 * radius);
  paintShape(pen, commonest, theme.states[commonest], centre, 2 * radius - 1);
  if (block.changed > 0) paintChangedCorner(pen, theme, tile);
  if (lit === '') paintLight(pen, theme, tile, false);
}

function paintDots(pen: CanvasRenderingContext2D, theme: Theme, tile: Tile, states: string, untouched: number): void {
  const columns = Math.min(Math.ceil(Math.sqrt((states.length * tile.width) / tile.height)), states.length);
  const rows = Math.ceil(states.length / columns);
  const left = (column: number): number => tile.x + Math.round((column * tile.width) / columns);
  const top = (row: number): number => tile.y + Math.round((row * tile.height) / rows);
  let inked: CellState | undefined;
  for (let row = 0, next = 1; row < rows; row = next++) {
    // One rectangle for each run of equal digits, and for rows that repeat it. Some have no pixels at all.
    const digits = states.slice(row * columns, next * columns);
    while (next < rows && states.startsWith(digits, next * columns)) next++;
    const [y, height] = [top(row), top(next) - top(row)];
    for (let from = 0, to = 1; from < digits.length && height > 0; from = to++) {
      while (digits[to] === digits[from]) to++;
      const state = CELL_STATES[digits.charCodeAt(from) - ZERO];
      const width = left(to) - left(from);
      if (state === 'free' || width === 0) continue;
      if (state !== inked) {
        pen.globalAlpha = state === 'allocated' ? untouched : 0.9;
        pen.fillStyle = theme.states[(inked = state)];
      }
      pen.fillRect(left(from), y, width, height);
    }
  }
  pen.globalAlpha = 1;
}
