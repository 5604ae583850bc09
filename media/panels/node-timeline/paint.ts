import { formatBytes } from '../../../protocol/format';
import { type LiveTimeline, totalUsed } from '../../../protocol/live';
import type { Theme } from '../host/use-theme';
import type { Axis } from '../timeline/axis';
import { type Ink, type Inks, inksOf } from '../timeline/inks';
import { paintBand } from '../timeline/paint-bars';
import { FONT_SIZE, type Row } from '../timeline/scene';
import { formatTime } from './wording';

type Pen = CanvasRenderingContext2D;

const ROWS = {
  time: { top: 0, height: 20 },
  events: { top: 23, height: 14 },
  major: { top: 40, height: 14 },
  minor: { top: 57, height: 14 },
  heap: { top: 82, height: 190 },
} as const satisfies Record<string, Row>;
export const HEIGHT = ROWS.heap.top + ROWS.heap.height + FONT_SIZE;

/** The spaces that hold anything, bottom first. The young ones go on top, so that their saw does not shake the rest. */
export function layersOf({ spaces, samples }: LiveTimeline): number[] {
  const rank = (space: number): number =>
    ({ old_space: 0, new_large_object_space: 2, new_space: 3 })[spaces[space].name] ?? 1;
  return [...spaces.keys()]
    .filter((space) => spaces[space].used > 0 || samples.some(({ used }) => used[space] > 0))
    .sort((a, b) => rank(a) - rank(b));
}

/** The spaces that are never empty each get a colour of their own. The others also differ in pattern. */
export function inkOfSpace(inks: Inks, { spaces }: LiveTimeline, space: number): Ink {
  const { name } = spaces[space];
  const usual = ['old_space', 'code_space', 'large_object_space'].indexOf(name);
  return name === 'new_space' ? inks.script : inks.phase(usual >= 0 ? usual : 3 + space);
}

export function paintLive(pen: Pen, theme: Theme, axis: Axis, timeline: LiveTimeline): void {
  const inks = inksOf(theme);
  pen.font = `${FONT_SIZE}px ${theme.font}`;
  paintFrame(pen, theme, axis);
  for (const each of timeline.major) paintBand(pen, axis, each, ROWS.major, inks.pause);
  for (const each of timeline.minor) paintBand(pen, axis, each, ROWS.minor, inks.script);
  paintSpaces(pen, theme, axis, timeline);
  if (timeline.furthest === 0) {
    pen.fillStyle = theme.text;
    pen.fillText('Continue the program to see its heap change.', axis.left + 12, ROWS.heap.top + ROWS.heap.height / 2);
  }
  for (const { at, kind } of timeline.marks) {
    const [x, y] = [axis.x(at), ROWS.events.top + ROWS.events.height / 2];
    pen.fillStyle = kind === 'hit' ? inks.hit : theme.text;
    pen.fill(new Path2D(kind === 'hit' ? `M${x - 4} ${y}a4 4 0 1 0 0-.01` : `M${x} ${y - 7}l7 7-7 7-7-7z`));
  }
}

function paintFrame(pen: Pen, theme: Theme, axis: Axis): void {
  pen.fillStyle = theme.quiet;
  for (const name of ['time', 'events', 'major', 'minor'] as const) pen.fillText(name, 0, ROWS[name].top + 7.5);
  for (const time of axis.marks(70)) {
    const [x, text] = [Math.round(axis.x(time)), formatTime(time)];
    const { width } = pen.measureText(text);
    pen.globalAlpha = 1;
    pen.fillText(text, Math.min(x - width / 2, axis.right + 6 - width), 7.5);
    pen.globalAlpha = 0.15;
    pen.fillRect(x, ROWS.time.height - 5, 1, ROWS.heap.top + ROWS.heap.height - ROWS.time.height + 5);
  }
  pen.globalAlpha = 0.07;
  for (const { top, height } of [ROWS.major, ROWS.minor]) pen.fillRect(axis.left, top, axis.right - axis.left, height);
  pen.globalAlpha = 1;
}

function paintSpaces(pen: Pen, theme: Theme, axis: Axis, timeline: LiveTimeline): void {
  const { samples } = timeline;
  const { top, height } = ROWS.heap;
  const peak = Math.max(2 ** 20, ...samples.map(totalUsed));
  const step = 2 ** Math.ceil(Math.log2(peak / 5));
  const most = Math.ceil(peak / step) * step;
  const y = (bytes: number): number => top + height - (bytes / most) * height;
  pen.fillStyle = theme.quiet;
  for (let bytes = 0; bytes <= most; bytes += step) {
    pen.fillText(bytes === 0 ? '0' : formatBytes(bytes), 0, y(bytes));
    pen.globalAlpha = 0.15;
    pen.fillRect(axis.left, Math.round(y(bytes)), axis.right - axis.left, 1);
    pen.globalAlpha = 1;
  }

  pen.save();
  pen.beginPath();
  pen.rect(axis.left, top, axis.right - axis.left, height);
  pen.clip();
  let floor = samples.map(() => 0);
  for (const space of layersOf(timeline)) {
    const roof = samples.map(({ used }, index) => floor[index] + used[space]);
    const area = new Path2D();
    samples.forEach(({ at }, index) => area.lineTo(axis.x(at), y(roof[index])));
    const edge = new Path2D(area);
    for (let index = samples.length - 1; index >= 0; index--) area.lineTo(axis.x(samples[index].at), y(floor[index]));
    const ink = inkOfSpace(inksOf(theme), timeline, space);
    pen.fillStyle = ink.fill;
    pen.fill(area);
    pen.strokeStyle = ink.color;
    pen.lineJoin = 'bevel';
    pen.stroke(edge);
    floor = roof;
  }
  pen.restore();
}
