// npm run fuzz -- [TARGET...] [--minutes N] [--from SEED] [--collector NAME]
import { parseArgs } from 'node:util';
import { tryAdapter } from '../fuzz/adapter';
import { tryConditions } from '../fuzz/conditions';
import { tryLanguageServer } from '../fuzz/language-server';
import { tryScript } from '../fuzz/scripts';
import { tryStoredFile } from '../fuzz/stored-files';
import { randomSettings } from '../programs/settings';
import { COLLECTOR_NAMES } from '../run';
import { SAMPLES, tryFormat } from './dump-trial';
import { tryRandomProgram } from './trial';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    minutes: { type: 'string', default: '1' },
    from: { type: 'string', default: '1000' },
    collector: { type: 'string', multiple: true, default: COLLECTOR_NAMES },
  },
});

function tryProgram(seed: number, collector: string) {
  try {
    tryRandomProgram(seed, collector);
    return 'ran';
  } catch (error) {
    throw new Error(`with ${JSON.stringify(randomSettings(seed, collector))}`, { cause: error });
  }
}

/** Each trial takes a seed, and gives what became of each input that it tried. It throws a finding. */
const TARGETS: Record<string, ((seed: number) => string | string[] | Promise<string | string[]>)[]> = {
  programs: values.collector.map((collector) => (seed) => tryProgram(seed, collector)),
  scripts: [tryScript],
  conditions: [tryConditions],
  'stored-files': [tryStoredFile],
  dumps: Object.keys(SAMPLES).map((format) => (seed) => tryFormat(format, seed)),
  adapter: [tryAdapter],
  'language-server': [tryLanguageServer],
};

const describe = (error) =>
  error.stack.split('\n').slice(0, 4).join('\n') + (error.cause ? `\n${describe(error.cause)}` : '');

for (const target of positionals.length > 0 ? positionals : ['programs']) {
  if (!Object.hasOwn(TARGETS, target)) throw new Error(`The targets are ${Object.keys(TARGETS).join(', ')}.`);
  const end = Date.now() + Number(values.minutes) * 60_000;
  const counts: Record<string, number> = { findings: 0 };
  let seed = Number(values.from);
  do {
    for (const trial of TARGETS[target]) {
      try {
        for (const outcome of [await trial(seed)].flat()) counts[outcome] = (counts[outcome] ?? 0) + 1;
      } catch (error) {
        counts.findings++;
        process.exitCode = 1;
        console.log(`${target}, seed ${seed}: ${describe(error)}`);
      }
    }
    seed++;
    // The heaps of finished machines are given back only between turns of the event loop.
    await new Promise(setImmediate);
  } while (Date.now() < end);
  const totals = Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`);
  console.log(`${target}, seeds ${values.from} to ${seed - 1}: ${totals.join(', ')}`);
}
