import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CLI, initialized } from '../server/adapter/driver';
import { example } from './searching';

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor explore é-')));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const at = (name) => path.join(folder, name);
const write = (name, content) => fs.writeFileSync(at(name), content);
const tricolor = (...args) => spawnSync(process.execPath, [CLI, ...args], { cwd: folder, encoding: 'utf8' });
const json = (...args) => JSON.parse(tricolor(...args, '--json').stdout);
/** No search here needs its budget, however slow the machine. */
const PATIENT = ['--budget', '1000', '--workers', '1'];

const ISLIVE = example('faults/islive-no-lock');
let found, saved;
beforeAll(() => {
  write('race.gcs', ISLIVE);
  found = tricolor('explore', 'race.gcs', '--fault', 'islive-no-lock', '--budget', '1000', '--workers', '2');
  saved = JSON.parse(fs.readFileSync(at('race.gcschedule'), 'utf8'));
});

describe('tricolor explore', () => {
  it('reports a finding, with no progress unless on a terminal', () => {
    expect([found.status, found.stderr]).toEqual([3, '']);
    expect(found.stdout).toMatch(
      /called dead.*1\. main: check newly allocated.*2\. collector: about-to-mark.*3\. main: check marks/s,
    );
    expect(found.stdout).toMatch(/--schedule race\.gcschedule.*Memory model: sequential consistency/s);
  });

  it('says what a shard has covered', () => {
    const report = json('explore', 'race.gcs', '--preemptions', '1', '--shard', '2/3', '--out', 'none', ...PATIENT);
    expect(report).toMatchObject({
      status: 0,
      endedBy: 'exhaustion',
      shard: '2/3',
      coverage: { systematic: { preemptions: 1 } },
    });
    expect(fs.existsSync(at('none'))).toBe(false);
  });

  it('ends an endless script at the budget, and does not claim to have covered it', () => {
    write('endless.gcs', 'void main() { int i = 0; while (true) { i = i + 1; } }');
    const { status, stdout } = tricolor('explore', 'endless.gcs', '--budget', '0.2', '--workers', '1');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^Nothing was covered.*not exhaustive/s)]);
  });

  it('says when there is nothing to interleave', () => {
    write('alone.gcs', 'void main() { gc(); }');
    expect(json('explore', 'alone.gcs', ...PATIENT)).toMatchObject({
      status: 0,
      verdict: expect.stringContaining('only one schedule'),
    });
  });

  it('can be cancelled', async () => {
    const child = fork(CLI, ['explore', 'race.gcs', '--strategy', 'pct', '--json', ...PATIENT], {
      cwd: folder,
      silent: true,
      execArgv: [],
    });
    await once(child, 'message');
    child.kill('SIGINT');
    expect(JSON.parse(await text(child.stdout))).toMatchObject({ status: 130, endedBy: 'cancel' });
  });

  it('tells a script that always fails from one that races', () => {
    write('always.gcs', 'void main() { assert(false, "no"); }');
    write('racy.gcs', 'int x; void f() { x = 1; } void main() { spawn(f); assert(x == 0, "no"); }');
    expect(
      ['always.gcs', 'racy.gcs'].map(
        (file) => tricolor('explore', file, '--collector', 'semispace', ...PATIENT).status,
      ),
    ).toEqual([1, 3]);
  });

  it('does not take a schedule for a script', () => {
    expect(tricolor('explore', 'race.gcschedule').stderr).toContain('is a schedule, not a script');
  });

  it.each([
    ['--budget', 'soon', /budget must be a number/],
    ['--shard', '0/4', /shard must be I\/N/],
    ['--out', 'race.gcs', /it is the script/],
    ['--strategy=pct', '--preemptions=1', /bounds the systematic search/],
    ['--out', 'missing/x', /no such folder/],
  ])('refuses %s %s', (flag, value, reason) => {
    expect(tricolor('explore', 'race.gcs', flag, value)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(reason),
    });
  });
});

