import fs from 'node:fs';
import type { Command } from 'commander';
import { integerOption, OptionError } from '../../core/options/option';
import { MAX_RUNS } from '../../protocol/compare/comparison';
import type * as Comparing from '../compare/main';
import type { Axis } from '../compare/plan';
import { readScript } from '../read-script';
import { addRunFlags } from './flags';
import { checkPlace, refuseToOverwrite } from './overwrite';

const WORKERS = integerOption(
  'workers',
  { default: 0, min: 1, max: 64 },
  'how many runs at a time (default: one for each core)',
);

interface Flags extends Record<string, unknown> {
  readonly collector?: string[];
  readonly vary?: string[];
  readonly csv?: string;
  readonly workers?: string;
  readonly smallestHeap: boolean;
  readonly json?: boolean;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addCompareCommand(program: Command): void {
  const command = program
    .command('compare')
    .description("run one script on several collectors, heap sizes and options, and compare the simulation's costs")
    .argument('<file>', 'a .gcs or .script file')
    .option(
      '--collector <names>',
      'built-in collectors and files of your own (default: all that are built in)',
      collect,
    )
    .option('--heap <sizes>', "heap sizes, such as 1M,2M,4M (default: the script's own)", collect)
    .option('--vary <option=values>', 'any option, such as concurrent=true,false; it can be repeated', collect)
    .option('--csv <file>', 'also write a row for each run to this file; with -, print only that')
    .option('--no-smallest-heap', 'leave out the search for the smallest heap that works')
    .option('--workers <n>', WORKERS.description)
    .addHelpText(
      'after',
      `
Any option that takes a value takes several, with commas. A comparison has at most ${MAX_RUNS} runs.

Examples:
  tricolor compare list.gcs --heap 1M,2M,4M
  tricolor compare list.gcs --collector gencopy --barrier object,field,card --csv barriers.csv
  tricolor compare list.gcs --collector marksweep,./mine.ts --vary gc-every=0,1000

Exit status: 0 fine, even if a heap is too small; 1 a run failed, or outputs differ; 2 bad usage or input.`,
    )
    .action(compare);
  addRunFlags(command).option('--json', 'print one JSON object, with every figure and the pauses');
}

async function compare(script: string, flags: Flags, { args }: Command): Promise<void> {
  const { vary = [], csv, workers, smallestHeap, json = false, ...options } = flags;
  // The flags of a user's collector are known only if it is the only one.
  if (args.length > 1)
    throw new OptionError(`unknown argument ${args[1]}; give an option of your own collector as --vary name=value`);
  if (json && csv === '-') throw new OptionError('--json and --csv - would both print: give --csv a file');
  const axes = [
    ...Object.entries(options).map(([name, given]): Axis => [name, valuesIn(given)]),
    ...vary.map(readAxis),
  ];
  const text = readScript(script);
  if (csv !== undefined && csv !== '-') {
    for (const collector of ['', ...axes.flatMap(([, values]) => values)])
      refuseToOverwrite(csv, 'the table', { 'the script': script, 'a collector': collector });
    checkPlace(csv, 'the table', '--csv');
  }
  // A bundle of its own, so that `run` does not pay for loading it.
  const { compare: start }: typeof Comparing = module.require('./compare.js');
  const count = workers === undefined ? undefined : WORKERS.parse(workers);
  const outcome = await start({ script, text, axes, json, csv, workers: count, findsSmallestHeap: smallestHeap });
  if ('refusal' in outcome) throw new OptionError(outcome.refusal);
  process.exitCode = outcome.status;
}

/** A file's name may have a comma in it. */
function valuesIn(given: unknown): string[] {
  return [given].flat().flatMap((each) => {
    const text = String(each);
    const values = fs.existsSync(text) ? [text] : text.split(',').filter((value) => value.trim() !== '');
    return values.length > 0 ? values : [text];
  });
}

function readAxis(text: string): Axis {
  const [, name, values] = /^\s*([^=]+?)\s*=(.*)$/s.exec(text) ?? [];
  if (name === undefined)
    throw new OptionError(`--vary takes an option and its values, as in seed=1,2,3, not "${text}"`);
  return [name, valuesIn(values)];
}
