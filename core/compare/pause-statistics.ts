import { MAX_LISTED_PAUSES, type Measurement } from '../../protocol/compare/comparison';

/** Lists of them are in order of time, and do not overlap. */
interface Interval {
  readonly start: number;
  readonly length: number;
}

const WINDOWS_PER_DECADE = 10;

/**
 * The least share left to the script in any window of this width within the run. It is exact: a window that starts in
 * a gap loses no pause by sliding right, nor one that starts in a pause by sliding left, so some worst one starts with
 * a pause or ends with the run.
 */
export function minimumUtilisation(pauses: readonly Interval[], elapsed: number, window: number): number {
  const [beforeStart, beforeEnd] = [pausedBefore(pauses), pausedBefore(pauses)];
  let most = 0;
  for (const pause of pauses) {
    const start = Math.min(pause.start, elapsed - window);
    most = Math.max(most, beforeEnd(start + window) - beforeStart(start));
  }
  return (window - most) / window;
}

/** For times that never go back. */
function pausedBefore(pauses: readonly Interval[]): (time: number) => number {
  let next = 0;
  let total = 0;
  return (time) => {
    while (next < pauses.length && pauses[next].start + pauses[next].length <= time) total += pauses[next++].length;
    return total + (next < pauses.length ? Math.max(0, time - pauses[next].start) : 0);
  };
}

/** At widths that all runs share, with the powers of ten among them; at the longest pause; and for the whole run. */
export function utilisationCurve(pauses: readonly Interval[], elapsed: number): Measurement['mmu'] {
  const windows = new Set([elapsed, pauses.reduce((most, { length }) => Math.max(most, length), 0)]);
  for (let step = WINDOWS_PER_DECADE; 10 ** (step / WINDOWS_PER_DECADE) < elapsed; step++)
    windows.add(Math.round(10 ** (step / WINDOWS_PER_DECADE)));
  windows.delete(0);
  return [...windows].sort((a, b) => a - b).map((window) => [window, minimumUtilisation(pauses, elapsed, window)]);
}

/** By nearest rank, so that each is the length of a pause that happened. */
export function percentiles(pauses: readonly Interval[]): (percent: number) => number | null {
  const lengths = Float64Array.from(pauses, ({ length }) => length).sort();
  return (percent) => lengths[Math.max(0, Math.ceil((percent * lengths.length) / 100) - 1)] ?? null;
}

/** All of them or, if there are too many, the longest in each part of the run. */
export function toList<Each extends Interval>(pauses: readonly Each[], elapsed: number): readonly Each[] {
  if (pauses.length <= MAX_LISTED_PAUSES) return pauses;
  const longest = new Map<number, Each>();
  for (const pause of pauses) {
    const part = Math.floor((pause.start / elapsed) * MAX_LISTED_PAUSES);
    if (pause.length > (longest.get(part)?.length ?? 0)) longest.set(part, pause);
  }
  return [...longest.values()];
}
