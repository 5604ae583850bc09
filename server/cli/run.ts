import type { Command } from 'commander';
import { formatDiagnostic } from '../../core/language/format-diagnostic';
import { digest } from '../../core/machine/digest';
import { exitStatus, type Outcome } from '../../core/machine/failure';
import { Machine } from '../../core/machine/machine';
import type { Settings } from '../../core/options/option';
import type { Prepared } from '../../core/prepare';
import { describeFailure } from '../describe-failure';
import { isMomentFile } from '../moment-file';
import { prepareRun, readFlags } from '../own/load';
import { FileError, readScript } from '../read-script';
import { describeDivergence, isScheduleFile, readReplay, scriptPathIn } from '../schedule-file';
import { reportCause } from './cause';
import { locatingExamples } from './examples';
import { addRunFlags } from './flags';
import { HeldOutput } from './held-output';
import { BAD_INPUT, clearProgress, showProgress, writeError, writeOutput } from './terminal';

export function addRunCommand(program: Command): void {
  const run: Command = program
    .command('run')
    .description('run a script; standard output holds its prints and nothing else')
    .argument('[file]', 'a .gcs or .script file; it can be left out with --schedule')
    .option('--schedule <file>', 'replay a schedule that `tricolor explore` saved')
    .addHelpText(
      'after',
      locatingExamples(`
Examples:
  tricolor run examples/01-first-collection.gcs
  tricolor run list.gcs --collector marksweep --heap 1M
  tricolor run list.gcs --verify --gc-every 10 --grain atomic --seed 7
  tricolor run list.gcs --collector ./mine.ts --verify

Exit status: 0 fine, 1 the script failed, 2 bad usage or input, 3 a heap invariant broke or your collector failed.`),
    )
    .action((file: string | undefined, { json = false, schedule, ...flags }: Record<string, unknown>) => {
      if (file === undefined && schedule === undefined) run.error("error: missing required argument 'file'");
      // Its output is written by now, and V8 would first finish collecting its own heap.
      process.exit(runScript(file, schedule as string | undefined, readFlags(flags), json === true));
    });
  addRunFlags(run).option('--json', 'print one JSON object, with the output and the outcome, when the run is over');
  const runFlags = run.options.filter(({ negate }) => !negate).map(({ long }) => long);
  run.showHelpAfterError(`The options are ${runFlags.join(', ')}.`);
}

/** As `prepareRun`, and writes its remarks to standard error. */
export function compileForCommand(path: string, text: string, overrides: Settings): Prepared {
  const prepared = prepareRun(text, overrides);
  for (const notice of prepared.notices) writeError(`note: ${notice}\n`);
  for (const diagnostic of prepared.diagnostics) {
    // Warnings on a script that cannot run would only hide its errors.
    if (prepared.run !== undefined || diagnostic.severity === 'error')
      writeError(`${formatDiagnostic(path, text, diagnostic)}\n`);
  }
  return prepared;
}

/** A slice can be a single step, which costs less than asking for the time. */
const SLICES_PER_LOOK = 16;

export function runShowingProgress(machine: Machine): Outcome {
  const describe = (): string => {
    const { counts, cycles } = machine;
    return `Running: ${counts.allocations.toLocaleString('en')} allocations, ${cycles.completed} collections`;
  };
  for (let slices = 0; machine.outcome === undefined; slices++) {
    if (slices % SLICES_PER_LOOK === 0) showProgress(describe);
    machine.runSlice();
  }
  clearProgress();
  return machine.outcome;
}

/** Runs a script to its end, and gives the exit status. A schedule holds its script, so either file may be left out. */
function runScript(file: string | undefined, schedule: string | undefined, overrides: Settings, json: boolean): number {
  if (file !== undefined && isMomentFile(file))
    throw new FileError(`${file} is a saved stop, not a script: open it in the editor`);
  if (file !== undefined && schedule === undefined && isScheduleFile(file))
    return runScript(undefined, file, overrides, json);
  const script = file === undefined ? undefined : { path: file, text: readScript(file) };
  const replay = schedule === undefined ? undefined : readReplay(schedule, script, overrides);
  const { path, text } = script ?? { path: scriptPathIn(schedule!, replay!.saved), text: replay!.saved.script.text };
  if (replay?.caveat) writeError(`note: ${replay.caveat}\n`);
  const { run, diagnostics } = compileForCommand(path, text, replay?.settings ?? overrides);
  const report = (result: object): void => writeOutput(`${JSON.stringify({ ...result, diagnostics }, null, 2)}\n`);
  if (run === undefined) {
    if (json) report({ status: BAD_INPUT });
    return BAD_INPUT;
  }

  const held = new HeldOutput();
  const machine = new Machine(
    { ...run, schedule: replay?.schedule },
    {
      print: (line) => (json ? held.add(line) : writeOutput(`${line}\n`)),
      log: (message) => writeError(`${message}\n`),
    },
    { isUncounted: true },
  );
  const outcome = runShowingProgress(machine);
  const { failure } = outcome;
  const { lines, cause } = reportCause(machine);
  if (failure !== undefined) writeError(`${[describeFailure(machine, failure, path, text), ...lines].join('\n')}\n`);
  const divergence = replay && describeDivergence(replay, machine);
  // Any failure but a stall, which is only read from the file, is this run's own.
  const isUnproven = divergence !== undefined && (failure === undefined || failure.kind === 'stall');
  if (divergence) writeError(`${isUnproven ? 'error' : 'note'}: ${divergence}\n`);
  const status = isUnproven ? BAD_INPUT : exitStatus(outcome);
  if (json) {
    const { definition, cycles, counts, clock } = machine;
    const totals = { collections: cycles.completed, allocations: counts.allocations, clock: clock.now };
    report({
      status,
      output: held.lines,
      failure,
      cause,
      collector: definition.name,
      ...totals,
      digest: digest(machine),
      divergence,
    });
  }
  return status;
}
