import type { ClockRange } from '../../../protocol/timeline';
import { bisect } from '../../heap/bisect';

/** The index of the first item that passes a test which, once passed, every later item passes too. */
export function firstWhere<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return bisect(0, items.length, (index) => test(items[index]));
}

export type Growing<Row> = { -readonly [Field in keyof Row]: Row[Field] };

/** Ranges of the clock, in order and without overlap. One rule sums them up, both to be drawn and to save memory. */
export abstract class Track<Row extends ClockRange> {
  protected rows: Growing<Row>[] = [];

  get size(): number {
    return this.rows.length;
  }

  /** At most two rows for each column. */
  read({ from, to }: ClockRange, columns: number): Row[] {
    const start = firstWhere(this.rows, (row) => row.to >= from);
    const end = firstWhere(this.rows, (row) => row.from > to);
    return this.summed(start, end, (to - from) / columns);
  }

  /** Halves the rows, at least. The newest quarter keeps its detail. */
  thin(): void {
    const { rows } = this;
    const end = Math.floor(0.75 * rows.length);
    const grain = Math.max(1, (rows[end].from - rows[0].from) / (rows.length / 8));
    this.rows = this.summed(0, end, grain).concat(rows.slice(end));
  }

  /** Adds a later row to `sum`, apart from its range. */
  protected abstract absorb(sum: Growing<Row>, row: Row): void;

  /** Forgets the rows that start at the clock value or later, and gives the last that is left. */
  protected dropFrom(clock: number): Growing<Row> | undefined {
    this.rows.length = firstWhere(this.rows, (row) => row.from >= clock);
    return this.rows.at(-1);
  }

  /** Rows that are shorter than the grain, and start within the same multiple of it, become one. */
  private summed(start: number, end: number, grain: number): Growing<Row>[] {
    const sums: Growing<Row>[] = [];
    let openCell = NaN;
    for (let index = start; index < end; index++) {
      const row = this.rows[index];
      const cell = row.to - row.from < grain ? Math.floor(row.from / grain) : NaN;
      if (cell === openCell) {
        const sum = sums[sums.length - 1];
        this.absorb(sum, row);
        sum.to = row.to;
      } else sums.push({ ...row });
      openCell = cell;
    }
    return sums;
  }
}
