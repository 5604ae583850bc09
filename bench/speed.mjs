// Times whole processes: each workload on each collector, beside its plain JavaScript twin.
import { execFileSync, spawnSync } from 'node:child_process';
import { geometricMean, median, row, verdict } from './figures.mjs';
import { CLI, here, scriptFile, scriptFor, WORKLOADS } from './subjects.mjs';

const TARGETS = { standard: 4, large: 2, best: 1, oneLine: 2 };
/** V8's default nursery is slow and noisy at the large size. */
const LARGE_NURSERY = ['--min-semi-space-size=64', '--max-semi-space-size=64'];

/** Extra certificates, for one, double the time of `node -e 0`, which would flatter every ratio. */
const BARE = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_')));

export function timeProcess(args) {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--require', here('peak-memory.cjs'), ...args], {
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
    encoding: 'utf8',
    env: BARE,
  });
  if (status !== 0) throw new Error(`${args.join(' ')} ended with status ${status}`);
  return { seconds: (performance.now() - start) / 1000, megabytes: Number(output[3]) / 1024, text: output[1] };
}

/** Medians over interleaved rounds, so that a busy spell falls on all alike. Every command must print the same. */
function compare(commands, length) {
  const rounds = Array.from({ length }, () => commands.map(timeProcess));
  if (new Set(rounds.flat().map(({ text }) => text)).size !== 1)
    throw new Error(`${commands[0].at(-2)}: the outputs differ`);
  return commands.map((_, index) => ({
    seconds: median(rounds.map((round) => round[index].seconds)),
    megabytes: median(rounds.map((round) => round[index].megabytes)),
  }));
}

export function benchSpeed({ rounds, collectors }) {
  timeWorkloads('standard', rounds, collectors);
  const best = Math.min(...timeWorkloads('large', rounds, collectors));
  console.log(`the best: ${best.toFixed(2)} ${verdict(best, TARGETS.best)}`);
}

/** With nothing preloaded: that would add to the time of `node -e 0`, and flatter the ratio. */
export function benchStart({ rounds }) {
  const commands = [
    ['-e', '0'],
    [CLI, 'run', scriptFile('one-line', 'void main() { print("hello"); }')],
  ];
  const millisecondsOf = (args) => {
    const start = performance.now();
    execFileSync(process.execPath, args, { env: BARE });
    return performance.now() - start;
  };
  const samples = Array.from({ length: 10 * rounds }, () => commands.map(millisecondsOf));
  const [bare, started] = commands.map((_, index) => median(samples.map((sample) => sample[index])));
  const times = `${started.toFixed(0)} ms, ${(started / bare).toFixed(2)} times node -e 0`;
  console.log(`a one-line script: ${times} ${verdict(started / bare, TARGETS.oneLine)}`);
}

/** Each collector's geometric mean. */
function timeWorkloads(size, rounds, collectors) {
  const large = size === 'large';
  const ratios = collectors.map(() => []);
  row(`${size} size`, 'runs on', 'seconds', 'peak MB', '× twin');
  for (const workload of WORKLOADS) {
    const twinCommand = [...(large ? LARGE_NURSERY : []), here(`workloads/${workload.name}.mjs`), `${workload[size]}`];
    const run = [CLI, 'run', scriptFor(workload, size), ...(large ? ['--heap', '64M'] : [])];
    const [twin, ...ours] = compare([twinCommand, ...collectors.map((name) => [...run, '--collector', name])], rounds);
    row(workload.name, 'JavaScript', twin.seconds.toFixed(2), twin.megabytes.toFixed(0));
    ours.forEach(({ seconds, megabytes }, index) => {
      ratios[index].push(seconds / twin.seconds);
      row('', collectors[index], seconds.toFixed(2), megabytes.toFixed(0), (seconds / twin.seconds).toFixed(2));
    });
  }
  console.log();
  return collectors.map((name, index) => {
    const mean = geometricMean(ratios[index]);
    console.log(`${name}: ${mean.toFixed(2)} times the twins, geometric mean ${verdict(mean, TARGETS[size])}`);
    return mean;
  });
}
