// Blocks in a few pixels each: a dot for each cell, and the shape of the commonest state.
// A window holds some thousand of them, so their pixels are set directly: a call to the pen for each would take too long.
import { CELL_STATES, type BlockSummary, type CellState } from '../../../protocol/heap';
import type { Theme } from '../host/use-theme';
import type { Tile } from '../tiles/layout';
import { paintChangedCorner } from './paint-cells';
import { paintLight } from './paint-light';
import { type Inks, inksFor, paintGround } from './thumbnail-inks';
import type { PagedBlock } from './use-block-pages';

const FREE = CELL_STATES.indexOf('free');
const ZERO = '0'.charCodeAt(0);

interface Thumbnail {
  readonly tile: Tile;
  /** Undefined while it is loading. */
  readonly block: PagedBlock | undefined;
}

/** A canvas's pixels, row by row. */
interface Raster {
  readonly pixels: Uint32Array;
  readonly width: number;
}

/** The states that a block's cells are in, commonest first. */
export function stateCounts({ states }: Pick<BlockSummary, 'states'>): [CellState, number][] {
  const counts = CELL_STATES.map((state): [CellState, number] => [state, 0]);
  for (let index = 0; index < states.length; index++) counts[states.charCodeAt(index) - ZERO][1]++;
  return counts.filter(([, count]) => count > 0).sort(([, a], [, b]) => b - a);
}

/** They are all of one size, and replace whatever is on the pen's canvas. */
export function paintThumbnails(pen: CanvasRenderingContext2D, theme: Theme, thumbnails: readonly Thumbnail[]): void {
  if (thumbnails.some(({ block }) => block)) paintPixels(pen, theme, thumbnails);
  for (const { tile, block } of thumbnails) {
    if (!block) paintGround(pen, theme, tile);
    if (block?.lit) paintLight(pen, theme, tile, true);
    if (block && block.changed > 0) paintChangedCorner(pen, theme, tile);
    if (block?.lit === '') paintLight(pen, theme, tile, false);
  }
}

function paintPixels(pen: CanvasRenderingContext2D, theme: Theme, thumbnails: readonly Thumbnail[]): void {
  const image = pen.createImageData(pen.canvas.width, pen.canvas.height);
  const raster = { pixels: new Uint32Array(image.data.buffer), width: image.width };
  const { a: scale, f: shift } = pen.getTransform();
  const inks = inksFor(theme, thumbnails[0].tile.width < 32 ? 8 : 12, scale);
  for (const { tile, block } of thumbnails) {
    if (!block) continue;
    const side = Math.floor(tile.width * scale);
    const box = { x: Math.floor(tile.x * scale), y: Math.floor(tile.y * scale + shift), width: side, height: side };
    paintDots(raster, inks, box, block);
    paintBadge(raster, inks, box, block);
  }
  pen.putImageData(image, 0, 0);
}

function paintDots(
  { pixels, width }: Raster,
  inks: Inks,
  box: Tile,
  { states, tailBytes = 0, bytes, lit }: PagedBlock,
): void {
  const usual = lit ? inks.veiled : inks.plain;
  // The cells get their share of the height, and a free tail the rest.
  const cells = states.length - Math.sign(tailBytes);
  const height = Math.max(Math.round(box.height * (1 - tailBytes / bytes)), 3);
  const columns = Math.max(Math.min(Math.ceil(Math.sqrt((cells * box.width) / height)), cells), 1);
  const rows = Math.ceil(cells / columns);
  for (let y = 0; y < box.height; y++) {
    const first = columns * ((((y + 0.5) * rows) / height) | 0);
    // A short last row is stretched, or a full block would seem to have room.
    const step = Math.max(Math.min(columns, cells - first), 0) / box.width;
    for (let x = 0, at = (box.y + y) * width + box.x; x < box.width; x++, at++) {
      const cell = first + (((x + 0.5) * step) | 0);
      if (cell >= cells) pixels[at] = usual[FREE];
      else pixels[at] = (lit && lit[cell] === '1' ? inks.lit : usual)[states.charCodeAt(cell) - ZERO];
    }
  }
}

function paintBadge({ pixels, width }: Raster, { badges, badgeSide }: Inks, box: Tile, block: PagedBlock): void {
  const [commonest] = stateCounts(block).find(([state]) => state !== 'free') ?? ['free'];
  const badge = badges[CELL_STATES.indexOf(commonest)];
  const corner = (box.y + box.height - badgeSide) * width + box.x + box.width - badgeSide;
  for (let y = 0; y < badgeSide; y++)
    for (let x = 0; x < badgeSide; x++) pixels[corner + y * width + x] = badge[y * badgeSide + x];
}
