// What every command owes to a terminal and to a pipe.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../scripts/programs.mjs';
import { built } from '../built';

const CLI = built('cli');
const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor é '));
const env = { ...process.env, NO_COLOR: '1', TERM: 'xterm' };
const helpOf = (...command) => execFileSync(process.execPath, [CLI, ...command, '--help'], { cwd, encoding: 'utf8' });
const COMMANDS = helpOf()
  .split('Commands:')[1]
  .match(/(?<=^ {2})(?!help|tricolor)[a-z]+/gm);
const inShell = (line) => line.replace(/\btricolor(?= )/, `"${process.execPath}" "${CLI}"`);

/** The files that the examples expect the user to have. */
beforeAll(() => {
  const write = (name, contents) => fs.writeFileSync(path.join(cwd, name), contents);
  const copy = (from, to) => fs.cpSync(path.join(ROOT, from), path.join(cwd, to));
  for (const name of ['list.gcs', 'week1/list.gcs']) copy('test/editor/workspace/list.gcs', name);
  write('race.gcs', 'void work() { object o = alloc(1, 1); gc(); } void main() { spawn(work); work(); }');
  copy('examples/collectors/mark-compact.ts', 'mine.ts');
  write('endless.gcs', 'void main() { while (true) { object o = alloc(1, 1); } }');
  const dump = `class Session {}; globalThis.kept = new Session(); v8.writeHeapSnapshot('app.heapsnapshot')`;
  execFileSync(process.execPath, ['-e', dump], { cwd });
  for (const name of ['before', 'after'])
    fs.copyFileSync(path.join(cwd, 'app.heapsnapshot'), path.join(cwd, `${name}.heapsnapshot`));
});
afterAll(() => fs.rmSync(cwd, { recursive: true }));

/** Later flags win, and these only keep it short. */
const BRIEFLY = {
  explore: '--budget 0.2 --workers 1',
  check: '--programs 1',
  compare: '--workers 1 --no-smallest-heap',
};
/** A finding is what the first is for, and a server's input has ended before its client asked it to. */
const STATUSES = [
  [/explore .*--fault/, [0, 3]],
  [/ lsp$/, [1]],
];

describe.skipIf(process.platform === 'win32').each(COMMANDS)('tricolor %s', (command) => {
  const examples = () =>
    helpOf(command)
      .split('Examples:')[1]
      .match(/(?<=^ {2}).*tricolor .*/gm);

  test('has examples in its help that run, with no colour and in a pipe no progress', () => {
    // test/dumps and test/decode cover Java's dumps and gdb's output.
    const runnable = examples().filter((line) => !/\.hprof|^gdb/.test(line));
    expect(runnable).not.toEqual([]);
    for (const line of runnable) {
      const options = { cwd, env, shell: true, input: '', encoding: 'utf8' };
      const { status, stdout, stderr } = spawnSync(`${inShell(line)} ${BRIEFLY[command] ?? ''}`, options);
      expect(STATUSES.find(([pattern]) => pattern.test(line))?.[1] ?? [0], `${line}\n${stderr}`).toContain(status);
      expect([...(stdout + stderr)].filter((character) => '\r\x1b'.includes(character))).toEqual([]);
    }
  });
});

const message = (body) => `Content-Length: ${JSON.stringify(body).length}\r\n\r\n${JSON.stringify(body)}`;

test.each([
  ['--help'],
  ['run list.gcs --json'],
  ['explore list.gcs --budget 0.1 --workers 1'],
  ['compare list.gcs --collector marksweep --workers 1'],
  ['new piped'],
  ['check --collector marksweep'],
  ['faults'],
  ['figure list.gcs --at collection'],
  ['dump app.heapsnapshot'],
  ['decode --list'],
  ['dap', message({ seq: 1, type: 'request', command: 'initialize', arguments: { adapterID: 'tricolor' } })],
  ['lsp', message({ jsonrpc: '2.0', id: 1, method: 'initialize', params: { capabilities: {} } })],
])('tricolor %s ends quietly when its reader has gone', async (line, input = '') => {
  const child = spawn(process.execPath, [CLI, ...line.split(' ')], { cwd, env });
  onTestFinished(() => void child.kill());
  child.stdout.destroy();
  child.stdin.write(input);
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
});

// util-linux's `script` lends a terminal. None of these would end for a long time.
test.runIf(process.platform === 'linux').each([
  ['run endless.gcs', /\rRunning: [\d,]+ allocations/],
  ['figure endless.gcs --at exit', /\rRunning: /],
  ['check --collector marksweep --level basic --programs 100000', /\r(Running|Random program) /],
  ['explore race.gcs --strategy pct --budget 100 --workers 1', /\r\d.* schedules/],
  ['compare endless.gcs --collector marksweep --workers 1', /\r0 of \d+ done/],
])('tricolor %s shows progress on a terminal', async (line, progress) => {
  const child = spawn('script', ['-qc', `exec ${inShell(`tricolor ${line}`)}`, '/dev/null'], { cwd, env });
  // The command then loses its terminal, which ends it.
  onTestFinished(() => void child.kill('SIGKILL'));
  let shown = '';
  for await (const chunk of child.stdout) if (progress.test((shown += chunk))) break;
  expect(shown).toMatch(progress);
  expect(shown).not.toContain('\x1b');
});
