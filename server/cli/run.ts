import { formatDiagnostic } from '../../core/language/format-diagnostic';
import { digest } from '../../core/machine/digest';
import { exitStatus } from '../../core/machine/failure';
import { Machine } from '../../core/machine/machine';
import type { Settings } from '../../core/options/option';
import { MOMENT_EXTENSION } from '../../protocol/time';
import { describeFailure } from '../describe-failure';
import { prepareRun } from '../own/load';
import { readScript, UnreadableScript } from '../read-script';
import { BAD_INPUT, writeError, writeOutput } from './terminal';

/** Runs a script to its end, and gives the exit status. */
export function runScript(path: string, overrides: Settings, json: boolean): number {
  if (path.toLowerCase().endsWith(MOMENT_EXTENSION))
    throw new UnreadableScript(`${path} is a saved stop, not a script: open it in the editor`);
  const text = readScript(path);
  const { run, diagnostics, notices } = prepareRun(text, overrides);
  const report = (result: object): void => writeOutput(`${JSON.stringify({ ...result, diagnostics }, null, 2)}\n`);
  for (const notice of notices) writeError(`note: ${notice}\n`);
  for (const diagnostic of diagnostics) {
    // Warnings on a script that cannot run would only hide its errors.
    if (run !== undefined || diagnostic.severity === 'error')
      writeError(`${formatDiagnostic(path, text, diagnostic)}\n`);
  }
  if (run === undefined) {
    if (json) report({ status: BAD_INPUT });
    return BAD_INPUT;
  }

  const output: string[] = [];
  const machine = new Machine(run, {
    print: (line) => (json ? void output.push(line) : writeOutput(`${line}\n`)),
    log: (message) => writeError(`${message}\n`),
  });
  const outcome = machine.run();
  const { failure } = outcome;
  if (failure !== undefined) writeError(`${describeFailure(machine, failure, path, text)}\n`);
  const status = exitStatus(outcome);
  if (json) {
    const { definition, cycles, counts, clock } = machine;
    const totals = { collections: cycles.completed, allocations: counts.allocations, clock: clock.now };
    report({ status, output, failure, collector: definition.name, ...totals, digest: digest(machine) });
  }
  return status;
}
