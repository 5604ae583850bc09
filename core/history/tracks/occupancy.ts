import type { HeapChange } from '../../../protocol/timeline';
import { firstWhere, type Growing, Track } from './track';

/** The bytes in use. Only changes are kept, each with the range between the two looks that it fell between. */
export class Occupancy extends Track<HeapChange> {
  private latest: number;

  constructor(private readonly initial: number) {
    super();
    this.latest = initial;
  }

  add(from: number, to: number, bytes: number): void {
    const before = this.latest;
    if (bytes === before) return;
    this.rows.push({ from, to, before, after: bytes, low: Math.min(before, bytes), high: Math.max(before, bytes) });
    this.latest = bytes;
  }

  /** The level after every change that is over before the clock value. */
  before(clock: number): number {
    return this.rows[firstWhere(this.rows, ({ to }) => to >= clock) - 1]?.after ?? this.initial;
  }

  /** `bytes` are in use at the clock value. */
  cut(clock: number, bytes: number): void {
    const last = this.dropFrom(clock);
    if (last && last.to > clock) Object.assign(last, { to: clock, after: bytes });
    this.latest = last?.after ?? this.initial;
    this.add(clock, clock, bytes);
  }

  protected absorb(sum: Growing<HeapChange>, row: HeapChange): void {
    sum.after = row.after;
    sum.low = Math.min(sum.low, row.low);
    sum.high = Math.max(sum.high, row.high);
  }
}
