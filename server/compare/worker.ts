// One job, in a thread of its own.
import { createHash } from 'node:crypto';
import { parentPort, workerData } from 'node:worker_threads';
import { MeasuredRun } from '../../core/compare/measure';
import { findSmallestHeap } from '../../core/compare/smallest-heap';
import type { Run } from '../../core/machine/machine';
import { loadAfresh, prepareRun, readFlags } from '../own/load';
import type { Job, Measured } from './job';

const KEPT_LINES = 1000;
const KEPT_CHARACTERS = 200;
/** How `print` shows an object. Each collector puts it somewhere else. */
const PRINTED_ADDRESS = /0x[0-9A-F]{8}/g;

function measure(run: Run): Measured {
  const hash = createHash('sha256');
  const lines: string[] = [];
  const measured = new MeasuredRun(run, (printed) => {
    const line = printed.replace(PRINTED_ADDRESS, '0x…');
    hash.update(`${line}\n`);
    if (lines.length < KEPT_LINES) lines.push(line.slice(0, KEPT_CHARACTERS));
  });
  const measurement = measured.run();
  const { failure } = measured.machine.outcome!;
  if (failure === undefined) return { status: 'done', measurement, printed: { hash: hash.digest('hex'), lines } };
  const message = failure.span ? `line ${failure.span.line}: ${failure.message}` : failure.message;
  return { status: failure.kind === 'out-of-memory' ? 'out-of-memory' : 'failed', message };
}

const { kind, text, options } = workerData as Job;
// What a user's collector logs would come from every run at once.
loadAfresh({ log: () => {} });
const run = prepareRun(text, readFlags(options)).run!;
parentPort!.postMessage(kind === 'measure' ? measure(run) : findSmallestHeap(run));
