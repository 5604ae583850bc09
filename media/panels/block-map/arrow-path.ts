import type { Tile } from '../tiles/layout';

interface Point {
  readonly x: number;
  readonly y: number;
}

/** A cubic curve. */
export type Curve = readonly [start: Point, Point, Point, end: Point];

const HOP_HEIGHT = 15;

/** Within a row it hops over the tiles between; otherwise it joins the edges that face each other. */
export function curveBetween(from: Tile, to: Tile): Curve {
  const [fromX, toX] = [from.x + from.width / 2, to.x + to.width / 2];
  const isDown = to.y >= from.y + from.height;
  const isUp = to.y + to.height <= from.y;
  // A move there and a move back must not share a line.
  const shift = (tile: Tile): number => ((isDown ? 1 : isUp ? -1 : 0) * Math.min(tile.width, 40)) / 5;
  const start = { x: fromX + shift(from), y: isDown ? from.y + from.height : from.y };
  const end = { x: toX + shift(to), y: isUp ? to.y + to.height : to.y };
  if (!isDown && !isUp) return [start, { ...start, y: start.y - HOP_HEIGHT }, { ...end, y: end.y - HOP_HEIGHT }, end];
  const pull =
    (isDown ? 1 : -1) * Math.max(Math.abs(end.y - start.y) / 2, Math.min(Math.abs(end.x - start.x), HOP_HEIGHT));
  return [start, { ...start, y: start.y + pull }, { ...end, y: end.y - pull }, end];
}
