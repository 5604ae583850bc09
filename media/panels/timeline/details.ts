// What is under the pointer, in words.
import type { Moment } from '../../../protocol/time';
import type { BreakpointMark, ClockRange, PhaseSpan, Stretch, TimelineView } from '../../../protocol/timeline';
import { formatBytes, formatCount, plural } from '../parts/format';
import { type Box, GAP, type Row, type Scene } from './scene';

export interface Detail {
  readonly title: string;
  readonly lines: readonly string[];
  /** Where a click goes, if not to the clock value under the pointer. */
  readonly moment?: Moment;
}

/** The pointer may miss something narrow by this many pixels. */
const REACH = 2;

export function countCollections({ collections }: TimelineView): number {
  return collections.length > 0 ? collections.at(-1)!.last - collections[0].first + 1 : 0;
}

export function peakBytes({ heap }: TimelineView): number {
  return heap.changes.reduce((most, { high }) => Math.max(most, high), heap.initial);
}

export function describeRange({ from, to }: ClockRange): string {
  if (from === to) return `at clock ${formatCount(from)}`;
  return `${plural(to - from, 'tick')}, from clock ${formatCount(from)} to ${formatCount(to)}`;
}

function describeStretch(stretch: Stretch): string {
  const isWhole = stretch.ticks === stretch.to - stretch.from;
  return `${isWhole ? '' : `${formatCount(stretch.ticks)} of `}${describeRange(stretch)}`;
}

export function phaseDetail({ phaseKinds }: TimelineView, phase: PhaseSpan): Detail {
  const { name, summary } = phaseKinds[phase.kind];
  const lines = [describeRange(phase), summary];
  return { title: `Collection ${formatCount(phase.collection)}: ${name}`, lines, moment: phase.start };
}

export function hitDetail({ label, moment, count }: BreakpointMark): Detail {
  const more = count > 1 ? [`and ${formatCount(count - 1)} more close after it`] : [];
  return { title: `Breakpoint hit: ${label}`, lines: [`at clock ${formatCount(moment.clock)}`, ...more], moment };
}

export function detailAt(scene: Scene, x: number, y: number): Detail | undefined {
  const { view, axis, rows } = scene;
  const isIn = ({ top, height }: Row): boolean => y >= top && y < top + height + GAP;
  const isOn = (box: Box): boolean => x >= box.x && x < box.x + box.width && y >= box.top && y < box.top + box.height;
  const hit = scene.hits.find(isOn)?.hit;
  if (hit) return hitDetail(hit);
  if (x < axis.left - REACH) return undefined;

  const clock = axis.clockAt(x);
  const reach = REACH * axis.ticksPerPixel;
  const under = <Item extends ClockRange>(items: readonly Item[]): Item | undefined =>
    items.find(({ from, to }) => from <= clock && clock < to) ??
    items.find(({ from, to }) => from - reach <= clock && clock <= to + reach);
  const phase = scene.tags.find(isOn)?.phase ?? (isIn(rows.phases) ? under(scene.phases) : undefined);
  if (phase) return phaseDetail(view, phase);

  const title = `Clock ${formatCount(Math.round(clock))}`;
  const collections = isIn(rows.phases) && under(view.collections);
  if (collections) {
    const [first, last] = [collections.first, collections.last].map(formatCount);
    const name = first === last ? `Collection ${first}` : `Collections ${first} to ${last}`;
    return { title: name, lines: [describeStretch(collections)] };
  }
  const pause = under(view.pauses);
  if (pause && isIn(rows.pauses)) return { title: 'The world is stopped', lines: [describeStretch(pause)] };
  const lane = scene.lanes.find(isIn)?.lane;
  const stretch = lane && under(lane.stretches);
  if (stretch) return { title: `${lane.name} runs`, lines: [describeStretch(stretch)] };
  if (lane)
    return { title, lines: [`${lane.name} ${pause && lane.isMutator ? 'is held by a pause' : 'does not run'}`] };
  if (!isIn(rows.heap)) return { title, lines: [] };

  const { changes, initial, limit } = view.heap;
  const change = under(changes);
  const level = changes.findLast(({ to }) => to <= clock)?.after ?? initial;
  const bytes = change ? `between ${formatBytes(change.low)} and ${formatBytes(change.high)}` : formatBytes(level);
  return { title, lines: [`Blocks in use: ${bytes}, in a heap of ${formatBytes(limit)}`] };
}
