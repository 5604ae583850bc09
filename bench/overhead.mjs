// What being watched costs: the debugger, a condition on every allocation, and the verifier, beside a plain run.
import fs from 'node:fs';
import { geometricMean, median, row, verdict } from './figures.mjs';
import { timeToStop, withSession } from './session.mjs';
import { timeProcess } from './speed.mjs';
import { CLI, scriptFile, scriptFor, WORKLOADS } from './subjects.mjs';

/** None ever holds. The workloads have no globals, so each is given one for the last. */
const CONDITIONS = { size: 'size > 1000000', type: 'type == "weakref"', global: 'alarm > 0' };
const TARGETS = { debugger: 1.4, size: 2, type: 2, global: 2, local: 2, verify: 5 };

/** Start-up is left out on both sides. With `large`, a run makes 10 million allocations in a 64 MB heap. */
export async function benchOverhead({ large, rounds, collectors }) {
  const empty = [CLI, 'run', scriptFile('empty', 'void main() {}')];
  const startUp = median(Array.from({ length: rounds }, () => timeProcess(empty).seconds));
  const heap = large ? '64M' : '8M';
  const results = [];
  row('workload', 'runs on', 'plain s', ...Object.keys(TARGETS));
  for (const workload of WORKLOADS) {
    const program = scriptFor(workload, large ? 'history' : 'standard');
    fs.appendFileSync(program, '\nint alarm;\n');
    const lines = allocatingLines(fs.readFileSync(program, 'utf8'));
    for (const collector of collectors) {
      const run = (...flags) =>
        timeProcess([CLI, 'run', program, '--heap', heap, '--collector', collector, ...flags]).seconds - startUp;
      const debug = (options) => timeToExit({ program, collector, heap }, options);
      const samples = [];
      while (samples.length < rounds) {
        const sample = { plain: run(), debugger: await debug(), verify: run('--verify') };
        sample.local = await debug({ lines });
        for (const [name, condition] of Object.entries(CONDITIONS)) sample[name] = await debug({ condition });
        samples.push(sample);
      }
      const seconds = (name) => median(samples.map((sample) => sample[name]));
      const ratios = Object.keys(TARGETS).map((name) => seconds(name) / seconds('plain'));
      row(workload.name, collector, seconds('plain').toFixed(2), ...ratios.map((ratio) => `× ${ratio.toFixed(2)}`));
      results.push(ratios);
    }
  }
  console.log();
  Object.entries(TARGETS).forEach(([name, most], column) => {
    const ratios = results.map((result) => result[column]);
    const [mean, worst] = [geometricMean(ratios), Math.max(...ratios)];
    console.log(`${name}: geometric mean ${mean.toFixed(2)}, worst row ${worst.toFixed(2)} ${verdict(worst, most)}`);
  });
}

/** A breakpoint on each line that allocates, with a condition on the int variable that was declared last before it. */
function allocatingLines(text) {
  return [...text.matchAll(/\balloc\(/g)].map(({ index }) => {
    const before = text.slice(0, index);
    const [, name] = [...before.matchAll(/\bint (\w+)[ ,)]/g)].at(-1);
    return { line: before.split('\n').length, condition: `${name} < 0` };
  });
}

/** Seconds to the stop at the script's end, with history on and perhaps a breakpoint on every allocation. */
function timeToExit(launch, { condition, lines = [] } = {}) {
  return withSession(launch, async (client) => {
    const filterOptions = condition ? [{ filterId: 'allocate', condition }] : [];
    const { breakpoints } = (await client.setExceptionBreakpointsRequest({ filters: ['exit'], filterOptions })).body;
    const onLines = await client.setBreakpointsRequest({ source: { path: launch.program }, breakpoints: lines });
    const refused = [...breakpoints, ...onLines.body.breakpoints].find(({ verified }) => !verified);
    if (refused) throw new Error(refused.message);
    let stop;
    client.once('stopped', ({ body }) => (stop = body));
    const milliseconds = await timeToStop(client, () => client.configurationDoneRequest());
    if (`${stop.hitBreakpointIds}` !== `${breakpoints[0].id}`) throw new Error(`stopped early: ${stop.description}`);
    return milliseconds / 1000;
  });
}
