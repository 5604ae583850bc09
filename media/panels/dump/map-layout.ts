import { hierarchy, type HierarchyRectangularNode, treemap } from 'd3-hierarchy';
import type { MapTile } from '../../../protocol/dump';
import { plural } from '../parts/format';

/** What a rectangle stands for. Without a tile, it is its parent's own bytes, or the objects too small to list. */
interface Piece {
  readonly label: string;
  readonly bytes: number;
  readonly tile?: MapTile;
}

export type Box = HierarchyRectangularNode<Piece>;

export const TITLE_HEIGHT = 18;
const GAP = 2;
/** A smaller tile is drawn whole, without what is inside it. */
const [OPEN_WIDTH, OPEN_HEIGHT] = [56, 44];

function pieceOf(tile: MapTile): Piece {
  return { label: tile.label, bytes: tile.retainedSize, tile };
}

/** They add up to the tile. One with no tile to show inside it has none. */
function piecesIn({ tile }: Piece): Piece[] | undefined {
  if (!tile?.children?.some(({ retainedSize }) => retainedSize > 0)) return undefined;
  const { children, rest } = tile;
  const own = children.reduce((left, child) => left - child.retainedSize, tile.retainedSize - (rest?.bytes ?? 0));
  return [
    ...children.map(pieceOf),
    ...(rest ? [{ label: plural(rest.count, 'other object'), bytes: rest.bytes }] : []),
    { label: 'itself', bytes: own },
  ].filter(({ bytes }) => bytes > 0);
}

/** The tile's box, with those inside it that are large enough to see. */
export function layOut(tile: MapTile, width: number, height: number): Box {
  const pieces = hierarchy(pieceOf(tile), piecesIn).sum((piece) => (piecesIn(piece) ? 0 : piece.bytes));
  pieces.sort((a, b) => b.value! - a.value!);
  const root = treemap<Piece>().size([width, height]).round(true).padding(GAP).paddingTop(TITLE_HEIGHT)(pieces);
  return root.eachBefore((box) => {
    const isOpen = box.x1 - box.x0 >= OPEN_WIDTH && box.y1 - box.y0 >= OPEN_HEIGHT;
    box.children = isOpen ? box.children?.filter(({ x0, x1, y0, y1 }) => x1 > x0 && y1 > y0) : undefined;
  });
}

/** The innermost tile at a point. */
export function boxAt(box: Box, x: number, y: number): Box {
  const inner = box.children?.find(({ data, x0, x1, y0, y1 }) => data.tile && x >= x0 && x < x1 && y >= y0 && y < y1);
  return inner ? boxAt(inner, x, y) : box;
}

/** Left and right go through the tiles of one level by size; down goes in, and up goes out. */
export function boxAfterKey(box: Box, key: string): Box | undefined {
  const tilesIn = (outer: Box | null): Box[] => outer?.children?.filter(({ data }) => data.tile) ?? [];
  const siblings = tilesIn(box.parent);
  const at = siblings.indexOf(box);
  if (key === 'ArrowDown' || (key === 'ArrowRight' && !box.parent)) return tilesIn(box)[0] ?? box;
  if (key === 'ArrowUp') return box.parent ?? box;
  if (key === 'ArrowRight') return siblings[at + 1] ?? box;
  if (key === 'ArrowLeft') return siblings[at - 1] ?? box;
  return undefined;
}
