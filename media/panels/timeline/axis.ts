// The range of the clock that is in view, and its place on the canvas.
import type { ClockRange } from '../../../protocol/timeline';

const LEAST_TICKS = 4;

export class Axis {
  constructor(
    readonly range: ClockRange,
    readonly left: number,
    readonly right: number,
  ) {}

  get ticksPerPixel(): number {
    return (this.range.to - this.range.from) / (this.right - this.left);
  }

  /** Beyond the edges for a value that is out of view. */
  x(clock: number): number {
    return this.left + (clock - this.range.from) / this.ticksPerPixel;
  }

  clampedX(clock: number): number {
    return clamp(this.x(clock), this.left, this.right);
  }

  clockAt(x: number): number {
    return this.range.from + (clamp(x, this.left, this.right) - this.left) * this.ticksPerPixel;
  }

  /** Round values that are at least this many pixels apart. */
  marks(pixels: number): number[] {
    const least = Math.max(1, pixels * this.ticksPerPixel);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= least)!;
    const first = Math.ceil(this.range.from / step);
    return Array.from({ length: Math.floor(this.range.to / step) - first + 1 }, (_, index) => (first + index) * step);
  }
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

/** Slides the range into the run. Nothing stands for the whole run, which then stays in view as it grows. */
export function rangeWithin(from: number, ticks: number, furthest: number): ClockRange | undefined {
  const length = Math.max(ticks, LEAST_TICKS);
  if (length >= furthest) return undefined;
  const start = clamp(from, 0, furthest - length);
  return { from: start, to: start + length };
}

/** `anchor` keeps its place on the screen. A factor above 1 shows more. */
export function zoomed(
  { from, to }: ClockRange,
  factor: number,
  anchor: number,
  furthest: number,
): ClockRange | undefined {
  const ticks = Math.max((to - from) * factor, LEAST_TICKS);
  return rangeWithin(anchor - ((anchor - from) * ticks) / (to - from), ticks, furthest);
}

/**
 * The left edges for boxes that each want to start at `x`: in order, apart, between the bounds, and as near to where
 * they want to be as that allows. Nothing, if they do not fit.
 */
export function spread(
  boxes: readonly { x: number; width: number }[],
  left: number,
  right: number,
): number[] | undefined {
  if (boxes.reduce((sum, { width }) => sum + width, 0) > right - left) return undefined;
  // Boxes that collide form a train, which stands at the mean of the places that its boxes want for it.
  const trains: { count: number; width: number; wishes: number; x: number }[] = [];
  for (const box of boxes) {
    let train = { count: 1, width: box.width, wishes: box.x, x: 0 };
    for (;;) {
      train.x = clamp(train.wishes / train.count, left, right - train.width);
      const ahead = trains.at(-1);
      if (ahead === undefined || ahead.x + ahead.width <= train.x) break;
      trains.pop();
      const wishes = ahead.wishes + train.wishes - train.count * ahead.width;
      train = { count: ahead.count + train.count, width: ahead.width + train.width, wishes, x: 0 };
    }
    trains.push(train);
  }
  const edges: number[] = [];
  for (const { count, x } of trains) {
    for (let index = 0, edge = x; index < count; index++) edge += boxes[edges.push(edge) - 1].width;
  }
  return edges;
}
