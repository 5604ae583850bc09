// What a suite comes to at one level, as a list of things to run.
import { setImmediate } from 'node:timers/promises';
import { CONFORMANCE, LIVE_BYTES } from '../../core/check/conformance';
import { includes, type Level, levelOf } from '../../core/check/levels';
import { MAX_LIVE_BYTES } from '../../core/check/programs/settings';
import { type Failed, shrink } from '../../core/check/shrink';
import { conformanceTrial, randomTrial } from '../../core/check/standard';
import { attempt, prepareTrial, type Subject, type Trial } from '../../core/check/trial';
import { formatBytes } from '../../core/heap/address';
import { compile } from '../../core/language/compile';
import type { Diagnostic } from '../../core/language/diagnostic';
import { formatDiagnostic } from '../../core/language/format-diagnostic';
import type { OptionError } from '../../core/options/option';
import { readSettings } from '../../core/options/table';
import { showProgress } from '../cli/terminal';
import { describeFailure } from '../describe-failure';
import { blameOwnCode } from '../own/supervisor';
import { FileError } from '../read-script';
import type { Entry, Verdict } from './results';
import type { Suite, SuiteScript } from './suite';

export interface Check extends Entry {
  /** Set if it is above the level. */
  readonly needs?: Level;
  run(subject: Subject): Promise<Verdict>;
}

export const DEFAULT_PROGRAMS = 30;
const PASSED: Verdict = { status: 'passed' };

export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export function checksOf({ scripts, conformance, random }: Suite, level: Level, programs?: number): Check[] {
  const count = programs ?? random?.programs ?? DEFAULT_PROGRAMS;
  return [
    ...(conformance ? conformanceChecks(level, conformance) : []),
    ...scripts.map((script) => scriptCheck(script, level)),
    ...(random && count > 0 ? [randomCheck(level, count, random)] : []),
  ];
}

function conformanceChecks(level: Level, terms: Pick<Entry, 'points' | 'visibility'>): Check[] {
  return CONFORMANCE.filter((program) => includes(level, program.level)).map((program) => ({
    group: 'conformance',
    name: program.name,
    ...terms,
    async run(subject) {
      showProgress(() => `Running ${program.name}`);
      const failed = failureOf(conformanceTrial(program, subject), subject, program.name);
      return failed ? ofOurScript(failed, `${program.name}.gcs`, LIVE_BYTES) : PASSED;
    },
  }));
}

function randomCheck(level: Level, count: number, { points, visibility }: Pick<Entry, 'points' | 'visibility'>): Check {
  return {
    group: 'random',
    name: 'random programs',
    points,
    visibility,
    async run(subject) {
      for (let index = 0; index < count; index++) {
        await letHeapsGo();
        showProgress(() => `Random program ${index + 1} of ${count}`);
        const failed = failureOf(randomTrial(index, level, subject), subject, 'random.gcs');
        if (failed) return ofOurScript(await shrunk(failed, subject), 'random.gcs', MAX_LIVE_BYTES);
      }
      return { status: 'passed', message: `${count} ${count === 1 ? 'program' : 'programs'}` };
    },
  };
}

function scriptCheck(script: SuiteScript, level: Level): Check {
  const { group, name, points, visibility, path, text, seconds } = script;
  const { program, diagnostics } = compile(text);
  if (program === undefined) throw refusal(path, text, diagnostics);
  const needs = levelOf(program);
  return {
    ...{ group, name, points, visibility },
    needs: includes(level, needs) ? undefined : needs,
    async run(subject) {
      checkOptions(script, subject);
      const end = cpuSeconds() + seconds;
      const isOverLimit = (): string | undefined => {
        showProgress(() => `Running ${name}, for at most ${seconds} s`);
        return cpuSeconds() > end ? `${seconds} s` : undefined;
      };
      const failed = failureOf({ ...script, isOverLimit }, subject, path);
      return failed ? verdictOn(failed, path) : PASSED;
    },
  };
}

/** A mistake in them is the instructor's, and must not be taken for the collector's. */
function checkOptions({ path, options }: SuiteScript, { own }: Subject): void {
  try {
    readSettings(options, own);
  } catch (error) {
    throw new FileError(`the suite's options for ${path}: ${(error as OptionError).message}`);
  }
}

function failureOf(trial: Trial, subject: Subject, path: string): Failed | undefined {
  const tried = attempt(trial, subject);
  if (tried === undefined) throw refusal(path, trial.text, prepareTrial(trial, subject).diagnostics);
  return tried.finding && { ...tried, finding: tried.finding, text: trial.text };
}

function refusal(path: string, text: string, diagnostics: readonly Diagnostic[]): FileError {
  const first = diagnostics.find(({ severity }) => severity === 'error')!;
  return new FileError(`a script of the check cannot run:\n${formatDiagnostic(path, text, first)}`);
}

async function shrunk(failed: Failed, subject: Subject): Promise<Failed> {
  const steps = shrink(failed, subject);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    showProgress(() => 'Shrinking the program that failed');
    await letHeapsGo();
  }
}

/** The memory of finished machines is given back only between turns of the event loop. */
export function letHeapsGo(): Promise<void> {
  return setImmediate();
}

function verdictOn({ machine, text, finding: { kind, message, failure, thrown } }: Failed, path: string): Verdict {
  const own = blameOwnCode(machine, thrown);
  const details = failure ? describeFailure(machine, failure, path, text) : `${path}: error: ${own ?? message}`;
  return { status: 'failed', kind, message, details };
}

function ofOurScript(failed: Failed, path: string, liveBytes: number): Verdict {
  const verdict = { ...verdictOn(failed, path), script: failed.text };
  if (verdict.kind !== 'out-of-memory') return verdict;
  const heap = formatBytes(failed.machine.host.heapBytes);
  const message = `out of memory in a heap of ${heap}, with less than ${formatBytes(liveBytes)} alive: the memory of garbage is not used again`;
  return { ...verdict, message, details: verdict.details!.replace(failed.finding.message, message) };
}
