import fs from 'node:fs';
import { expect, it } from 'vitest';
import { useFolder } from '../folder';

const { write, tricolor } = useFolder();
const FAULT = 'scribble-on-sweep-only';
const EXAMPLE = fs.readFileSync(new URL(`../../examples/faults/${FAULT}.gcs`, import.meta.url), 'utf8');

function runWithFault(text: string) {
  write({ 'a.gcs': text });
  const { status, stdout, stderr } = tricolor('run', 'a.gcs', '--fault', FAULT, '--json');
  return { status, stderr, report: JSON.parse(stdout) };
}

it('a run that breaks an invariant names it and its cause, and prints nothing twice', () => {
  const { status, stderr, report } = runWithFault(EXAMPLE.replace('void main() {', 'void main() { print("once");'));
  const line = EXAMPLE.split('\n').findIndex((each) => each.includes('Destroys the file')) + 1;
  expect(status).toBe(3);
  expect(stderr).toMatch(/^ {2}invariant: destructor-once\n {2}objects: #1 at 0x\w+\n {2}threads: main\n {2}cause: /m);
  expect(report).toMatchObject({ output: ['once'], cause: { thread: 'main', line } });
});

it('leaves the cause of a long run to the debugger', () => {
  const { status, stderr, report } = runWithFault(
    EXAMPLE.replace('void main() {', 'void main() { int i = 0; while (i < 1100000) { i = i + 1; }'),
  );
  expect([status, report.cause]).toEqual([3, undefined]);
  expect(stderr).toContain('goto cause');
});
