// One script on the collector under test, and what was wrong.
import type { CollectorDefinition } from '../collectors/collector';
import { Inspector } from '../inspect/inspector';
import { digest } from '../machine/digest';
import type { Failure, FailureKind } from '../machine/failure';
import { type Checkpoint, Machine, type Run, SILENT } from '../machine/machine';
import { VERIFY } from '../options/common';
import type { Settings } from '../options/option';
import { readSettings } from '../options/table';
import { prepare, type Prepared } from '../prepare';

export interface Subject {
  readonly definition: CollectorDefinition;
  /** Set if the definition is the user's own. */
  readonly own?: CollectorDefinition;
  /** What the user typed, the collector included. It wins over a trial's options. */
  readonly flags: Settings;
}

export interface Trial {
  readonly text: string;
  /** As launch attributes. The verifier is on unless they turn it off. */
  readonly options?: Readonly<Record<string, unknown>>;
  readonly expected?: readonly string[];
  /** Whether to draw the heap too, and to run it again and from a checkpoint. */
  readonly isThorough?: boolean;
  /** Asked between slices. Gives the limit that has been passed, such as `10 s`. */
  isOverLimit(machine: Machine): string | undefined;
}

export interface Finding {
  readonly kind: FailureKind | 'output' | 'limit';
  readonly message: string;
  readonly failure?: Failure;
  /** What the collector threw while it was being looked at. */
  readonly thrown?: unknown;
}

export interface Attempt {
  readonly machine: Machine;
  readonly output: readonly string[];
  readonly finding: Finding | undefined;
}

/** The heap is drawn at this many of the first phases. */
const LOOKS = 8;
/** A script that prints for ever must not fill the memory before its time is up. */
const MAX_LINES = 1_000_000;

export function withinTicks(ticks: number): Trial['isOverLimit'] {
  return ({ clock }) => (clock.now > ticks ? `${ticks} ticks` : undefined);
}

export function prepareTrial(
  { text, options = {} }: Pick<Trial, 'text' | 'options'>,
  { own, flags }: Subject,
): Prepared {
  return prepare(text, new Map([[VERIFY.name, true], ...readSettings(options, own), ...flags]), own);
}

/** Undefined if the script does not compile. */
export function attempt(trial: Trial, subject: Subject): Attempt | undefined {
  const { run } = prepareTrial(trial, subject);
  if (run === undefined) return undefined;
  const output: string[] = [];
  let looks = 0;
  const machine: Machine = new Machine(run, {
    ...SILENT,
    print: (line) => void (output.length < MAX_LINES && output.push(line)),
    event: () => void (looks++ < LOOKS && machine.identities && new Inspector(machine, '').overview()),
  });
  if (trial.isThorough) machine.watch({ events: new Set(['phase', 'exit']), statements: new Set() });
  const finding =
    finish(machine, trial) ??
    compareOutput(output, trial.expected) ??
    (trial.isThorough ? repeat(run, machine, trial) : undefined);
  return { machine, output, finding };
}

export function compareOutput(output: readonly string[], expected: readonly string[] | undefined): Finding | undefined {
  if (expected === undefined) return undefined;
  const longer = output.length > expected.length ? output : expected;
  const line = longer.findIndex((_, index) => output[index] !== expected[index]);
  if (line < 0) return undefined;
  const [is, shouldBe] = [output, expected].map((lines) => JSON.stringify(lines[line]) ?? 'missing');
  return { kind: 'output', message: `line ${line + 1} of the output is ${is}, and should be ${shouldBe}` };
}

function finish(machine: Machine, trial: Trial, afterSlice?: () => void): Finding | undefined {
  try {
    while (machine.outcome === undefined) {
      machine.runSlice();
      const limit = trial.isOverLimit(machine);
      if (limit !== undefined) return { kind: 'limit', message: `the run is not over within its limit of ${limit}` };
      afterSlice?.();
    }
  } catch (thrown) {
    return { kind: 'collector', message: `drawing the heap failed: ${thrown}`, thrown };
  }
  const { failure } = machine.outcome;
  return failure && { kind: failure.kind, message: failure.message, failure };
}

/** Time travel and the search rest on both of these. */
function repeat(verified: Run, first: Machine, trial: Trial): Finding | undefined {
  const run = { ...verified, settings: new Map(verified.settings).set(VERIFY.name, false) };
  const wanted = digest(first);
  const differs = (how: string): Finding => ({
    kind: 'collector',
    message: `the collector is not deterministic: ${how}`,
  });

  const second = new Machine(run, SILENT);
  let midway: Checkpoint | undefined;
  const save = (): void => {
    if (second.scheduler.slices >= first.scheduler.slices / 2 && second.isAtRest) midway ??= second.checkpoint();
  };
  if (finish(second, trial, save) || digest(second) !== wanted)
    return differs('a second run, without the verifier, ends in another state');
  if (midway === undefined) return undefined;

  const resumed = new Machine(run, SILENT);
  resumed.restore(midway);
  if (finish(resumed, trial) === undefined && digest(resumed) === wanted) return undefined;
  return differs(
    'a run that resumes from a checkpoint ends in another state; keep what changes in host.store, ' +
      'and call host.memory.commit(start, end) before writing to memory',
  );
}
