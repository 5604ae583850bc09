import type { Tally } from '../../protocol/sites';
import type { Store } from '../heap/store';

const ALLOCATED = 0;
const MOVED = 2;
/** Each of the two is a count, and then its bytes. */
const ROW = 4;

/** What each allocation site has made, and how much of that has been moved. No collector reads it. */
export class SiteCounts {
  /** Doubles, since a long run allocates more than 2^32 bytes. */
  private readonly totals: Float64Array;

  constructor(store: Store, siteCount: number) {
    const totals = (this.totals = new Float64Array(siteCount * ROW));
    store.unhashed().add({ save: () => totals.slice(), load: (saved: Float64Array) => totals.set(saved), digest() {} });
  }

  countAllocation(site: number, bytes: number): void {
    this.add(site * ROW + ALLOCATED, bytes);
  }

  countMove(site: number, bytes: number): void {
    this.add(site * ROW + MOVED, bytes);
  }

  allocated(site: number): Tally {
    return this.read(site * ROW + ALLOCATED);
  }

  moved(site: number): Tally {
    return this.read(site * ROW + MOVED);
  }

  private add(at: number, bytes: number): void {
    this.totals[at]++;
    this.totals[at + 1] += bytes;
  }

  private read(at: number): Tally {
    return { count: this.totals[at], bytes: this.totals[at + 1] };
  }
}
