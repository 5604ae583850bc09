import os from 'node:os';
import path from 'node:path';
import type { Command } from 'commander';
import { lanesOf } from '../../core/explore/lanes';
import { SEARCH_SETTINGS } from '../../core/explore/search';
import type { Share } from '../../core/explore/systematic';
import { exitStatus } from '../../core/machine/failure';
import { Machine, type Run, SILENT } from '../../core/machine/machine';
import { Schedule } from '../../core/machine/schedule';
import { isOwn } from '../../core/machine/supervisor';
import { choiceOption, integerOption, OptionError } from '../../core/options/option';
import { type ExploreReport, type ProgressNews, SCHEDULE_EXTENSION, STRATEGIES } from '../../protocol/explore';
import { describeFailure } from '../describe-failure';
import { searchInParallel } from '../explore/pool';
import {
  describeCoverage,
  describeLanes,
  describeNothing,
  describeProgress,
  schedulesIn,
  summarize,
} from '../explore/wording';
import { readFlags } from '../own/load';
import { readScript } from '../read-script';
import { isScheduleFile, saveSchedule } from '../schedule-file';
import { asArgument } from '../shown-paths';
import { locatingExamples } from './examples';
import { addRunFlags } from './flags';
import { reportCause } from './cause';
import { checkPlace, refuseToOverwrite } from './overwrite';
import { compileForCommand } from './run';
import { BAD_INPUT, clearProgress, showProgress, writeError, writeOutput } from './terminal';

const FOUND = 3;
/** As for any command that Ctrl+C ends, so that it cannot pass for a search that found nothing. */
const CANCELLED = 130;
const DEFAULT_BUDGET_SECONDS = 10;
const MAX_BUDGET_SECONDS = 1_000_000;
const WORKERS = integerOption('workers', { default: 0, min: 1, max: 256 }, 'how many cores to use (default: all)');
const PREEMPTIONS = integerOption(
  'preemptions',
  { default: 0, min: 0, max: 1000 },
  'end once every schedule with at most this many has been covered',
);
const STRATEGY = choiceOption('strategy', STRATEGIES, 'systematic, pct, or both by turns');

interface Flags extends Record<string, unknown> {
  readonly budget: string;
  readonly shard: string;
  readonly strategy: string;
  readonly out?: string;
  readonly workers?: string;
  readonly preemptions?: string;
  readonly json?: boolean;
}

export function addExploreCommand(program: Command): void {
  const command = program
    .command('explore')
    .description("search a script's interleavings for one that breaks an invariant, deadlocks or never ends")
    .argument('<file>', 'a .gcs or .script file')
    .option('--budget <seconds>', 'how long to search', `${DEFAULT_BUDGET_SECONDS}`)
    .option('--out <schedule>', `where to save a finding (default: the script's name with ${SCHEDULE_EXTENSION}, here)`)
    .option('--shard <i/n>', 'do the ith of n parts of the search', '1/1')
    .option('--workers <n>', WORKERS.description)
    .option('--preemptions <n>', PREEMPTIONS.description)
    .option('--strategy <name>', STRATEGY.description, STRATEGY.default)
    .addHelpText(
      'after',
      locatingExamples(`
Examples:
  tricolor explore examples/faults/islive-no-lock.gcs --fault islive-no-lock
  tricolor explore race.gcs --collector ./mine.ts --gc-threads 2 --budget 60 --shard 2/4

Exit status: 0 nothing found, 1 the script fails with no preemption, 2 bad usage or input, 3 a finding.`),
    )
    .action(explore);
  addRunFlags(command).option('--json', 'print one JSON object, with what was covered and the finding');
}

