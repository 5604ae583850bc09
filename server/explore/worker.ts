import { parentPort, workerData } from 'node:worker_threads';
import { Search } from '../../core/explore/search';
import { shrink } from '../../core/explore/shrink';
import { NotRepeatable } from '../../core/explore/systematic';
import { prepareRun } from '../own/load';
import type { News, Order } from './order';

const NEWS_EVERY_MS = 200;
const SHRINKING_MS = 5000;

const { text, settings, plan, stop } = workerData as Order;
let toldAt = 0;
let shrinksUntil: number | undefined;

function tell(ending?: Pick<News, 'found' | 'problem'>): void {
  toldAt = performance.now();
  parentPort!.postMessage({ coverage: search.coverage, isExhausted: search.isExhausted, ...ending } satisfies News);
}

function isTimeUp(): boolean {
  if (shrinksUntil !== undefined) return performance.now() > shrinksUntil;
  if (performance.now() - toldAt > NEWS_EVERY_MS) tell();
  return Atomics.load(stop, 0) !== 0;
}

const search = new Search(prepareRun(text, settings).run!, plan, isTimeUp);
try {
  const failed = search.find();
  if (failed !== undefined) Atomics.store(stop, 0, 1);
  shrinksUntil = performance.now() + SHRINKING_MS;
  tell({ found: failed && shrink(failed) });
} catch (error) {
  if (!(error instanceof NotRepeatable)) throw error;
  Atomics.store(stop, 0, 1);
  tell({ problem: error.message });
}
