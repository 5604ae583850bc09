import type { Stretch } from '../../../protocol/timeline';
import type { Theme } from '../host/use-theme';
import { formatCount, plural } from '../parts/format';
import { countCollections } from './details';
import { type Inks, inksOf } from './inks';
import { paintBand, paintStretches } from './paint-bars';
import { paintHeap } from './paint-heap';
import { FONT_SIZE, GAP, type Row, type Scene } from './scene';

type Pen = CanvasRenderingContext2D;

/** How much of the background covers what is still to come. */
const FUTURE_VEIL = 0.55;
const HIT_RADIUS = 4;

/** `present` is where the marker goes: during a scrub, that is ahead of the run. */
export function paintTimeline(pen: Pen, theme: Theme, scene: Scene, present: number): void {
  const inks = inksOf(theme);
  pen.font = `${FONT_SIZE}px ${theme.font}`;
  paintFrame(pen, theme, scene);
  paintPhases(pen, inks, scene);
  paintStretches(pen, scene.axis, scene.view.pauses, scene.rows.pauses, inks.pause);
  paintLanes(pen, inks, scene);
  paintHeap(pen, theme, inks.heap, scene);
  paintPresent(pen, theme, scene, present);
  paintTags(pen, theme, inks, scene);
  paintHits(pen, inks, scene, present);
}

function line(pen: Pen, x: number, y: number, toX: number, toY: number): void {
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(toX, toY);
  pen.stroke();
}

function paintFrame(pen: Pen, theme: Theme, { axis, rows, lanes, height }: Scene): void {
  const name = (text: string, { top, height }: Row): void =>
    pen.fillText(text, 0, top + height / 2 + 0.5, axis.left - 6);
  pen.fillStyle = theme.quiet;
  name('clock', { top: 0, height: FONT_SIZE + 2 });
  for (const key of ['hits', 'phases', 'pauses'] as const) name(key, rows[key]);
  pen.fillStyle = theme.text;
  for (const row of lanes) name(row.lane.name, row);

  pen.globalAlpha = 0.05;
  for (const row of [rows.phases, rows.pauses, ...lanes, rows.heap])
    pen.fillRect(axis.left, row.top, axis.right - axis.left, row.height);
  pen.fillStyle = pen.strokeStyle = theme.quiet;
  const { height: base } = rows.ruler;
  for (const clock of axis.marks(pen.measureText(formatCount(Math.ceil(axis.range.to))).width * 1.5 + 14)) {
    const x = Math.round(axis.x(clock)) + 0.5;
    const text = formatCount(clock);
    const { width } = pen.measureText(text);
    pen.globalAlpha = 0.12;
    line(pen, x, rows.phases.top, x, height - GAP);
    pen.globalAlpha = 1;
    line(pen, x, base - 5, x, base);
    pen.fillText(text, Math.min(x - width / 2, axis.right + 6 - width), FONT_SIZE / 2 + 1.5);
  }
  pen.globalAlpha = 0.5;
  line(pen, axis.left, base - 0.5, axis.right, base - 0.5);
  pen.globalAlpha = 1;
}

/** Where phases are too many to tell apart, or no longer known, whole collections stand in. */
function paintPhases(pen: Pen, inks: Inks, { view, axis, phases, rows }: Scene): void {
  const firstKnown = phases[0]?.collection ?? Infinity;
  const bare = view.collections.filter(({ first }) => first < firstKnown);
  paintStretches(pen, axis, bare, rows.phases, inks.collector);
  for (const phase of phases) paintBand(pen, axis, phase, rows.phases, inks.phase(phase.kind));
  for (const { from, kind } of phases) {
    if (from >= axis.range.from) paintBand(pen, axis, { from, to: from }, rows.phases, inks.phase(kind));
  }
}