async function explore(file: string, flags: Flags): Promise<void> {
  const { budget, shard, strategy, out, workers, preemptions, json = false, ...options } = flags;
  const [seconds, share] = [parseBudget(budget), parseShard(shard)];
  const count = workers === undefined ? os.availableParallelism() : WORKERS.parse(workers);
  const plan = {
    strategy: STRATEGY.parse(strategy),
    preemptions: preemptions === undefined ? Infinity : PREEMPTIONS.parse(preemptions),
    shares: [share],
  };
  if (plan.strategy === 'pct' && preemptions !== undefined)
    throw new OptionError('--preemptions bounds the systematic search, which --strategy pct leaves out');
  if (isScheduleFile(file))
    throw new OptionError(`${file} is a schedule, not a script: replay it with tricolor run --schedule`);
  const given = readFlags(options);
  const settings = new Map([...given, ...SEARCH_SETTINGS]);
  if ([...given].some(([name, value]) => settings.get(name) !== value))
    writeError('note: a search always runs at atomic grain, with the verifier on\n');
  const text = readScript(file);
  const saveAs = out ?? `${path.parse(file).name}${SCHEDULE_EXTENSION}`;
  refuseToOverwrite(saveAs, 'a finding', { 'the script': file, 'the collector': options.collector });
  checkPlace(saveAs, 'a finding', '--out');
  const { run, diagnostics } = compileForCommand(file, text, settings);
  if (run === undefined) {
    if (json) writeOutput(`${JSON.stringify({ status: BAD_INPUT, diagnostics }, null, 2)}\n`);
    process.exitCode = BAD_INPUT;
    return;
  }

  // A user's collector that cannot even be made says so here, once.
  new Machine(run, SILENT);
  const ending = new AbortController();
  const timer = setTimeout(() => ending.abort('budget'), 1000 * seconds);
  const cancel = (): void => ending.abort('cancel');
  process.once('SIGINT', cancel).once('message', cancel).once('disconnect', cancel);
  const result = await searchInParallel({ text, settings, plan }, count, ending.signal, (progress) => {
    showProgress(() => describeProgress(progress));
    if (process.connected)
      process.send!({ seconds: progress.seconds, message: describeProgress(progress) } satisfies ProgressNews);
  }).finally(() => {
    clearTimeout(timer);
    process.off('SIGINT', cancel).off('message', cancel).off('disconnect', cancel);
    clearProgress();
  });

  const { found, coverage } = result;
  const shardName = `${share.index + 1}/${share.count}`;
  const covered = describeCoverage(result, count, shardName);
  const kept = found && keep({ ...run, schedule: new Schedule(found.turns, found.stall) }, file, text, saveAs);
  const endedBy = found ? 'finding' : result.isExhausted ? 'exhaustion' : (ending.signal.reason ?? 'budget');
  const report: ExploreReport = {
    status: kept?.status ?? (endedBy === 'cancel' ? CANCELLED : 0),
    memoryModel: 'sequential consistency',
    endedBy,
    seconds: result.seconds,
    schedules: schedulesIn(coverage),
    coverage,
    workers: count,
    shard: shardName,
    verdict: kept?.finding?.message ?? describeNothing(coverage, endedBy),
    summary: summarize(coverage),
    finding: kept?.finding,
  };
  const verdict = kept?.lines ?? [report.verdict];
  writeOutput(`${json ? JSON.stringify(report, null, 2) : [...verdict, '', ...covered].join('\n')}\n`);
  process.exitCode = report.status;
}

/** Replays a finding on a new machine, as `tricolor run` will, and saves it. */
function keep(
  run: Run,
  file: string,
  text: string,
  saveAs: string,
): { status: number; finding: ExploreReport['finding']; lines: string[] } {
  const machine = new Machine(run, SILENT);
  const outcome = machine.run();
  const { failure } = outcome;
  if (failure === undefined)
    throw new OptionError('a schedule failed once and then passed, so the collector is not deterministic');
  saveSchedule(saveAs, { path: file, text }, machine);
  const lanes = lanesOf(run);
  const own = isOwn(run.definition) ? ` --collector ${asArgument(run.definition.source.path)}` : '';
  const needsNoRace = lanes.preemptions === 0 && failure.kind !== 'deadlock';
  return {
    status: needsNoRace ? exitStatus(outcome) : FOUND,
    finding: {
      kind: failure.kind,
      message: failure.message,
      invariant: failure.violation?.invariant,
      schedule: saveAs,
      lanes,
    },
    lines: [
      describeFailure(machine, failure, file, text),
      ...reportCause(machine).lines,
      '',
      ...describeLanes(lanes),
      '',
      `Saved in ${saveAs}. Open it in the editor, or replay it:`,
      `  tricolor run ${asArgument(file)} --schedule ${asArgument(saveAs)}${own}`,
    ],
  };
}

function parseBudget(text: string): number {
  const seconds = /^\s*(\d+\.?\d*|\.\d+)\s*s?\s*$/i.test(text) ? parseFloat(text) : NaN;
  if (seconds > 0 && seconds <= MAX_BUDGET_SECONDS) return seconds;
  throw new OptionError(`budget must be a number of seconds above 0 and up to ${MAX_BUDGET_SECONDS}, not "${text}"`);
}

function parseShard(text: string): Share {
  const [, own, count] = (/^\s*(\d{1,6})\s*\/\s*(\d{1,6})\s*$/.exec(text) ?? []).map(Number);
  if (own >= 1 && own <= count) return { index: own - 1, count };
  throw new OptionError(`shard must be I/N with I from 1 to N, such as 2/4, not "${text}"`);
}
