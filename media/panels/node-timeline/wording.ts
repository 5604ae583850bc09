import { formatBytes, plural } from '../../../protocol/format';
import { type LiveTimeline, type RealCollections, totalUsed } from '../../../protocol/live';

export function formatTime(milliseconds: number): string {
  if (milliseconds > 0 && milliseconds < 1000) return `${Number(milliseconds.toFixed(1))} ms`;
  return `${Number((milliseconds / 1000).toFixed(3))} s`;
}

export function describeCollections(kind: 'minor' | 'major', collections: readonly RealCollections[]): string {
  const count = collections.reduce((sum, each) => sum + each.count, 0);
  const time = collections.reduce((sum, { ticks }) => sum + ticks, 0);
  return `${plural(count, `${kind} collection`)}${count > 0 ? `, ${formatTime(time)}` : ''}`;
}

/** A title, and then what lies within `reach` of a time. */
export function describeInstant(timeline: LiveTimeline, time: number, reach: number): string[] {
  const { samples, spaces, marks } = timeline;
  const { at, used } = samples.reduce((a, b) => (Math.abs(b.at - time) < Math.abs(a.at - time) ? b : a));
  const collections = (['major', 'minor'] as const).flatMap((kind) => {
    const near = timeline[kind].filter(({ from, to }) => from - reach <= time && time <= to + reach);
    return near.length > 0 ? describeCollections(kind, near) : [];
  });
  return [
    `${formatBytes(totalUsed({ at, used }))} at ${formatTime(at)}`,
    ...marks.filter((mark) => Math.abs(mark.at - time) <= 2 * reach).map(({ text }) => text),
    ...collections,
    ...spaces.flatMap(({ name }, space) => (used[space] > 0 ? `${name}: ${formatBytes(used[space])}` : [])),
  ];
}
