import type { SmallestHeap } from '../../protocol/compare/comparison';
import { formatBytes, KB } from '../heap/address';
import { Machine, type Run, SILENT } from '../machine/machine';
import { HEAP, MAX_HEAP_BYTES, MIN_HEAP_BYTES } from '../options/common';
import { valueOf } from '../options/option';

/** The search ends when a heap that works is within this ratio of one that does not. */
const PRECISION = 1.02;
/** A heap in which the clock runs this many times as long as in the first that works is thrashing. */
const SLOWDOWN_LIMIT = 10;
const LEAST_TICK_LIMIT = 1_000_000;
const GROWTH = 4;

/** Starts from the run's own heap, and assumes that a script that works in one heap works in every larger one. */
export function findSmallestHeap(run: Run): SmallestHeap {
  const runIn = (heap: number, tickLimit: number): Machine => {
    const machine = new Machine({ ...run, settings: new Map(run.settings).set(HEAP.name, heap) }, SILENT);
    while (machine.outcome === undefined && machine.clock.now <= tickLimit) machine.runSlice();
    return machine;
  };
  let tooSmall = Math.max(MIN_HEAP_BYTES, run.definition.minimumHeap ?? 0) - 1;
  for (let heap = valueOf(HEAP, run.settings); ; heap = Math.min(MAX_HEAP_BYTES, GROWTH * heap)) {
    const { outcome, clock } = runIn(heap, Infinity);
    const { failure } = outcome!;
    if (failure === undefined) {
      const tickLimit = Math.max(LEAST_TICK_LIMIT, SLOWDOWN_LIMIT * clock.now);
      const works = (bytes: number): boolean => {
        const { outcome: trial } = runIn(bytes, tickLimit);
        return trial !== undefined && trial.failure === undefined;
      };
      return { bytes: bisect(tooSmall, heap, works) };
    }
    if (failure.kind !== 'out-of-memory' || heap === MAX_HEAP_BYTES)
      return { message: `no smallest heap was found: in ${formatBytes(heap)}, ${failure.message}` };
    tooSmall = heap;
  }
}

/** Halves the ratio of the two, and tries only sizes that can be typed as they are shown. */
export function bisect(tooSmall: number, enough: number, works: (bytes: number) => boolean): number {
  while (enough > PRECISION * tooSmall) {
    const middle = Math.sqrt(tooSmall * enough);
    const step = middle < 16 * KB ? KB / 2 : KB;
    const bytes = step * Math.min(Math.ceil(enough / step) - 1, Math.ceil(middle / step));
    if (bytes <= tooSmall) break;
    if (works(bytes)) enough = bytes;
    else tooSmall = bytes;
  }
  return enough;
}
