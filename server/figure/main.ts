// The work of `tricolor figure`.
import fs from 'node:fs';
import paths from 'node:path';
import { Series } from '../../core/figure/series';
import { NULL } from '../../core/heap/address';
import { eventName, type GcEvent } from '../../core/machine/events';
import { exitStatus } from '../../core/machine/failure';
import { Machine, type Run } from '../../core/machine/machine';
import { OptionError, type Settings } from '../../core/options/option';
import type { Subject } from '../../core/query/event-fields';
import { QueryError } from '../../core/query/query-error';
import { type FigureKind, figureName } from '../../protocol/graph';
import { atPoint } from '../adapter/worker/causes';
import { compileForCommand } from '../cli/run';
import { runShowingProgress } from '../cli/run';
import { BAD_INPUT, clearProgress, showProgress, writeError, writeOutput } from '../cli/terminal';
import { describeFailure } from '../describe-failure';
import { blameOwnCode } from '../own/supervisor';
import { readSteps } from './steps';

export interface Order {
  readonly path: string;
  readonly text: string;
  readonly overrides: Settings;
  readonly at: readonly string[];
  readonly kind: FigureKind;
  readonly folder: string;
  readonly limit: number;
  /** An object's number. */
  readonly around: number | undefined;
  readonly json: boolean;
}

/** A refusal is returned and not thrown, since the caller's bundle has error classes of its own. */
type Ending = { readonly status: number } | { readonly refusal: string };

interface Recording {
  readonly machine: Machine;
  readonly series: Series;
  readonly steps: { readonly event: string; readonly clock: number; readonly title: string }[];
}

class LimitReached extends Error {}

export function writeFigures(order: Order): Ending {
  try {
    return draw(order);
  } catch (error) {
    // The command line's bundle has an OptionError of its own.
    if (error instanceof OptionError) return { refusal: error.message };
    throw error;
  } finally {
    clearProgress();
  }
}

function draw(order: Order): Ending {
  const { path, text, json } = order;
  const { run, diagnostics } = compileForCommand(path, text, order.overrides);
  const report = (result: object): void => writeOutput(`${JSON.stringify({ ...result, diagnostics }, null, 2)}\n`);
  if (run === undefined) {
    if (json) report({ status: BAD_INPUT });
    return { status: BAD_INPUT };
  }

  let recording: Recording;
  try {
    recording = record(run, order);
  } catch (error) {
    if (error instanceof QueryError) return { refusal: `--at: ${error.message}` };
    throw error;
  }
  const { machine, series, steps } = recording;
  const { outcome } = machine;
  const failure = outcome?.failure;
  if (failure !== undefined) writeError(`${describeFailure(machine, failure, path, text)}\n`);
  else if (steps.length === 0)
    return { refusal: `no event of the run matches --at ${order.at.join(' or ')}, so nothing was drawn` };
  const truncated = outcome === undefined;
  if (truncated)
    writeError(`note: only the first ${order.limit} figures were drawn; raise --limit, or add a condition\n`);

  const files = save(series.print(), order);
  const status = truncated ? 0 : exitStatus(outcome);
  if (json)
    report({ status, figures: steps.map((step, index) => ({ file: files[index], ...step })), truncated, failure });
  else writeOutput(files.map((file) => `${file}\n`).join(''));
  return { status };
}

/** The machine has no outcome if the limit ended its run. */
function record(run: Run, { at, kind, limit, around }: Order): Recording {
  const series = new Series(kind);
  const steps: Recording['steps'] = [];
  const draw = (event: GcEvent): void => {
    if (!wanted.includes(event)) return;
    if (series.length === limit) throw new LimitReached();
    showProgress(() => `Drawing figure ${series.length + 1}, of at most ${limit}`);
    const { cell = NULL }: Subject = event;
    const title = atPoint(machine, { kind: 'event', event }, []).sentence;
    series.add(machine, title, event, around === undefined ? cell : machine.identities!.addressOf(around));
    steps.push({ event: eventName(event), clock: machine.clock.now, title });
  };
  const log = (message: string): void => writeError(`${message}\n`);
  const machine = new Machine(run, { print: () => {}, log, event: draw }, { identities: true });
  const wanted = readSteps(at, machine);
  machine.watch({ events: wanted.events, statements: new Set() });
  try {
    runShowingProgress(machine);
  } catch (error) {
    const complaint = blameOwnCode(machine, error);
    if (complaint !== undefined) throw new OptionError(complaint);
    if (!(error instanceof LimitReached)) throw error;
  }
  return { machine, series, steps };
}

function save(documents: readonly string[], { path, kind, folder }: Order): string[] {
  const fileOf = (step: number): string => paths.join(folder, figureName(paths.basename(path), kind, step));
  if (documents.length > 0) fs.mkdirSync(folder, { recursive: true });
  documents.forEach((svg, index) => fs.writeFileSync(fileOf(index + 1), svg));
  const leftOver = fileOf(documents.length + 1);
  if (fs.existsSync(leftOver)) writeError(`note: ${leftOver} and any after it are from an earlier series\n`);
  return documents.map((_, index) => fileOf(index + 1));
}
