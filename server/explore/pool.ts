import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { combine } from '../../core/explore/search';
import { OptionError } from '../../core/options/option';
import type { Progress } from '../../protocol/explore';
import { deathOf } from '../worker-end';
import type { Found, News, Order } from './order';

const PROGRESS_EVERY_MS = 250;
const NO_NEWS: News = {
  coverage: {
    systematic: { schedules: 0, preemptions: -1, complete: false },
    sampled: { schedules: 0 },
    hasChoices: false,
    steps: 0,
    longest: 0,
  },
  isExhausted: false,
};

interface Result extends Progress {
  readonly isExhausted: boolean;
  readonly found: Found | undefined;
}

/** Shares a search among worker threads, until one finds something, all are done or the signal comes. */
export async function searchInParallel(
  order: Omit<Order, 'stop'>,
  count: number,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Result> {
  const started = performance.now();
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const news = Array.from({ length: count }, () => NO_NEWS);
  const progress = (): Progress => ({
    seconds: (performance.now() - started) / 1000,
    coverage: combine(news.map(({ coverage }) => coverage)),
  });
  const halt = (): void => void Atomics.store(stop, 0, 1);
  signal.addEventListener('abort', halt);
  const ticker = setInterval(() => onProgress(progress()), PROGRESS_EVERY_MS);
  try {
    await Promise.all(
      news.map(async (_, index) => {
        const plan = { ...order.plan, shares: [...order.plan.shares, { index, count }] };
        const worker = new Worker(path.join(__dirname, 'explore-worker.js'), { workerData: { ...order, plan, stop } });
        worker.on('message', (latest: News) => (news[index] = latest));
        const how = await deathOf(worker);
        if (how) throw new OptionError(`the search has no result: one of its threads ${how}`);
      }),
    );
  } finally {
    halt();
    clearInterval(ticker);
  }
  const problem = news.find((latest) => latest.problem)?.problem;
  if (problem) throw new OptionError(problem);
  const findings = news.flatMap(({ found }) => found ?? []).sort((a, b) => a.turns.length - b.turns.length);
  return { ...progress(), isExhausted: news.every(({ isExhausted }) => isExhausted), found: findings[0] };
}
