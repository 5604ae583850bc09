import type { ClockRange, Collections, Stretch } from '../../../protocol/timeline';
import { firstWhere, type Growing, Track } from './track';

/** Of several stretches that have been summed up, the part that is left can only be estimated. */
function shorten(row: Growing<Stretch>, clock: number): void {
  if (row.to <= clock) return;
  row.ticks = Math.round((row.ticks * (clock - row.from)) / (row.to - row.from));
  row.to = clock;
}

/** When something went on: a thread's running, or a pause. */
export class Activity extends Track<Stretch> {
  add(from: number, to: number): void {
    const { rows } = this;
    const last = rows.length > 0 ? rows[rows.length - 1] : undefined;
    if (last?.to === from) {
      last.to = to;
      last.ticks += to - from;
    } else rows.push({ from, to, ticks: to - from });
  }

  cut(clock: number): void {
    const last = this.dropFrom(clock);
    if (last) shorten(last, clock);
  }

  protected absorb(sum: Growing<Stretch>, row: Stretch): void {
    sum.ticks += row.ticks;
  }
}

export class CollectionTrack extends Track<Collections> {
  add(from: number, to: number, number: number): void {
    const last = this.rows.at(-1);
    if (last?.last === number) {
      last.to = to;
      last.ticks += to - from;
    } else this.rows.push({ from, to, ticks: to - from, first: number, last: number });
  }

  /** The last to start by the clock value or, failing that, the first. */
  nearest(clock: number): ClockRange | undefined {
    const row = this.rows.at(Math.max(0, firstWhere(this.rows, ({ from }) => from > clock) - 1));
    return row && { from: row.from, to: row.to };
  }

  /** `started` collections have begun by the clock value. */
  cut(clock: number, started: number): void {
    this.rows.length = firstWhere(this.rows, ({ first }) => first > started);
    const last = this.rows.at(-1);
    if (last === undefined) return;
    shorten(last, clock);
    last.last = started;
  }

  protected absorb(sum: Growing<Collections>, row: Collections): void {
    sum.ticks += row.ticks;
    sum.last = row.last;
  }
}
