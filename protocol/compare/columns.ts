// The measures of a comparison, named and formatted alike in the terminal, the panel and CSV.
import { formatBytes, formatCount } from '../format';
import { type ComparedRun, type Figure, type Figures, NOT_APPLICABLE, type RunStatus } from './comparison';

type Unit = 'count' | 'time' | 'bytes' | 'share' | 'entries';
export const GROUPS = ['Pauses', 'Time', 'Work', 'Barriers', 'Space'] as const;

export interface Column {
  /** Its heading in CSV. */
  readonly key: string;
  readonly title: string;
  readonly group: (typeof GROUPS)[number];
  readonly unit: Unit;
  readonly meaning: string;
  of(run: ComparedRun): Figure;
}

export const DOES_NOT_APPLY = 'does not apply';
export const NOTHING_TO_MEASURE = '–';

export const STATUS_WORDS: Readonly<Record<RunStatus, string>> = {
  waiting: 'waiting',
  running: 'running',
  done: 'done',
  'out-of-memory': 'out of memory',
  failed: 'failed',
  cancelled: 'cancelled',
};

function figure(group: Column['group'], key: keyof Figures, title: string, unit: Unit, meaning: string): Column {
  return { key, title, group, unit, meaning, of: ({ measurement }) => measurement?.figures[key] ?? null };
}

export function mmuColumn(window: number): Column {
  return {
    key: `mmu${window}`,
    title: `MMU at ${formatShort(window)}`,
    group: 'Pauses',
    unit: 'share',
    meaning: `The least share that pauses leave to the script, in any window of ${formatCount(window)} units.`,
    of: ({ measurement }) => measurement?.mmu.find(([each]) => each === window)?.[1] ?? null,
  };
}

// prettier-ignore
export const COLUMNS: readonly Column[] = [
  figure('Pauses', 'collections', 'collections', 'count', 'The collections that finished.'),
  figure('Pauses', 'pauses', 'pauses', 'count', 'The times that the collector kept every script thread from running.'),
  figure('Pauses', 'medianPause', 'median', 'time', 'Half of the pauses were no longer than this.'),
  figure('Pauses', 'p95Pause', '95%', 'time', '95% of the pauses were no longer than this.'),
  figure('Pauses', 'longestPause', 'longest', 'time', 'The longest pause.'),
  figure('Time', 'elapsed', 'elapsed', 'time', 'The script, its barriers, lazy work and the pauses together.'),
  figure('Time', 'scriptTime', 'script', 'time', "The script's own calls, loops, accesses and allocation."),
  figure('Time', 'barrierTime', 'barriers', 'time', 'The fast and slow paths of barriers.'),
  figure('Time', 'lazyTime', 'lazy', 'time', "The collector's work on the script's threads, such as lazy sweeping."),
  figure('Time', 'pausedTime', 'paused', 'time', 'All the pauses together.'),
  figure('Time', 'concurrentWork', 'concurrent', 'time', "The collector's work beside the script, which adds no time."),
  figure('Work', 'collectorWork', 'collector work', 'time', "All of the collector's work on every thread, barriers aside."),
  figure('Work', 'allocatedBytes', 'allocated', 'bytes', 'The objects that the script made, with their headers, whose size depends on the collector.'),
  figure('Work', 'markedBytes', 'marked', 'bytes', 'The objects marked in place, over all collections.'),
  figure('Work', 'copiedBytes', 'copied', 'bytes', 'The objects copied or slid, over all collections.'),
  figure('Work', 'sweptBytes', 'swept', 'bytes', 'The memory that sweeps dealt with, live or dead.'),
  figure('Barriers', 'barrierFastPaths', 'fast paths', 'count', 'The accesses whose barrier took no slow path.'),
  figure('Barriers', 'barrierSlowPaths', 'slow paths', 'count', 'The times that a barrier took its slow path, as each collector defines it.'),
  figure('Barriers', 'meanRememberedSet', 'mean remembered', 'entries', 'The mean remembered set as an eden collection begins.'),
  figure('Barriers', 'largestRememberedSet', 'most remembered', 'entries', 'The largest remembered set as an eden collection begins.'),
  figure('Space', 'fragmentation', 'fragmentation', 'share', 'Of the blocks that hold a survivor after a collection, the share that no survivor fills.'),
  figure('Space', 'floatingGarbageBytes', 'floating garbage', 'bytes', 'The unreachable objects that a collection keeps, on average.'),
  {
    key: 'smallestHeapBytes',
    title: 'smallest heap',
    group: 'Space',
    unit: 'bytes',
    meaning: 'The smallest heap in which the script ends well, if it does so in every larger one.',
    of: ({ smallestHeap }) => smallestHeap?.bytes ?? null,
  },
];

/** With the MMU at the first power of ten above every pause, so that none is 0, or else at the last that fits every run. */
export function columnsFor(runs: readonly ComparedRun[]): Column[] {
  const figures = runs.flatMap(({ measurement }) => measurement?.figures ?? []);
  const longest = Math.max(1, ...figures.map(({ longestPause }) => Number(longestPause)));
  const shortestRun = Math.max(10, Math.min(...figures.map(({ elapsed }) => elapsed)));
  const window = 10 ** Math.floor(Math.min(Math.log10(longest) + 1, Math.log10(shortestRun)));
  return GROUPS.flatMap((group) => [
    ...COLUMNS.filter((column) => column.group === group),
    ...(group === 'Pauses' ? [mmuColumn(window)] : []),
  ]);
}

/** Three figures at most, such as 12.3k. */
export function formatShort(value: number): string {
  const options = { notation: 'compact', maximumSignificantDigits: 3 } as const;
  return (shortFormat ??= new Intl.NumberFormat('en-US', options)).format(value).replace('K', 'k').replace('B', 'G');
}
let shortFormat: Intl.NumberFormat | undefined;

export function formatValue(unit: Unit, value: number): string {
  if (unit === 'bytes') return formatBytes(Math.round(value));
  if (unit === 'share') return `${Number((100 * value).toFixed(1))}%`;
  return unit === 'count' && value < 1e5 ? formatCount(Math.round(value)) : formatShort(value);
}

export function formatFigure({ unit, of }: Column, run: ComparedRun): string {
  const value = of(run);
  if (value === null) return NOTHING_TO_MEASURE;
  if (value === NOT_APPLICABLE) return DOES_NOT_APPLY;
  if (unit !== 'entries') return formatValue(unit, value);
  const entries = run.measurement!.rememberedUnit!;
  return `${formatShort(value)} ${value === 1 ? entries.slice(0, -1) : entries}`;
}

/** The collector and the varied options: what the runs of one line in a chart against the heap's size share. */
export function seriesName({ collector, varied }: ComparedRun): string {
  return [collector, ...Object.entries(varied).map(([name, value]) => `${name}=${value}`)].join(' ');
}

export function runName(run: ComparedRun): string {
  return `${seriesName(run)} in ${formatBytes(run.heapBytes)}`;
}

/** Whatever a reader must know of a run besides its figures. */
export function remarksOn({ message, outputDiffers, smallestHeap }: ComparedRun): string[] {
  const remarks = [message, outputDiffers && `the output differs: ${outputDiffers}`];
  return [...remarks, message === undefined && smallestHeap?.message].filter((remark) => typeof remark === 'string');
}
