// What going back costs, through the adapter: each workload at 10 million allocations in a 64 MB heap.
import { geometricMean, median, row, verdict } from './figures.mjs';
import { timeToStop, withSession } from './session.mjs';
import { timeProcess } from './speed.mjs';
import { CLI, scriptFile, scriptFor, WORKLOADS } from './subjects.mjs';

const TARGETS = { recording: 1.4, jump: 500, stepBack: 100 };
const JUMPS = 11;
const STEPS_BACK = 3;
/** Its multiples spread evenly over the run, and go backwards and forwards by turns. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export async function benchHistory({ rounds, collectors }) {
  const results = [];
  const empty = [CLI, 'run', scriptFile('empty', 'void main() {}')];
  const startUp = median(Array.from({ length: rounds }, () => timeProcess(empty).seconds));
  row('workload', 'runs on', 'plain s', 'recording', 'jump ms', 'slowest', 'back ms');
  for (const workload of WORKLOADS) {
    const program = scriptFor(workload, 'history');
    for (const collector of collectors) {
      const samples = [];
      while (samples.length < rounds) {
        const plain = timeProcess([CLI, 'run', program, '--heap', '64M', '--collector', collector]).seconds - startUp;
        samples.push({ plain, ...(await travel({ program, collector, heap: '64M' }, samples.length === 0)) });
      }
      const [plain, recorded] = ['plain', 'recorded'].map((name) => median(samples.map((sample) => sample[name])));
      const { jumps, steps } = samples[0];
      const result = { recording: recorded / plain, jump: median(jumps), stepBack: median(steps) };
      const times = [result.jump, Math.max(...jumps), result.stepBack].map((ms) => ms.toFixed(0));
      row(workload.name, collector, plain.toFixed(2), `× ${result.recording.toFixed(2)}`, ...times);
      results.push(result);
    }
  }
  console.log();
  for (const [name, most] of Object.entries(TARGETS)) {
    const figures = results.map((result) => result[name]);
    const [mean, worst] = [geometricMean(figures), Math.max(...figures)];
    console.log(`${name}: geometric mean ${mean.toFixed(2)}, worst row ${worst.toFixed(2)} ${verdict(worst, most)}`);
  }
}

/** Runs to the end with history on, and then perhaps jumps about, stepping back after each jump. */
function travel(launch, movesAbout) {
  return withSession(launch, async (client) => {
    await client.setExceptionBreakpointsRequest({ filters: ['exit'] });
    const recorded = (await timeToStop(client, () => client.configurationDoneRequest())) / 1000;
    const { furthest } = (await client.customRequest('tricolor/position', {})).body;
    const [jumps, steps] = [[], []];
    while (movesAbout && jumps.length < JUMPS) {
      const clock = Math.round(furthest * (((jumps.length + 1) * GOLDEN_RATIO) % 1));
      jumps.push(await timeToStop(client, () => client.customRequest('tricolor/jump', { clock })));
      for (let step = 0; step < STEPS_BACK; step++)
        steps.push(await timeToStop(client, () => client.stepBackRequest({ threadId: 1 })));
    }
    return { recorded, jumps, steps };
  });
}
