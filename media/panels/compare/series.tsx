// How a run is told from the others in every chart: a colour and a shape for its collector, a dash for its options.
import type { VNode } from 'preact';
import { seriesName } from '../../../protocol/compare/columns';
import type { ComparedRun } from '../../../protocol/compare/comparison';
import { fileName } from '../parts/format';

const INKS = 10;
const DASHES = ['none', '6 3', '1.5 3', '8 3 1.5 3', '12 4'];
/** Around the origin. */
const SHAPES = [
  'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
  'M-3.5-3.5h7v7h-7z',
  'M0-4.5 4.6 3.8h-9.2z',
  'M0-5 5 0 0 5-5 0z',
  'M-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z',
  'M0 4.5 4.6-3.8h-9.2z',
  'M-4-4h8l-2.8 4 2.8 4h-8l2.8-4z',
  'M-3.8-4.6 4.5 0-3.8 4.6z',
  'M0-4.8 4.6-1.5 2.8 3.9h-5.6l-1.8-5.4z',
];

export interface Shown {
  readonly run: ComparedRun;
  /** Among the comparison's runs. */
  readonly index: number;
  readonly series: string;
  readonly collector: string;
  /** The varied options, or nothing. */
  readonly variant: string;
  /** A class that sets `--ink`. */
  readonly ink: string;
  readonly shape: string;
  readonly dash: string;
}

/** `offered` keeps a collector's look the same whichever others are compared. */
export function toShown(runs: readonly ComparedRun[], offered: readonly string[]): Shown[] {
  return runs.map((run, index) => {
    const look = Math.max(0, offered.indexOf(run.collector));
    const siblings = new Set(runs.filter(({ collector }) => collector === run.collector).map(seriesName));
    const series = seriesName(run);
    return {
      run,
      index,
      series,
      collector: fileName(run.collector),
      variant: series.slice(run.collector.length).trim(),
      ...lookOf(look),
      dash: DASHES[[...siblings].indexOf(series) % DASHES.length],
    };
  });
}

export function groupedBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}

export function lookOf(index: number): Pick<Shown, 'ink' | 'shape'> {
  return { ink: `ink-${index % INKS}`, shape: SHAPES[index % SHAPES.length] };
}

export function nameOf({ collector, variant }: Shown): string {
  return `${collector} ${variant}`.trim();
}

export function Marker({ ink, shape, dash }: Pick<Shown, 'ink' | 'shape'> & { dash?: string }): VNode {
  const half = dash === undefined ? 6 : 17;
  return (
    <svg class={`marker ${ink}`} width={2 * half} height={12} viewBox={`${-half} -6 ${2 * half} 12`} aria-hidden="true">
      {dash !== undefined && <path class="curve" d={`M${-half} 0H${half}`} stroke-dasharray={dash} />}
      <path d={shape} />
    </svg>
  );
}

export function RunLabel({ shown }: { shown: Shown }): VNode {
  return (
    <span class="run-label" title={shown.series}>
      <Marker ink={shown.ink} shape={shown.shape} />
      {shown.collector} <span class="quiet">{shown.variant}</span>
    </span>
  );
}
