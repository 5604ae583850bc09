import type { Theme } from '../host/use-theme';
import type { Tile } from '../tiles/layout';

/** Smaller tiles have no room for a frame, and stand out by the dimming of the rest alone. */
const FRAMED = 14;

/** Goes over a painted tile while a site is lit: a frame if the tile is, and a veil if not. */
export function paintLight(pen: CanvasRenderingContext2D, theme: Theme, tile: Tile, isLit: boolean): void {
  const { x, y, width, height } = tile;
  pen.save();
  if (!isLit) {
    pen.globalAlpha = 0.72;
    pen.fillStyle = theme.background;
    pen.fillRect(x, y, width, height);
  } else if (height >= FRAMED) {
    const line = (pen.lineWidth = height > FRAMED ? 2 : 1);
    pen.strokeStyle = theme.changed;
    pen.beginPath();
    pen.roundRect(x + line / 2, y + line / 2, width - line, height - line, 2);
    pen.stroke();
  }
  pen.restore();
}
