import type { ClockRange, Stretch } from '../../../protocol/timeline';
import type { Axis } from './axis';
import type { Ink } from './inks';
import type { Row } from './scene';

/** A bar narrower than this has no room for a pattern. */
const NARROW = 3;
/** However small a share, it shows. */
const LEAST_HEIGHT = 2;

export function paintBand(
  pen: CanvasRenderingContext2D,
  axis: Axis,
  { from, to }: ClockRange,
  row: Row,
  ink: Ink,
): void {
  const x = Math.round(axis.clampedX(from));
  const width = Math.round(axis.clampedX(to)) - x;
  pen.fillStyle = width < NARROW ? ink.color : ink.fill;
  pen.fillRect(x, row.top, Math.max(width, 1), row.height);
}

/**
 * A stretch without gaps that is wide enough gets `whole`. The others make a histogram: its height in each column is
 * the share of that column's ticks.
 */
export function paintStretches(
  pen: CanvasRenderingContext2D,
  axis: Axis,
  stretches: readonly Stretch[],
  row: Row,
  ink: Ink,
  whole = (stretch: Stretch): void => paintBand(pen, axis, stretch, row, ink),
): void {
  const shares = new Float32Array(Math.ceil(axis.right) + 1);
  for (const stretch of stretches) {
    const { from, to, ticks } = stretch;
    if (to < axis.range.from || from > axis.range.to) continue;
    if (ticks === to - from && ticks >= axis.ticksPerPixel) {
      whole(stretch);
      continue;
    }
    const [start, end] = [axis.clampedX(from), axis.clampedX(to)];
    for (let x = Math.floor(start); x < end; x++)
      shares[x] += ((Math.min(x + 1, end) - Math.max(x, start)) * ticks) / (to - from);
  }
  pen.fillStyle = ink.color;
  shares.forEach((share, x) => {
    const height = Math.max(LEAST_HEIGHT, Math.min(share, 1) * row.height);
    if (share > 0) pen.fillRect(x, row.top + row.height - height, 1, height);
  });
}
