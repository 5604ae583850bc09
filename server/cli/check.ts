import fs from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { LEVEL, LEVELS } from '../../core/check/levels';
import type { Subject } from '../../core/check/trial';
import { COLLECTORS } from '../../core/collectors/registry';
import { integerOption, OptionError } from '../../core/options/option';
import { COLLECTOR, namesFile } from '../../core/options/table';
import { type Check, checksOf, cpuSeconds, DEFAULT_PROGRAMS, letHeapsGo } from '../check/checks';
import { toGradescope, toJUnit } from '../check/formats';
import { type Report, type Result, totalsOf, type Verdict } from '../check/results';
import { readSuite, STANDARD_SUITE } from '../check/suite';
import { detailsOf, lineFor, summarize } from '../check/text';
import { ownCollector, readFlags } from '../own/load';
import { FileError, reasonFor } from '../read-script';
import { addRunFlags } from './flags';
import { refuseToOverwrite } from './overwrite';
import { BAD_INPUT, writeError, writeOutput } from './terminal';

const PROGRAMS = integerOption('programs', { default: DEFAULT_PROGRAMS, min: 0, max: 1_000_000 }, '');

type Flags = Partial<Record<'suite' | 'level' | 'programs' | 'out' | 'junit' | 'gradescope', string>> & {
  readonly collector: string;
  readonly json?: boolean;
};

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description("run conformance programs and random programs, or an instructor's suite, against a collector")
    .requiredOption('--collector <name>', 'the collector to check: the path of your own, or a built-in one')
    .option('--level <level>', `how much of the language it must support: ${LEVELS.join(', ')} (default: all of it)`)
    .option('--programs <n>', `how many random programs to try, from --seed on (default: ${DEFAULT_PROGRAMS})`)
    .option('--out <file>', 'save the first failing conformance or random program, to debug it')
    .option('--suite <folder>', 'run the scripts in this folder instead, on the terms in its suite.json')
    .option('--junit <file>', 'write the results as JUnit XML')
    .option('--gradescope <file>', "write the results as Gradescope's results.json")
    .option('--json', 'print the results as JSON')
    .addHelpText(
      'after',
      `
Any other option of a run holds for every script.

Examples:
  tricolor check --collector ./mine.ts --level basic --out failure.gcs
  tricolor check --collector ./mine.ts --suite week1 --gradescope results.json

Exit status: 0 all passed, 1 a check failed, 2 bad usage or input, 3 a heap invariant broke or your collector failed.`,
    )
    .action(async (flags: Flags) => void (process.exitCode = await check(flags)));
  const ownFlags = command.options.length;
  for (const flag of addRunFlags(command).options.slice(ownFlags)) flag.hideHelp();
}

async function check({
  suite: folder,
  level: typed,
  programs,
  out,
  junit,
  gradescope,
  json,
  ...rest
}: Flags): Promise<number> {
  const suite = folder === undefined ? STANDARD_SUITE : readSuite(folder);
  if (programs !== undefined && !suite.random)
    writeError('note: --programs does nothing, since the suite has no "random"\n');
  for (const file of [out, junit, gradescope])
    if (file !== undefined) refuseToOverwrite(file, 'a result', { 'the collector': rest.collector });
  const level = typed === undefined ? (suite.level ?? 'threads') : LEVEL.parse(typed);
  const checks = checksOf(suite, level, programs === undefined ? undefined : PROGRAMS.parse(programs));
  const subject = subjectOf(rest);
  const results: Result[] = [];
  for (const each of checks) {
    const result = await resultOf(each, subject);
    if (!json && result.kind !== 'load') writeOutput(lineFor(result, folder !== undefined));
    results.push(result);
  }

  const report: Report = { name: suite.name, collector: rest.collector, level, results };
  if (junit !== undefined) save(junit, toJUnit(report));
  if (gradescope !== undefined) save(gradescope, toGradescope(report));
  const script = results.find((result) => result.script)?.script;
  if (out !== undefined && script !== undefined) save(out, script);
  const refusal = results.find(({ kind }) => kind === 'load');
  if (refusal) writeError(`error: ${refusal.details}\n`);
  const status = statusOf(results);
  if (json) writeOutput(`${JSON.stringify({ status, ...totalsOf(report), ...report }, null, 2)}\n`);
  else if (!refusal)
    writeOutput(
      detailsOf(results) + summarize(report, folder !== undefined, script === undefined ? undefined : { out }),
    );
  return status;
}

/** A collector that does not load fails every check, so that a submission with a syntax error still gets its report. */
function subjectOf(typed: Readonly<{ collector: string }>): Subject | OptionError {
  let own;
  try {
    own = ownCollector(typed.collector);
  } catch (error) {
    if (error instanceof OptionError && namesFile(typed.collector)) return error;
    throw error;
  }
  const flags = readFlags(typed);
  return { own, flags, definition: own ?? COLLECTORS.find(({ name }) => name === flags.get(COLLECTOR.name))! };
}

async function resultOf({ run, needs, ...entry }: Check, subject: Subject | OptionError): Promise<Result> {
  await letHeapsGo();
  const start = cpuSeconds();
  let verdict: Verdict;
  try {
    if (needs !== undefined) verdict = { status: 'skipped', message: `it needs the level ${needs}` };
    else if (subject instanceof OptionError) throw subject;
    else verdict = await run(subject);
  } catch (error) {
    if (!(error instanceof OptionError)) throw error;
    verdict = { status: 'failed', kind: 'load', message: error.message.split('\n')[0], details: error.message };
  }
  return { ...entry, ...verdict, seconds: Number((cpuSeconds() - start).toFixed(3)) };
}

function statusOf(results: readonly Result[]): number {
  const kinds = results.flatMap(({ kind }) => kind ?? []);
  if (kinds.includes('load')) return BAD_INPUT;
  return kinds.includes('violation') || kinds.includes('collector') ? 3 : Math.min(kinds.length, 1);
}

function save(file: string, text: string): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    writeFileAtomic.sync(file, text);
  } catch (error) {
    throw new FileError(`cannot write ${file}: ${reasonFor(error)}`);
  }
}
