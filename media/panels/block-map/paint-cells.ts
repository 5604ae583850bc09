import { STATE_LOOKS } from '../../../protocol/cell-states';
import type { CellBitmap, CellSummary } from '../../../protocol/heap';
import type { Theme } from '../host/use-theme';
import { formatBytes, formatCount } from '../parts/format';
import { paintShape } from '../states/shapes';
import { fitted } from '../tiles/fitted';
import type { Tile } from '../tiles/layout';
import type { CellRun } from './cell-runs';

type Pen = CanvasRenderingContext2D;

export const BIT_ROW_HEIGHT = 14;

const LINE_HEIGHT = 14;
/** From this height a tile has room for two lines of text. */
const ROOMY = 32;
/** Below this height an outline would crowd the shape. */
const OUTLINED = 20;

/** `cell` is the run's first, and `names` are the variables that lead to the cell. */
export function paintCell(pen: Pen, theme: Theme, tile: Tile, cell: CellSummary, run: CellRun, names: string): void {
  const color = theme.states[cell.state];
  const isFree = cell.state === 'free';
  const isFold = run.count > 1 || run.isGap;
  const middle = { x: tile.x + tile.width / 2, y: tile.y + tile.height / 2 };
  pen.save();
  pen.beginPath();
  pen.roundRect(tile.x + 0.5, tile.y + 0.5, tile.width - 1, tile.height - 1, tile.height >= ROOMY ? 4 : 2);
  pen.fillStyle = pen.strokeStyle = color;
  pen.globalAlpha = isFree ? 0.08 : 0.16;
  pen.fill();
  pen.globalAlpha = (isFree || cell.state === 'allocated') && !isFold ? 0.4 : 0.85;
  pen.setLineDash(isFold ? [3, 3] : []);
  if (tile.height >= OUTLINED || isFold) pen.stroke();
  pen.restore();

  pen.textAlign = 'center';
  if (isFold) {
    pen.font = `11px ${theme.font}`;
    pen.fillStyle = isFree ? theme.quiet : color;
    const amount = run.isGap ? formatBytes(cell.bytes) : formatCount(run.count);
    const what = isFree ? 'free' : STATE_LOOKS[cell.state].glyph;
    const lines = tile.height >= ROOMY ? [amount, what] : [`${amount} ${what}`];
    const top = middle.y + 0.5 - ((lines.length - 1) * LINE_HEIGHT) / 2;
    lines.forEach((line, index) => pen.fillText(line, middle.x, top + index * LINE_HEIGHT, tile.width - 4));
  } else if (tile.height >= ROOMY && cell.object) {
    const [identity, ...type] = cell.object.split(' ');
    pen.font = `11px ${theme.font}`;
    // A number that is cut short reads as another, so a long one takes the type's line.
    const isLong = pen.measureText(identity).width > tile.width - 22;
    paintShape(pen, cell.state, color, { x: isLong ? middle.x : tile.x + 11, y: tile.y + 12 }, 12);
    pen.fillStyle = theme.text;
    pen.textAlign = 'left';
    if (!isLong) pen.fillText(identity, tile.x + 20, tile.y + 12.5);
    pen.textAlign = 'center';
    pen.font = `${names ? 'bold ' : ''}11px ${theme.font}`;
    pen.fillStyle = names ? theme.text : theme.quiet;
    const caption = isLong && !names ? identity : fitted(pen, names || type.join(' '), tile.width - 6);
    pen.fillText(caption, middle.x, tile.y + 28, tile.width - 4);
  } else {
    paintShape(pen, cell.state, color, middle, Math.min(tile.height - 3, 13));
  }
  if (cell.was) paintChangedCorner(pen, theme, tile);
}

export function paintChangedCorner(pen: Pen, theme: Theme, { x, y, width, height }: Tile): void {
  const side = height >= ROOMY ? 10 : Math.min(Math.floor(height * 0.43), 6);
  pen.beginPath();
  pen.moveTo(x + width - side, y);
  pen.lineTo(x + width, y);
  pen.lineTo(x + width, y + side);
  pen.closePath();
  pen.strokeStyle = theme.background;
  pen.stroke();
  pen.fillStyle = theme.changed;
  pen.fill();
}

/** A stale bitmap's bits are struck through: they are still there, and do not count as they read. */
export function paintBits(pen: Pen, theme: Theme, tile: Tile, bitmaps: readonly CellBitmap[], run: CellRun): void {
  pen.textAlign = 'center';
  bitmaps.forEach(({ bits, stale }, row) => {
    const bit = bits[run.first];
    const text = run.count > 1 ? `${bit} … ${bit}` : bit;
    const x = tile.x + tile.width / 2;
    const y = bitRowMiddle(tile, row);
    pen.font = `${bit === '1' ? 'bold ' : ''}11px ${theme.codeFont}`;
    pen.fillStyle = bit === '1' && !stale ? theme.text : theme.quiet;
    pen.fillText(text, x, y);
    if (stale && bit === '1') pen.fillRect(x - 6, y - 1, 12, 1);
  });
}

/** The margin to the left of a row's first tile. */
export function paintBitmapNames(
  pen: Pen,
  theme: Theme,
  tile: Tile,
  bitmaps: readonly CellBitmap[],
  address: string,
): void {
  if (bitmaps.length === 0) return;
  const right = tile.x - 8;
  pen.textAlign = 'right';
  pen.fillStyle = theme.quiet;
  pen.font = `11px ${theme.codeFont}`;
  pen.fillText(address, right, tile.y + tile.height / 2);
  pen.font = `11px ${theme.font}`;
  bitmaps.forEach(({ name }, row) => pen.fillText(name, right, bitRowMiddle(tile, row), right));
}

function bitRowMiddle(tile: Tile, row: number): number {
  return tile.y + tile.height + 3 + (row + 0.5) * BIT_ROW_HEIGHT;
}
