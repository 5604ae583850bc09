import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { prepare } from '../../core/prepare';
import { boot, COLLECTOR_NAMES, roomFor, run } from '../run';

const read = (path: string) => fs.readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const examples = fs.readdirSync(new URL('../../examples', import.meta.url)).filter((name) => name.endsWith('.gcs'));

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  it.each(['binary-trees', 'splay', 'graph-churn'])('%s prints what the MMTk Harness prints', (name) => {
    const text = read(`bench/workloads/${name}.script`);
    // The heap that allows for its worst case would last immix for most of the run, so it gets that of marksweep.
    const tighter = collector === 'immix' && { heap: boot(text, { collector: 'marksweep' }).machine.host.heapBytes };
    const { output, failure, machine } = run(text, { collector, ...tighter });
    expect(failure).toBeUndefined();
    expect(`${output.join('\n')}\n`).toBe(read(`bench/workloads/${name}.expected`));
    expect(machine.cycles.completed).toBeGreaterThan(1);
  });

  it.each(examples)('%s passes the verifier', (name) => {
    const text = read(`examples/${name}`);
    // Atomic grain is slow, so the collectors take turns at it.
    const isTurn = (examples.indexOf(name) + COLLECTOR_NAMES.indexOf(collector)) % 2 === 0;
    for (const grain of isTurn ? ['packet', 'atomic'] : ['packet']) {
      expect(run(text, { ...roomFor(text, collector), collector, grain, verify: true }).failure).toBeUndefined();
    }
  });
});

it.each(examples)('%s has no warnings, and prints what its comments promise', (name) => {
  const text = read(`examples/${name}`);
  expect(prepare(text).diagnostics).toEqual([]);
  expect(run(text).output).toEqual([...text.matchAll(/\/\/ prints: (.*)/g)].map((match) => match[1]));
});

it.each(examples)('%s leaves room for inline verdicts beside a panel', (name) => {
  const lines = read(`examples/${name}`).split('\n');
  expect(lines.filter((line) => line.length > 60)).toEqual([]);
});
