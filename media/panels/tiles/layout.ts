// Where tiles go: left to right in rows, like words.

export interface Tile {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

interface Flow {
  readonly left: number;
  readonly right: number;
  readonly tileHeight: number;
  /** Room to leave under each row. */
  readonly below: number;
  readonly gap: number;
}

export interface TileLayout {
  readonly tiles: readonly Tile[];
  readonly height: number;
}

export function flowTiles(widths: readonly number[], { left, right, tileHeight, below, gap }: Flow): TileLayout {
  const rowPitch = tileHeight + below + gap;
  let x = left;
  let y = 0;
  const tiles = widths.map((width) => {
    if (x > left && x + width > right) {
      x = left;
      y += rowPitch;
    }
    const tile = { x, y, width, height: tileHeight };
    x += width + gap;
    return tile;
  });
  return { tiles, height: tiles.length === 0 ? 0 : y + tileHeight + below };
}

/** The tiles from `start` up to `end` are those whose top lies from `top` up to `bottom`. */
export function tilesBetween(tiles: readonly Tile[], top: number, bottom: number): { start: number; end: number } {
  const firstFrom = (y: number): number => {
    let [low, high] = [0, tiles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (tiles[middle].y < y) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return { start: firstFrom(top), end: firstFrom(bottom) };
}

/** -1 for a point in none. */
export function tileAt(tiles: readonly Tile[], x: number, y: number): number {
  const { start, end } = tilesBetween(tiles, Math.floor(y) + 1 - (tiles[0]?.height ?? 0), Math.floor(y) + 1);
  const offset = tiles.slice(start, end).findIndex((tile) => x >= tile.x && x < tile.x + tile.width);
  return offset < 0 ? -1 : start + offset;
}

const ROWS_PER_PAGE = 6;

/** Where a navigation key leads from a tile, or undefined for any other key. */
export function tileAfterKey(tiles: readonly Tile[], from: number, key: string): number | undefined {
  const last = tiles.length - 1;
  const rowsAway = (rows: number): number => {
    let index = from;
    for (let step = 0; step < Math.abs(rows); step++) index = inNextRow(tiles, index, Math.sign(rows));
    return index;
  };
  const moves: Partial<Record<string, () => number>> = {
    ArrowLeft: () => Math.max(from - 1, 0),
    ArrowRight: () => Math.min(from + 1, last),
    ArrowUp: () => rowsAway(-1),
    ArrowDown: () => rowsAway(1),
    PageUp: () => rowsAway(-ROWS_PER_PAGE),
    PageDown: () => rowsAway(ROWS_PER_PAGE),
    Home: () => 0,
    End: () => last,
  };
  return moves[key]?.();
}

function inNextRow(tiles: readonly Tile[], from: number, direction: number): number {
  const distance = (index: number): number => Math.abs(tiles[index].x - tiles[from].x);
  let first = from;
  while (tiles[first]?.y === tiles[from].y) first += direction;
  if (!tiles[first]) return from;
  let nearest = first;
  for (let index = first; tiles[index]?.y === tiles[first].y; index += direction) {
    if (distance(index) < distance(nearest)) nearest = index;
  }
  return nearest;
}
