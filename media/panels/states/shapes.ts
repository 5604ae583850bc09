import type { CellState } from '../../../protocol/heap';
import { SHAPE_BOX, SHAPE_STROKE, SHAPES } from '../../../protocol/state-shapes';

const paths = new Map<string, Path2D>();

function pathOf(data: string): Path2D {
  if (!paths.has(data)) paths.set(data, new Path2D(data));
  return paths.get(data)!;
}

export function paintShape(
  pen: CanvasRenderingContext2D,
  state: CellState,
  color: string,
  centre: { x: number; y: number },
  size: number,
): void {
  const { stroke, fill } = SHAPES[state];
  pen.save();
  pen.translate(centre.x - size / 2, centre.y - size / 2);
  pen.scale(size / SHAPE_BOX, size / SHAPE_BOX);
  pen.fillStyle = pen.strokeStyle = color;
  pen.lineWidth = SHAPE_STROKE;
  pen.lineJoin = 'round';
  if (stroke) pen.stroke(pathOf(stroke));
  if (fill) pen.fill(pathOf(fill));
  pen.restore();
}
