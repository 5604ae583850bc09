import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { COSTS, UNIT } from '../../core/compare/costs';
import { runName, seriesName } from '../../protocol/compare/columns';
import { type Comparison, COMPARISON_FORMAT } from '../../protocol/compare/comparison';
import type { Job, Measured, Results } from './job';
import { oddOutputs } from './outputs';
import type { Planned } from './plan';

type Row = Planned & Measured;

export interface Order {
  readonly script: string;
  readonly text: string;
  readonly workers: number;
  readonly findsSmallestHeap: boolean;
}

/** Does the runs and then the searches, several at a time, until all are done or the signal comes. */
export async function compareInParallel(
  { script, text, workers, findsSmallestHeap }: Order,
  planned: readonly Planned[],
  signal: AbortSignal,
  onChange: (soFar: () => Comparison) => void,
): Promise<Comparison> {
  const rows: Row[] = planned.map((run) => ({ ...run }));
  const runnable = rows.filter(({ status }) => status === 'waiting');
  const measure = async (row: Row): Promise<void> => {
    Object.assign(row, { status: 'running' });
    onChange(soFar);
    const result = await inWorker({ kind: 'measure', text, options: row.options }, signal);
    Object.assign(row, result instanceof Error ? { status: 'failed', message: result.message } : result);
  };
  const search = async (name: string): Promise<void> => {
    const series = runnable.filter((row) => seriesName(row) === name);
    const { options } = series.reduce((largest, row) => (row.heapBytes > largest.heapBytes ? row : largest));
    const result = await inWorker({ kind: 'smallest-heap', text, options }, signal);
    const smallestHeap =
      result instanceof Error ? { message: `no smallest heap was found: ${result.message}` } : result;
    for (const row of series) Object.assign(row, { smallestHeap });
  };
  const queue = [
    ...runnable.map((row) => () => measure(row)),
    ...(findsSmallestHeap ? [...new Set(runnable.map(seriesName))] : []).map((name) => () => search(name)),
  ];
  const jobs = { done: 0, total: queue.length };

  function soFar(): Comparison {
    const odd = oddOutputs(rows, runName);
    const runs = rows.map((row) => ({ ...row, seed: undefined, printed: undefined, outputDiffers: odd.get(row) }));
    return { ...COMPARISON_FORMAT, script, unit: UNIT, costs: COSTS, jobs: { ...jobs }, runs };
  }
  async function work(): Promise<void> {
    while (queue.length > 0 && !signal.aborted) {
      await queue.shift()!();
      if (!signal.aborted) jobs.done++;
      onChange(soFar);
    }
  }
  await Promise.all(Array.from({ length: workers }, work));
  for (const row of rows) if (['waiting', 'running'].includes(row.status)) Object.assign(row, { status: 'cancelled' });
  return soFar();
}

/** A new thread for each job, so that its memory goes with it and its crash harms no other. Undefined if cancelled. */
function inWorker<Kind extends Job['kind']>(
  job: Job & { kind: Kind },
  signal: AbortSignal,
): Promise<Results[Kind] | Error | undefined> {
  return new Promise((resolve) => {
    const worker = new Worker(path.join(__dirname, 'compare-worker.js'), { workerData: job, stdout: true });
    const stop = (): void => void worker.terminate();
    let result: Results[Kind] | Error | undefined;
    signal.addEventListener('abort', stop);
    worker.stdout.resume();
    worker.on('message', (message: Results[Kind]) => {
      result = message;
      stop();
    });
    worker.on('error', (error) => (result = new Error(error instanceof Error ? error.message : String(error))));
    worker.on('exit', () => {
      signal.removeEventListener('abort', stop);
      resolve(result ?? (signal.aborted ? undefined : new Error('its thread ended without a result')));
    });
  });
}