function paintLanes(pen: Pen, inks: Inks, { view, axis, lanes, phases }: Scene): void {
  const widePauses = view.pauses.filter(
    ({ from, to, ticks }) => ticks === to - from && ticks >= 3 * axis.ticksPerPixel,
  );
  for (const row of lanes) {
    const { lane } = row;
    if (lane.isMutator) paintStretches(pen, axis, widePauses, row, inks.held);
    let next = 0;
    // A collector's thread takes the look of the phase that it works in.
    const byPhase = ({ from, to }: Stretch): void => {
      let done = from;
      while (next < phases.length && phases[next].to <= from) next++;
      for (let index = next; index < phases.length && phases[index].from < to; index++) {
        const phase = phases[index];
        if (phase.from > done) paintBand(pen, axis, { from: done, to: phase.from }, row, inks.collector);
        done = Math.min(phase.to, to);
        paintBand(pen, axis, { from: Math.max(phase.from, from), to: done }, row, inks.phase(phase.kind));
      }
      if (done < to) paintBand(pen, axis, { from: done, to }, row, inks.collector);
    };
    if (lane.runsScript) paintStretches(pen, axis, lane.stretches, row, inks.script);
    else paintStretches(pen, axis, lane.stretches, row, inks.collector, byPhase);
  }
}

function paintPresent(pen: Pen, theme: Theme, { axis, rows, height }: Scene, present: number): void {
  const x = Math.round(axis.clampedX(present));
  const base = rows.ruler.height;
  pen.globalAlpha = FUTURE_VEIL;
  pen.fillStyle = theme.background;
  pen.fillRect(x, rows.phases.top, axis.right + 1 - x, height - rows.phases.top);
  pen.globalAlpha = 1;
  pen.strokeStyle = pen.fillStyle = theme.text;
  pen.lineWidth = 2;
  line(pen, axis.left, base - 1, x, base - 1);
  pen.setLineDash([2, 3]);
  line(pen, x, base - 1, axis.right, base - 1);
  pen.setLineDash([]);
  if (present >= axis.range.from && present <= axis.range.to) {
    line(pen, x, base, x, height - GAP);
    pen.fill(new Path2D(`M${x - 6} ${base - 7}h12l-6 8z`));
  }
  pen.lineWidth = 1;
}

function paintTags(pen: Pen, theme: Theme, inks: Inks, { tags, axis, rows, view }: Scene): void {
  if (tags.length === 0 && view.collections.length > 0) {
    const count = countCollections(view);
    const brief = `${plural(count, 'collection')} in view`;
    const hinted = `${brief}: zoom in for their phases`;
    const text = count > 1 && pen.measureText(hinted).width <= axis.right - axis.left ? hinted : brief;
    const y = rows.phases.top - FONT_SIZE;
    // The marker passes behind it.
    pen.fillStyle = theme.background;
    pen.fillRect(axis.left - 1, y - FONT_SIZE / 2 - 2, pen.measureText(text).width + 3, FONT_SIZE + 4);
    pen.fillStyle = theme.quiet;
    pen.fillText(text, axis.left, y);
  }
  for (const { phase, x, width, top, height } of tags) {
    pen.strokeStyle = inks.phase(phase.kind).color;
    line(pen, x + width / 2, top + height, (axis.clampedX(phase.from) + axis.clampedX(phase.to)) / 2, rows.phases.top);
  }
  for (const { phase, x, width, top, height } of tags) {
    const isPresent = phase.tense === 'present';
    pen.beginPath();
    pen.roundRect(x + 0.5, top + 0.5, width - 1, height - 1, 3);
    pen.fillStyle = isPresent ? theme.text : theme.background;
    pen.strokeStyle = inks.phase(phase.kind).color;
    pen.setLineDash(phase.tense === 'future' ? [2, 2] : []);
    pen.fill();
    pen.stroke();
    pen.fillStyle = isPresent ? theme.background : phase.tense === 'future' ? theme.quiet : theme.text;
    pen.textAlign = 'center';
    pen.fillText(view.phaseKinds[phase.kind].name, x + width / 2, top + height / 2 + 0.5);
  }
  pen.setLineDash([]);
}

/** A hit that is still to come is hollow, and a mark for several is square. */
function paintHits(pen: Pen, inks: Inks, { hits, axis, rows }: Scene, present: number): void {
  pen.fillStyle = pen.strokeStyle = inks.hit;
  for (const { hit, x, width, top, height } of hits) {
    const y = top + height / 2 + 2;
    line(pen, axis.x(hit.moment.clock), rows.ruler.height, x + width / 2, y - HIT_RADIUS);
    pen.beginPath();
    pen.roundRect(
      x + width / 2 - HIT_RADIUS,
      y - HIT_RADIUS,
      2 * HIT_RADIUS,
      2 * HIT_RADIUS,
      hit.count > 1 ? 0 : HIT_RADIUS,
    );
    if (hit.moment.clock <= present) pen.fill();
    pen.stroke();
  }
}
