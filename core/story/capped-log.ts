import { formatCount } from '../../protocol/format';
import type { StoryKind } from '../../protocol/story';
import type { Entry } from './entries';

/** A log keeps this many entries at each end. */
const KEPT = 10_000;

const NOUNS: Partial<Record<StoryKind, [one: string, many: string]>> = {
  marked: ['mark', 'marks'],
  moved: ['move', 'moves'],
  unreachable: ['loss', 'losses'],
  resurrected: ['resurrection', 'resurrections'],
  cleared: ['clearing', 'clearings'],
  finalized: ['finalizer', 'finalizers'],
};

/** Entries of kinds that may recur without end. It keeps the first and the last, and counts those between. */
export class CappedLog {
  private readonly first: Entry[] = [];
  /** A ring, once it is full. */
  private readonly last: Entry[] = [];
  private oldest = 0;
  private readonly omitted = new Map<StoryKind, number>();
  private gap: { from: Entry; to: Entry } | undefined = undefined;

  constructor(private readonly kept = KEPT) {}

  add(entry: Entry): void {
    const { first, last, kept } = this;
    if (last.length < kept) return void (first.length < kept ? first : last).push(entry);
    const dropped = last[this.oldest];
    last[this.oldest] = entry;
    this.oldest = (this.oldest + 1) % kept;
    this.omitted.set(dropped.kind, (this.omitted.get(dropped.kind) ?? 0) + 1);
    this.gap = { from: this.gap?.from ?? dropped, to: dropped };
  }

  get entries(): Entry[] {
    const { first, gap, oldest } = this;
    const last = [...this.last.slice(oldest), ...this.last.slice(0, oldest)];
    if (gap === undefined) return [...first, ...last];
    if (gap.from === gap.to) return [...first, gap.from, ...last];
    const counts = [...this.omitted].map(
      ([kind, count]) => `${formatCount(count)} more ${NOUNS[kind]![Number(count > 1)]}`,
    );
    const text = `from here to clock ${formatCount(gap.to.moment.clock)}`;
    return [...first, { kind: 'omitted', title: counts.join(' and '), text, moment: gap.from.moment }, ...last];
  }
}
