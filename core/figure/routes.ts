import type { Box } from '../../protocol/graph';
import {
  between,
  boxAround,
  centreOf,
  contains,
  coordinates,
  distance,
  enclose,
  grow,
  overlap,
  type Point,
} from './geometry';

interface Route {
  readonly d: string;
  /** The head points from the first of these to the second. */
  readonly head: readonly [Point, Point];
  readonly label: Box;
  readonly bounds: Box;
}

type Size = Pick<Box, 'width' | 'height'>;
type Curve = readonly [Point, Point, Point, Point];

/** How far to one side an arrow may swing, to miss what is in its way. */
const SWINGS = [0, 18, 36, 54, 76, 110].flatMap((swing) => (swing === 0 ? [0] : [swing, -swing]));
const SAMPLE_PIXELS = 10;

/** Draws the arrows of one scene, around its boxes and each other's labels. */
export class Router {
  private readonly labels: Box[] = [];

  constructor(private readonly boxes: readonly Box[]) {}

  /** `preferred` is the library's route, which stands unless something has since been put in its way. */
  route(from: Box, to: Box, label: Size, preferred: readonly Point[] | undefined): Route {
    let best: { faults: number; route: Route } | undefined;
    for (const via of candidates(from, to, preferred)) {
      const curves = curvesThrough([exit(from, via[0]), ...via, exit(to, via.at(-1)!)]);
      const samples = curves.flatMap(sample);
      const labelBox = boxAround(via[via.length >> 1], label.width, label.height);
      const bounds = enclose([labelBox, ...samples.map((point) => boxAround(point, 0, 0))]);
      const near = this.boxes.filter((box) => overlap(grow(box, 4), bounds));
      const crossed = near.filter((box) => {
        const margin = grow(box, box === from || box === to ? -2 : 3);
        return samples.some((point) => contains(margin, point));
      });
      const covered = label.width === 0 ? [] : [...near, ...this.labels].filter((box) => overlap(box, labelBox));
      const faults = 2 * crossed.length + covered.length;
      if (best !== undefined && faults >= best.faults) continue;
      const d = `M${coordinates(curves[0][0])}${curves.map((curve) => `C${curve.slice(1).map(coordinates).join(' ')}`).join('')}`;
      best = { faults, route: { d, head: [samples.at(-2)!, samples.at(-1)!], label: labelBox, bounds } };
      if (faults === 0) break;
    }
    this.labels.push(best!.route.label);
    return best!.route;
  }
}

/** Each is an odd number of points to pass through. */
function* candidates(from: Box, to: Box, preferred: readonly Point[] | undefined): Generator<readonly Point[]> {
  if (from === to) {
    const [x, y] = [centreOf(from).x, from.y + from.height];
    return yield [-1, 0, 1].map((side) => ({ x: x + 22 * side, y: y + (side === 0 ? 13 : 8) }));
  }
  if (preferred !== undefined) yield preferred;
  const [start, end] = [exit(from, centreOf(to)), exit(to, centreOf(from))];
  const length = distance(start, end) || 1;
  const aside = (fraction: number, swing: number): Point => {
    const { x, y } = between(start, end, fraction);
    return { x: x + ((end.y - start.y) / length) * swing, y: y - ((end.x - start.x) / length) * swing };
  };
  for (const swing of SWINGS) {
    yield [aside(0.5, swing)];
    if (swing !== 0 && length > 100) yield [aside(0.15, swing * 0.8), aside(0.5, swing), aside(0.85, swing * 0.8)];
  }
}

/** Where an arrow meets the box: on the side that faces the point, and nearer its middle than a straight line would. */
function exit(box: Box, towards: Point): Point {
  const centre = centreOf(box);
  const [dx, dy] = [towards.x - centre.x, towards.y - centre.y];
  const within = (offset: number, size: number): number => Math.max(4 - size / 2, Math.min(size / 2 - 4, offset));
  if (Math.abs(dx) > box.width / 2 + 8)
    return { x: centre.x + (Math.sign(dx) * box.width) / 2, y: centre.y + within(dy / 4, box.height) };
  return { x: centre.x + within(dx * 0.7, box.width), y: centre.y + (Math.sign(dy) * box.height) / 2 };
}

/** A smooth line through the points. A handle is a third of its own segment long, so that the line cannot overshoot. */
function curvesThrough(points: readonly Point[]): Curve[] {
  const handle = (index: number, reach: number): Point => {
    const [before, at, after] = [points[index - 1] ?? points[index], points[index], points[index + 1] ?? points[index]];
    const scale = reach / (distance(before, after) || 1);
    return { x: at.x + (after.x - before.x) * scale, y: at.y + (after.y - before.y) * scale };
  };
  return points.slice(1).map((end, index) => {
    const reach = distance(points[index], end) / 3;
    return [points[index], handle(index, reach), handle(index + 1, -reach), end];
  });
}

function sample([a, b, c, d]: Curve): Point[] {
  const count = Math.ceil(distance(a, d) / SAMPLE_PIXELS) + 1;
  return Array.from({ length: count }, (_, index) => {
    const t = (index + 1) / count;
    const middle = between(b, c, t);
    return between(between(between(a, b, t), middle, t), between(middle, between(c, d, t), t), t);
  });
}
