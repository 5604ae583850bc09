// What ten times as much of something costs, plain and under the debugger, in CPU time.
import { spawnSync } from 'node:child_process';
import { median, row, verdict } from './figures.mjs';
import { DIMENSIONS, LIVE_HEAP } from './growth-scripts.mjs';
import { timeToStop, withSession } from './session.mjs';
import { CLI, here, scriptFile } from './subjects.mjs';

const MOST_TIMES = 12;
const SPARE_MEGABYTES = 100;
/** A time below this is mostly the noise of starting a process. */
const FLOOR_MS = 20;
const EMPTY = { size: 1, script: () => 'void main() {}' };

function launchOf({ size, script, heapMegabytes = () => 64 }, times, collector) {
  const n = size * times;
  return { program: scriptFile(`growth-${n}`, script(n)), heap: `${heapMegabytes(n)}M`, collector };
}

function runPlain({ program, heap, collector }) {
  const args = ['--require', here('usage.cjs'), CLI, 'run', program, '--heap', heap, '--collector', collector];
  const { status, output } = spawnSync(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
  if (status !== 0) throw new Error(`A run on ${collector} failed: ${output[2]}`);
  return JSON.parse(output[3]);
}

/** Calls `use` with a function that debugs a script up to its end. One adapter serves them all. */
function withDebugger(collector, use) {
  return withSession(launchOf(EMPTY, 1, collector), async (client, usage) => {
    await client.setExceptionBreakpointsRequest({ filters: ['exit'] });
    await timeToStop(client, () => client.configurationDoneRequest());
    client.on('stopped', ({ body }) => {
      if (body.reason === 'exception') throw new Error(`A debugged run on ${collector} failed: ${body.text}`);
    });
    return use(async (launch) => {
      const before = await usage();
      await timeToStop(client, () => client.restartRequest({ arguments: launch }));
      const after = await usage();
      return { ...after, cpuMs: after.cpuMs - before.cpuMs };
    });
  });
}

/** Of the larger run: its time beyond an empty script's, the ratio of that to the smaller's, and its peak size. */
async function grow(subject, collector, run, emptyMs) {
  const small = await run(launchOf(subject, 1, collector));
  const { cpuMs, megabytes } = await run(launchOf(subject, 10, collector));
  const ms = Math.max(cpuMs - emptyMs, 0);
  return { ms, ratio: ms / Math.max(small.cpuMs - emptyMs, FLOOR_MS), megabytes };
}

async function measure(collector) {
  const emptyMs = median([1, 2, 3].map(() => runPlain(launchOf(EMPTY, 1, collector)).cpuMs));
  const [plain, debugged] = [{}, {}];
  for (const [name, subject] of Object.entries({ 'live heap': LIVE_HEAP, ...DIMENSIONS }))
    plain[name] = await grow(subject, collector, runPlain, emptyMs);
  // An adapter for each run, whose peak size is then that run's. The history is there, but holds little.
  const alone = (launch) => withDebugger(collector, (run) => run({ ...launch, history: '1M' }));
  debugged['live heap'] = await grow(LIVE_HEAP, collector, alone, 0);
  await withDebugger(collector, async (run) => {
    for (const [name, subject] of Object.entries(DIMENSIONS)) debugged[name] = await grow(subject, collector, run, 0);
  });
  return { plain, debugged };
}

export async function benchGrowth({ collectors }) {
  const results = [];
  for (const collector of collectors) results.push(await measure(collector));
  const mostMegabytes = 2 * LIVE_HEAP.heapMegabytes(10 * LIVE_HEAP.size) + SPARE_MEGABYTES;
  console.log('One round. Each figure is how many times the time grew, and then the larger run in CPU milliseconds.');
  for (const mode of ['plain', 'debugged']) {
    const all = (name) => results.map((result) => result[mode][name]);
    const worst = (figures, key) => Math.max(...figures.map((figure) => figure[key]));
    const shown = ({ ratio, ms }) => `${ratio.toFixed(1)} ${ms.toFixed(0).padStart(4)}`;
    console.log();
    row(mode, 'from', ...collectors);
    for (const [name, { size }] of Object.entries({ 'live heap': LIVE_HEAP, ...DIMENSIONS }))
      row(name, `${size}`, ...all(name).map(shown));
    row('live heap', 'peak MB', ...all('live heap').map(({ megabytes }) => megabytes.toFixed(0)));
    const [times, megabytes] = [worst(all('live heap'), 'ratio'), worst(all('live heap'), 'megabytes')];
    const others = worst(Object.keys(DIMENSIONS).flatMap(all), 'ratio');
    console.log(`ten times the live heap: at worst ${times.toFixed(1)} times the time ${verdict(times, MOST_TIMES)}`);
    console.log(`and ${megabytes.toFixed(0)} MB ${verdict(megabytes, mostMegabytes)}`);
    console.log(`ten times anything else: at worst ${others.toFixed(1)} times the time; a quadratic would near 100`);
  }
}
