// What was seen of a program's heap, in memory that does not grow with the length of the run.
import type { LiveMark, LiveTimeline, RealCollections, SpaceNow, SpaceSample } from '../../../protocol/live';
import { totalUsed } from '../../../protocol/live';
import type { ClockRange } from '../../../protocol/timeline';
import type { Report, ReportedCollection } from './probe';

/** A longer list is summed up to at most half of this. */
export const MOST_KEPT = 40_000;
const MOST_MARKS = 1000;

export class History {
  spaces: readonly SpaceNow[] = [];
  private samples: SpaceSample[] = [];
  private readonly collections: Record<'minor' | 'major', RealCollections[]> = { minor: [], major: [] };
  private readonly marks: LiveMark[] = [];
  /** On the program's clock. `before` is the time that earlier pauses took. */
  private readonly pauses: { from: number; to: number; before: number; seen?: ClockRange }[] = [];
  private origin: number | undefined;

  get furthest(): number {
    return this.samples.at(-1)?.at ?? 0;
  }

  get used(): number {
    return this.spaces.reduce((sum, { used }) => sum + used, 0);
  }

  paused(at: number): void {
    const last = this.pauses.at(-1);
    if (last?.to === Infinity) return;
    const from = Math.max(at, this.origin ?? at, last?.to ?? at);
    this.pauses.push({ from, to: Infinity, before: last ? last.before + last.to - last.from : 0 });
  }

  resumed(at: number): void {
    const last = this.pauses.at(-1);
    if (last?.to === Infinity) last.to = Math.max(at, last.from);
  }

  /** The program's clock was read during the present pause. The times of pausing and resuming are only estimates. */
  seenPaused(at: number): void {
    this.paused(at);
    const pause = this.pauses.at(-1)!;
    pause.from = Math.min(pause.from, at);
    pause.seen = { from: pause.seen?.from ?? at, to: at };
  }

  /** One that runs while the program is paused, as for a snapshot, is not the program's. */
  isDebuggers({ at }: ReportedCollection): boolean {
    const seen = this.pauseBefore(at)?.seen;
    return seen !== undefined && at >= seen.from && at <= seen.to;
  }

  add({ spaces, sizes, samples, collections }: Report): void {
    this.origin ??= samples[0].at;
    this.spaces = spaces.map((name, space) => ({ name, used: samples.at(-1)!.used[space], size: sizes[space] }));
    for (const { at, used } of samples) this.samples.push({ at: Math.max(this.timeOf(at), this.furthest), used });
    for (const collection of collections) {
      const { kind, at, duration } = collection;
      if (kind === 'marking' || this.isDebuggers(collection)) continue;
      const from = this.timeOf(at);
      const to = from + duration;
      this.collections[kind].push({ from, to, ticks: to - from, count: 1 });
    }

    const column = (4 * this.furthest) / MOST_KEPT;
    if (this.samples.length > MOST_KEPT) this.samples = extremes(this.samples, column);
    for (const kind of ['minor', 'major'] as const) {
      if (this.collections[kind].length > MOST_KEPT) this.collections[kind] = sums(this.collections[kind], column);
    }
  }

  mark(kind: LiveMark['kind'], text: string): void {
    if (this.marks.push({ at: this.furthest, kind, text }) > MOST_MARKS) this.marks.shift();
  }

  view(range: ClockRange | undefined, columns: number): LiveTimeline {
    const { furthest, spaces, samples } = this;
    const { from, to } = range ?? { from: 0, to: furthest };
    const column = (to - from) / columns;
    const summed = (all: RealCollections[]): RealCollections[] =>
      sums(
        all.filter((each) => each.to >= from && each.from <= to),
        column,
      );
    // With a neighbour on either side, so that the line reaches the edges.
    const inView = samples.filter(
      (_, index) => (samples[index + 1]?.at ?? Infinity) >= from && (samples[index - 1]?.at ?? -Infinity) <= to,
    );
    return {
      from,
      to,
      furthest,
      spaces,
      samples: extremes(inView, column),
      minor: summed(this.collections.minor),
      major: summed(this.collections.major),
      marks: this.marks.filter(({ at }) => at >= from && at <= to),
    };
  }

  private pauseBefore(at: number): History['pauses'][number] | undefined {
    return this.pauses.findLast(({ from }) => from <= at);
  }

  private timeOf(at: number): number {
    const pause = this.pauseBefore(at);
    const spentPaused = pause ? pause.before + Math.min(at, pause.to) - pause.from : 0;
    return Math.max(0, at - this.origin! - spentPaused);
  }
}

function byColumn<Item>(items: readonly Item[], column: number, timeOf: (item: Item) => number): Item[][] {
  const groups: Item[][] = [];
  let current: number | undefined;
  for (const item of items) {
    const index = column > 0 ? Math.floor(timeOf(item) / column) : 0;
    if (index !== current) groups.push([]);
    current = index;
    groups.at(-1)!.push(item);
  }
  return groups;
}

/** Of each column the lowest and the highest, and of the whole the first and the last. */
function extremes(samples: readonly SpaceSample[], column: number): SpaceSample[] {
  return byColumn(samples, column, ({ at }) => at).flatMap((group) => {
    const lowest = group.reduce((a, b) => (totalUsed(b) < totalUsed(a) ? b : a));
    const highest = group.reduce((a, b) => (totalUsed(b) > totalUsed(a) ? b : a));
    return group.filter((sample) => [lowest, highest, samples[0], samples.at(-1)].includes(sample));
  });
}

function sums(collections: readonly RealCollections[], column: number): RealCollections[] {
  return byColumn(collections, column, ({ from }) => from).map((group) =>
    group.reduce((a, b) => ({ from: a.from, to: b.to, ticks: a.ticks + b.ticks, count: a.count + b.count })),
  );
}
