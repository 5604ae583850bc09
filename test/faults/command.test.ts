import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { runCommand } from '../folder';

const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));
const tricolor = (...args: string[]) => runCommand(args, { cwd: PACKAGE });

it('lists every fault as JSON, and as a table', () => {
  const faults = JSON.parse(tricolor('faults', '--json').stdout);
  expect(faults.length).toBe(fs.readdirSync(path.join(PACKAGE, 'examples/faults')).length);
  const table = tricolor('faults').stdout;
  for (const { name, collector, example, source } of faults) {
    expect(fs.readFileSync(path.join(PACKAGE, example), 'utf8')).toContain(`option collector "${collector}"`);
    expect(source).toMatch(/^https:\/\//);
    expect(table).toMatch(new RegExp(`^${name} +${collector} `, 'm'));
  }
});

it('explains one fault, with commands that work as printed', () => {
  const { stdout } = tricolor('faults', 'Keep-Side-Forwarding-Bits');
  expect(stdout).toMatch(/^Breaks +unforwarded-at-start: no object/m);
  const runs = [...stdout.matchAll(/^ +tricolor (run .*)/gm)].map(([, command]) => tricolor(...command.split(' ')));
  expect(runs.map(({ status }) => status)).toEqual([0, 3]);
});

it.each([
  [['faults', 'keep-side-bits'], /keep-side-forwarding-bits/],
  [['run', 'examples/faults/islive-no-lock.gcs', '--fault', 'keep-update-watermark'], /shenandoah/],
])('refuses %j', (args, hint) => {
  const { status, stderr } = tricolor(...args);
  expect(status).toBe(2);
  expect(stderr).toMatch(hint);
});