describe('tricolor run --schedule', () => {
  it('replays exactly, with the script as Windows saves it or with none', () => {
    write('windows.gcs', `\uFEFF${ISLIVE.replaceAll('\n', '\r\n')}`);
    for (const script of [['windows.gcs'], []])
      expect(json('run', ...script, '--schedule', 'race.gcschedule')).toMatchObject({
        status: 3,
        digest: saved.digest,
      });
  });

  it('tries the schedule on a fix', () => {
    const { status, stderr } = tricolor('run', '--schedule', 'race.gcschedule', '--fault', 'none');
    expect([status, stderr]).toEqual([0, expect.stringContaining('the option fault')]);
  });

  it.each([
    ['a newer one', (file) => JSON.stringify({ ...file, version: 2 }), /a newer Tricolor wrote it/],
    ['half of one', (file) => JSON.stringify(file).slice(0, 500), /it is damaged/],
    ['turns out of order', (file) => JSON.stringify({ ...file, turns: file.turns.toReversed() }), /damaged: turns\.1/],
    [
      'an unknown option',
      (file) => JSON.stringify({ ...file, options: { colour: 1 } }),
      /cannot open bad: unknown option/,
    ],
    [
      'a path among its options',
      (file) => JSON.stringify({ ...file, options: { collector: './x.ts' } }),
      /options\.collector/,
    ],
    [
      'one of another script',
      (file) => JSON.stringify({ ...file, script: { path: 'b.gcs', text: '' } }),
      /of b\.gcs, not of race\.gcs/,
    ],
    [
      'one of an older script',
      (file) => JSON.stringify({ ...file, script: { path: 'race.gcs', text: '' } }),
      /has changed since/,
    ],
  ])('refuses %s', (_, spoil, reason) => {
    write('bad', spoil(saved));
    expect(tricolor('run', 'race.gcs', '--schedule', 'bad')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(reason),
    });
  });

  it('says so if the replay does not end as recorded', () => {
    write('edited', JSON.stringify({ ...saved, turns: saved.turns.slice(0, 2) }));
    const { stdout, stderr, status } = tricolor('run', '--schedule', 'edited', '--json');
    expect([status, JSON.parse(stdout).status]).toEqual([2, 2]);
    for (const said of [stderr, JSON.parse(stdout).divergence])
      expect(said).toMatch(/did not end in the state that the schedule records/);
  });
});

it("searches with a user's collector, which its schedule names and never runs unasked", () => {
  const source = fs.readFileSync(new URL('../../examples/collectors/mark-compact.ts', import.meta.url), 'utf8');
  write('mine.ts', `console.log('mine has been loaded');\n${source}`);
  write(
    'own.gcs',
    `int x; void f() { gc(); x = 1; }
    void main() { object o = alloc(0, 1); spawn(f); int i = 0; while (i < 2) { i = i + 1; } assert(x == 0, "late"); }`,
  );
  const own = ['--collector', './mine.ts'];
  expect(tricolor('explore', 'own.gcs', ...own, '--heap', '64K', ...PATIENT)).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('--collector mine.ts'),
  });
  const { collector, digest } = JSON.parse(fs.readFileSync(at('own.gcschedule'), 'utf8'));
  expect(collector).toEqual({ path: 'mine.ts', hash: expect.stringMatching(/^[\da-f]{16,}$/) });

  const unasked = tricolor('run', '--schedule', 'own.gcschedule');
  expect([unasked.status, unasked.stderr]).toEqual([
    2,
    expect.stringMatching(/^error: .*mine\.ts, which is code.*\n$/),
  ]);
  expect(json('run', '--schedule', 'own.gcschedule', ...own)).toMatchObject({ failure: { kind: 'assertion' }, digest });
  fs.appendFileSync(at('mine.ts'), '// changed\n');
  expect(tricolor('run', '--schedule', 'own.gcschedule', ...own).stderr).toContain("the collector's code");
});

describe('the debugger', () => {
  it('follows the launch attribute `schedule` through its breakpoints', async () => {
    const driver = await initialized(ISLIVE);
    await driver.ask('launch', { program: driver.program, schedule: at('race.gcschedule') });
    await driver.begin();
    expect(driver.stopped.reason).toBe('phase');
    while (driver.stopped.reason === 'phase') await driver.go();
    expect(driver.stopped.text).toContain('called dead');
    expect(await driver.value('digest')).toContain(saved.digest);
  });

  it('opens a schedule at its finding, and goes to each step of the race', async () => {
    const driver = await initialized();
    await driver.ask('launch', { program: at('race.gcschedule') });
    expect((await driver.begin()).text).toContain('called dead');
    expect((await driver.top()).source.path).toBe(at('race.gcs'));
    const { lanes } = await driver.ask('tricolor/lanes', {});
    for (const { key } of lanes.turns.filter(({ act }) => act)) {
      await driver.go('tricolor/jump', { moment: key });
      expect([driver.stopped.reason, (await driver.ask('tricolor/lanes', {})).slice]).toEqual(['goto', key.slice]);
    }
    await driver.go('tricolor/jump', { moment: lanes.end });
    expect(driver.stopped.text).toBe(lanes.failure);
  });

  it('stops at a livelock', async () => {
    write('stuck.gcs', 'int go; void main() { while (go == 0) {} }');
    expect(tricolor('explore', 'stuck.gcs', ...PATIENT).status).toBe(3);
    const driver = await initialized();
    await driver.ask('launch', { program: at('stuck.gcschedule') });
    expect((await driver.begin()).text).toMatch(/^livelock/);
  });
});
