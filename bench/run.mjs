// Times whole processes: each workload on each collector, beside its plain JavaScript twin.
//   npm run bench [-- --large] [-- --rounds N]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { measureAdapter } from './adapter.mjs';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const CLI = here('../dist/cli.js');
const TARGET = 4;

const WORKLOADS = [
  { name: 'binary-trees', knob: 'maxDepth', standard: 14, large: 17 },
  { name: 'splay', knob: 'steps', standard: 12000, large: 120000 },
  { name: 'graph-churn', knob: 'steps', standard: 200000, large: 2000000 },
];
/** V8's default nursery is slow and noisy at the large size. */
const LARGE_NURSERY = ['--min-semi-space-size=64', '--max-semi-space-size=64'];

const { values } = parseArgs({ options: { large: { type: 'boolean' }, rounds: { type: 'string', default: '5' } } });
const size = values.large ? 'large' : 'standard';
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-bench-'));

function measure(args) {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--require', here('peak-memory.cjs'), ...args], {
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${args.join(' ')} ended with status ${status}`);
  return { seconds: (performance.now() - start) / 1000, megabytes: Number(output[3]) / 1024, text: output[1] };
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Medians over interleaved rounds, so that a busy spell falls on all alike. Every command must print the same. */
function compare(commands) {
  const rounds = Array.from({ length: Number(values.rounds) }, () => commands.map(measure));
  if (new Set(rounds.flat().map(({ text }) => text)).size !== 1)
    throw new Error(`${commands[0].at(-2)}: the outputs differ`);
  return commands.map((_, index) => ({
    seconds: median(rounds.map((round) => round[index].seconds)),
    megabytes: median(rounds.map((round) => round[index].megabytes)),
  }));
}

function scriptFor(workload) {
  const text = fs.readFileSync(here(`workloads/${workload.name}.script`), 'utf8');
  const file = path.join(scratch, `${workload.name}.script`);
  fs.writeFileSync(
    file,
    text.replace(`${workload.knob} = ${workload.standard};`, `${workload.knob} = ${workload[size]};`),
  );
  return file;
}

const row = (...cells) =>
  console.log(cells.map((cell, index) => (index < 2 ? cell.padEnd(14) : cell.padStart(10))).join(''));

try {
  const { collector } = JSON.parse(fs.readFileSync(here('../package.json'), 'utf8')).contributes.debuggers[0]
    .configurationAttributes.launch.properties;
  const ratios = collector.enum.map(() => []);
  console.log(
    `${size} size, medians of ${values.rounds}; Node ${process.version}, ${os.availableParallelism()} cores\n`,
  );
  row('workload', 'runs on', 'seconds', 'peak MB', '× twin');
  for (const workload of WORKLOADS) {
    const twinCommand = [
      ...(values.large ? LARGE_NURSERY : []),
      here(`workloads/${workload.name}.mjs`),
      `${workload[size]}`,
    ];
    const run = [CLI, 'run', scriptFor(workload), ...(values.large ? ['--heap', '64M'] : [])];
    const [twin, ...ours] = compare([twinCommand, ...collector.enum.map((name) => [...run, '--collector', name])]);
    row(workload.name, 'JavaScript', twin.seconds.toFixed(2), twin.megabytes.toFixed(0));
    ours.forEach(({ seconds, megabytes }, index) => {
      ratios[index].push(seconds / twin.seconds);
      row('', collector.enum[index], seconds.toFixed(2), megabytes.toFixed(0), (seconds / twin.seconds).toFixed(2));
    });
  }
  console.log();
  collector.enum.forEach((name, index) => {
    const mean = ratios[index].reduce((product, ratio) => product * ratio) ** (1 / WORKLOADS.length);
    const verdict = values.large ? '' : ` (target: at most ${TARGET}, ${mean <= TARGET ? 'met' : 'MISSED'})`;
    console.log(`${name}: ${mean.toFixed(2)} times the twins, geometric mean${verdict}`);
  });

  const oneLine = path.join(scratch, 'empty.gcs');
  fs.writeFileSync(oneLine, 'void main() {}');
  const [bare, started] = compare([
    ['-e', '0'],
    [CLI, 'run', oneLine],
  ]);
  console.log(`a one-line script: ${(started.seconds / bare.seconds).toFixed(2)} times node -e 0`);
  for (const [name, milliseconds] of Object.entries(await measureAdapter()))
    console.log(`${name}: ${milliseconds.toFixed(0)} ms`);
} finally {
  fs.rmSync(scratch, { recursive: true });
}
