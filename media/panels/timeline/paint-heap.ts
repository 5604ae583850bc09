import type { Theme } from '../host/use-theme';
import { formatBytes } from '../parts/format';
import { Columns } from './columns';
import { peakBytes } from './details';
import { HEAP_ALPHA, type Ink } from './inks';
import { FONT_SIZE, type Scene } from './scene';

/** A change that is wider than this is dashed, since only its ends were seen. */
const WIDE = 4;
/** With fewer pixels than this for each change, the line is drawn column by column. */
const CROWDED = 8;

/** The scale runs from nothing to the highest level in view. */
export function paintHeap(pen: CanvasRenderingContext2D, theme: Theme, ink: Ink, { view, axis, rows }: Scene): void {
  const { initial, changes } = view.heap;
  const { top, height } = rows.heap;
  const peak = peakBytes(view);
  const y = (bytes: number): number => top + height - 0.5 - (bytes / (peak || 1)) * (height - 4);
  const isCrowded = changes.length * CROWDED > axis.right - axis.left;
  const [area, seen, unseen] = [new Path2D(), new Path2D(), new Path2D()];
  const columns = new Columns(axis.left, axis.right);
  const draw = (line: Path2D, clock: number, bytes: number): void => {
    const point = [axis.x(clock), y(bytes)] as const;
    if (isCrowded) columns.lineTo(...point, line === seen);
    else area.lineTo(...point);
    if (!isCrowded || line === unseen) line.lineTo(...point);
    (line === seen ? unseen : seen).moveTo(...point);
  };
  const start = Math.min(view.from, changes[0]?.from ?? Infinity);
  const end = Math.max(Math.min(view.to, view.furthest), changes.at(-1)?.to ?? 0);
  area.moveTo(axis.x(start), top + height);
  draw(seen, start, initial);
  for (const { from, to, before, after, low, high } of changes) {
    const line = to - from > Math.max(1, WIDE * axis.ticksPerPixel) ? unseen : seen;
    draw(seen, from, before);
    if (high > Math.max(before, after)) draw(line, (from + to) / 2, high);
    if (low < Math.min(before, after)) draw(line, (from + to) / 2, low);
    draw(line, to, after);
  }
  draw(seen, end, changes.at(-1)?.after ?? initial);
  area.lineTo(axis.x(end), top + height);

  pen.save();
  pen.beginPath();
  pen.rect(axis.left, top, axis.right - axis.left, height);
  pen.clip();
  pen.fillStyle = ink.color;
  pen.globalAlpha = HEAP_ALPHA;
  if (isCrowded) columns.fillDownTo(pen, top + height);
  else pen.fill(area);
  pen.globalAlpha = 1;
  pen.strokeStyle = pen.fillStyle = theme.quiet;
  columns.stroke(pen);
  pen.lineJoin = 'bevel';
  pen.stroke(seen);
  pen.setLineDash([3, 3]);
  pen.stroke(unseen);
  pen.restore();
  pen.fillStyle = theme.quiet;
  ['heap', 'up to', formatBytes(peak)].forEach((text, line) =>
    pen.fillText(text, 0, top + (line + 0.6) * (FONT_SIZE + 3), axis.left - 6),
  );
}
