// The search, through the command line: its rate on one core, how soon it finds each fault, and that it finds no other.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { median, row, verdict } from './figures.mjs';
import { CLI, here, scriptFile } from './subjects.mjs';

const LEAST_RATE = 20_000;
const MOST_SECONDS = 10;
const SOUND_SECONDS = 60;
const RACE = here('../examples/11-forwarding-race.gcs');

function tricolor(...args) {
  const start = performance.now();
  const { stdout } = spawnSync(process.execPath, [CLI, ...args, '--json'], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return { result: JSON.parse(stdout), seconds: (performance.now() - start) / 1000 };
}

const explore = (script, ...flags) => tricolor('explore', script, '--out', scriptFile('finding', ''), ...flags);
const faults = () => tricolor('faults').result.map((fault) => ({ ...fault, example: here(`../${fault.example}`) }));

export function benchExplore({ rounds }) {
  // With more objects a schedule is longer, and the systematic search does not come to an end within the budget.
  const chain = 'Prize mine = alloc(Prize); object more = alloc(4, 0); int i = 0;\n';
  const fill = 'while (i < 4) { more.object[i] = mine; if (i < 2) { more.object[i] = alloc(0, 1); } i = i + 1; }';
  const longer = scriptFile(
    'longer',
    fs.readFileSync(RACE, 'utf8').replace('Prize mine = alloc(Prize);', chain + fill),
  );
  row('race', 'strategy', 'heap', 'steps', 'a second');
  for (const [name, script, strategy] of [
    ['one object', RACE, 'pct'],
    ['one object', RACE, 'both'],
    ['four objects', longer, 'pct'],
    ['four objects', longer, 'both'],
  ]) {
    for (const heap of ['16K', '1G']) {
      const flags = ['--heap', heap, '--strategy', strategy, '--workers', '1', '--budget', '5'];
      const reports = Array.from({ length: rounds }, () => explore(script, ...flags).result);
      const rate = median(reports.map(({ schedules, seconds }) => schedules / seconds));
      const met = `  (target: at least ${LEAST_RATE}, ${rate >= LEAST_RATE ? 'met' : 'MISSED'})`;
      row(name, strategy, heap, `${reports[0].coverage.longest}`, rate.toFixed(0), met);
    }
  }

  console.log();
  row('fault'.padEnd(32), 'kind', 'seconds', 'schedules', 'switches');
  const times = faults().map(({ name, kind, example }) => {
    const { result, seconds } = explore(example, '--fault', name, '--budget', `${MOST_SECONDS}`);
    const { finding, schedules } = result;
    row(name.padEnd(32), kind, seconds.toFixed(2), `${schedules}`, `${finding?.lanes.switches ?? 'NOT FOUND'}`);
    return finding ? seconds : Infinity;
  });
  const slowest = Math.max(...times);
  console.log(`\nslowest, from the process's start: ${slowest.toFixed(2)} s ${verdict(slowest, MOST_SECONDS)}`);
}

/** Each fault's example without its fault, for a minute or until its schedules are exhausted. */
export function benchSound() {
  const findings = faults().filter(({ name, example }) => {
    const { finding, schedules, seconds, summary } = explore(example, '--budget', `${SOUND_SECONDS}`).result;
    row(name.padEnd(32), `${seconds.toFixed(1)} s`, `${schedules}`, `  ${finding?.message ?? summary}`);
    return finding !== undefined;
  });
  console.log(`\nfindings: ${findings.length} ${verdict(findings.length, 0)}`);
}
