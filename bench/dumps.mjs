// From a V8 snapshot to retained sizes, beside Chrome DevTools' engine. With --large, a 2 GB file as well.
// The snapshots take minutes and 4 GB to make; name a folder in TRICOLOR_SNAPSHOTS to keep them between runs.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import esbuild from 'esbuild';
import { median, row, verdict } from './figures.mjs';
import { here, scratch } from './subjects.mjs';
import { writeSyntheticSnapshot } from './synthetic-snapshot.mjs';

const [TENTH, MIDDLE, WHOLE] = [200_000, 600_000, 2_000_000];
const SYNTHETIC_RECORDS = 10_500_000;

const node = (...args) =>
  execFileSync(process.execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const sizeOf = (file) => `${(fs.statSync(file).size / 1e6).toFixed(0)} MB`;
const open = (...args) => JSON.parse(node(here('open-dump.mjs'), ...args));

export function snapshotWith(orders) {
  const file = path.join(process.env.TRICOLOR_SNAPSHOTS ?? scratch, `orders-${orders}.heapsnapshot`);
  if (!fs.existsSync(file)) {
    node(here('make-snapshot.mjs'), `${file}.part`, `${orders}`);
    fs.renameSync(`${file}.part`, file);
  }
  return file;
}

function report(size, engine, runs) {
  const [seconds, cpu, megabytes] = ['seconds', 'cpu', 'megabytes'].map((key) => median(runs.map((run) => run[key])));
  row(size, engine, seconds.toFixed(2), cpu.toFixed(2), megabytes.toFixed(0));
  return { seconds, cpu, megabytes };
}

export function benchDumps({ large, rounds }) {
  const bundle = path.join(scratch, 'open.mjs');
  const entryPoints = [here('../server/dump/open.ts')];
  esbuild.buildSync({ entryPoints, outfile: bundle, bundle: true, platform: 'node', format: 'esm', target: 'node20' });

  row('snapshot', 'engine', 'seconds', 'CPU', 'peak MB');
  const figures = [TENTH, MIDDLE, WHOLE].map((orders) => {
    const file = snapshotWith(orders);
    const runs = Array.from({ length: rounds }, () => [open(file, bundle), ...(orders === TENTH ? [] : [open(file)])]);
    if (new Set(runs.flat().map(({ digest }) => digest)).size > 1) throw new Error(`${file}: retained sizes differ`);
    const [ours, theirs] = runs[0].map((_, index) =>
      report(
        index ? '' : sizeOf(file),
        index ? 'DevTools' : 'Tricolor',
        runs.map((run) => run[index]),
      ),
    );
    return { size: sizeOf(file), ours, theirs };
  });
  if (large) {
    const file = path.join(scratch, 'synthetic.heapsnapshot');
    const total = writeSyntheticSnapshot(file, SYNTHETIC_RECORDS);
    const run = open(file, bundle);
    if (run.total !== total) throw new Error(`The synthetic heap has ${total} bytes, not ${run.total}`);
    report(sizeOf(file), 'Tricolor', [run]);
    console.log('(That last file is synthetic, and was opened once, on Node’s default settings.)');
  }

  console.log('\nEvery node’s retained size is the same as in DevTools.');
  for (const { size, ours, theirs } of figures.slice(1)) {
    const [time, cpu, memory] = ['seconds', 'cpu', 'megabytes'].map((key) => ours[key] / theirs[key]);
    console.log(
      `${size}: ${time.toFixed(2)} of DevTools’ time ${verdict(time, 0.333)}, ${cpu.toFixed(2)} of its CPU time`,
    );
    console.log(`${size}: ${memory.toFixed(2)} of its peak memory ${verdict(memory, 0.5)}`);
  }
  const [growth, cpuGrowth] = ['seconds', 'cpu'].map((key) => figures[2].ours[key] / figures[0].ours[key]);
  console.log(
    `Ten times the objects: ${growth.toFixed(1)} times the time ${verdict(growth, 12)}, ${cpuGrowth.toFixed(1)} times the CPU time`,
  );
}
