import { formatBytes } from '../../../protocol/format';
import { totalUsed } from '../../../protocol/live';
import type { Report } from './probe';
import type { Watch } from './watches';

export interface GcBreakpoints {
  afterMajor: boolean;
  whenCollected: boolean;
  /** In bytes. It is hit once: a heap that has passed a size goes on passing it between collections. */
  heapAbove?: number;
}

/** Why to pause, if at all, in clauses such as "a major collection ran". */
export function hitsOf(breakpoints: GcBreakpoints, report: Report, collected: readonly Watch[]): string[] {
  const hits = breakpoints.whenCollected ? collected.map(({ name }) => `${name} was collected`) : [];
  const major = report.collections.findLast(({ kind }) => kind === 'major');
  if (breakpoints.afterMajor && major) hits.push(`a major collection ran (${major.duration.toFixed(1)} ms)`);
  const peak = Math.max(...report.samples.map(totalUsed));
  if (breakpoints.heapAbove !== undefined && peak > breakpoints.heapAbove) {
    hits.push(`the heap reached ${formatBytes(peak)}, above ${formatBytes(breakpoints.heapAbove)}`);
    breakpoints.heapAbove = undefined;
  }
  return hits;
}

/** Takes `200`, `200M`, `1.5 GB` and the like. A bare number is in megabytes, as for `--max-old-space-size`. */
export function parseHeapSize(text: string): number | undefined {
  const [, digits, unit = 'm'] = /^(\d+(?:\.\d+)?)\s*(?:([kmg])(?:i?b)?)?$/.exec(text.trim().toLowerCase()) ?? [];
  return Math.round(Number(digits) * 1024 ** ('kmg'.indexOf(unit) + 1)) || undefined;
}
