// `tricolor compare`, once its flags have been read.
import os from 'node:os';
import writeFileAtomic from 'write-file-atomic';
import { OptionError } from '../../core/options/option';
import { formatDiagnostic } from '../../core/language/format-diagnostic';
import { runName } from '../../protocol/compare/columns';
import type { Comparison } from '../../protocol/compare/comparison';
import { toCsv } from '../../protocol/compare/csv';
import { clearProgress, showProgress, writeError, writeOutput } from '../cli/terminal';
import { prepareRun, readFlags } from '../own/load';
import { type Axis, type Planned, planRuns } from './plan';
import { compareInParallel, type Order } from './pool';
import { describeComparison } from './text';

const PROGRESS_EVERY_MS = 300;
const SOME_RUN_FAILED = 1;
const CANCELLED = 130;

export interface Request extends Omit<Order, 'workers'> {
  readonly axes: readonly Axis[];
  readonly workers: number | undefined;
  readonly json: boolean;
  /** A file, or `-` for standard output. */
  readonly csv: string | undefined;
}

/** A refusal is returned, since the caller's bundle has an OptionError of its own. */
export async function compare(request: Request): Promise<{ status: number } | { refusal: string }> {
  try {
    const planned = planRuns(request.text, request.axes, (remark) => writeError(`note: ${remark}\n`));
    if (planned.every(({ status }) => status === 'failed')) return { refusal: whyNoneCanRun(request, planned[0]) };
    return { status: await runAndReport(request, planned) };
  } catch (error) {
    if (error instanceof OptionError) return { refusal: error.message };
    throw error;
  }
}

function whyNoneCanRun({ script, text }: Request, { options, message }: Planned): string {
  const errors = prepareRun(text, readFlags(options)).diagnostics.filter(({ severity }) => severity === 'error');
  for (const error of errors) writeError(`${formatDiagnostic(script, text, error)}\n`);
  return `${script} cannot run: ${message}`;
}

async function runAndReport(request: Request, planned: readonly Planned[]): Promise<number> {
  const { json, csv, workers = os.availableParallelism() } = request;
  const ending = new AbortController();
  const cancel = (): void => ending.abort();
  process.once('SIGINT', cancel).once('message', cancel).once('disconnect', cancel);
  let news: (() => Comparison) | undefined;
  let latest: Comparison | undefined;
  const ticker = setInterval(() => {
    if (news) {
      latest = news();
      news = undefined;
      if (process.connected) process.send!(latest, () => {});
    }
    // With no news too: a terminal shows nothing at first, and the next news may be long in coming.
    if (latest) showProgress(() => describeProgress(latest!));
  }, PROGRESS_EVERY_MS);
  const order = { ...request, workers };
  const comparison = await compareInParallel(order, planned, ending.signal, (soFar) => (news = soFar)).finally(() => {
    clearInterval(ticker);
    process.off('SIGINT', cancel).off('message', cancel).off('disconnect', cancel);
    clearProgress();
  });

  if (json) writeOutput(`${JSON.stringify(comparison)}\n`);
  else writeOutput(csv === '-' ? toCsv(comparison) : describeComparison(comparison));
  if (csv !== undefined && csv !== '-') writeFileAtomic.sync(csv, toCsv(comparison));
  if (ending.signal.aborted) return CANCELLED;
  // Too small a heap is a result, and nothing wrong.
  return comparison.runs.some((run) => run.status === 'failed' || run.outputDiffers) ? SOME_RUN_FAILED : 0;
}

function describeProgress({ jobs, runs }: Comparison): string {
  const running = runs.filter(({ status }) => status === 'running').map(runName);
  return `${jobs.done} of ${jobs.total} done: ${running.join(', ') || 'searching for the smallest heaps'}`;
}
