// The built process, as the extension drives it.
import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { HeldDump } from '../../extension/dump/held-dump';
import { DumpHolder } from '../../server/dump/holder';
import { scratchFiles, snapshotOf } from './v8/snapshots';

const BUNDLE = fileURLToPath(new URL('../../dist/dump-holder.js', import.meta.url));
const LEAKY = fileURLToPath(new URL('leaky-program.cjs', import.meta.url));
const file = scratchFiles();
const series = ['first', 'second', 'third'].map((name) => file(`${name} é.heapsnapshot`));
const tiny = (size) =>
  JSON.stringify(
    snapshotOf([
      { type: 'synthetic', edges: [['element', 1, 1]] },
      { name: 'Thing', size },
    ]),
  );

const held = [];
const hold = (path, bundle = BUNDLE) => held[held.push(new HeldDump(bundle, path)) - 1];
const eventually = (look) => expect.poll(look, { timeout: 50_000 });
const isRunning = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

beforeAll(() => void execFileSync(process.execPath, [LEAKY, ...series]), 60_000);
afterEach(() => {
  for (const dump of held.splice(0)) dump.close();
  vi.unstubAllEnvs();
});

test('opens a zipped dump with nothing on PATH, reports progress, and ends when it is closed', async () => {
  vi.stubEnv('PATH', '');
  const dump = hold(file('zipped.heapsnapshot.gz', gzipSync(fs.readFileSync(series[0]), { level: 1 })));
  const told = [];
  dump.onDidChange(() => told.push(dump.shown.loading));
  expect((await dump.ask('classes', { filter: 'LeakedSession' })).rows).toMatchObject([{ count: 100 }]);
  expect(told.pop().status).toBe('open');
  expect([...new Set(told.map(({ step }) => step))].join()).toBe('reading,retainers,dominators,distances,classes');
  const fractions = told.map(({ fraction }) => fraction);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));

  expect(isRunning(dump.pid)).toBe(true);
  dump.close();
  await eventually(() => isRunning(dump.pid)).toBe(false);
  await expect(dump.ask('overview', {})).rejects.toThrow('closed');
});

test('ends when the editor has gone without a word', async () => {
  const child = fork(BUNDLE, { execArgv: [] });
  child.send({ id: 0, name: 'overview', args: {} });
  expect((await once(child, 'message'))[0]).toEqual({ kind: 'error', id: 0, message: 'no dump is open' });
  child.disconnect();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('gives each bad request an error, and goes on answering', async () => {
  const dump = hold(file('tiny.heapsnapshot', tiny(8)));
  await expect(dump.ask('object', { fileId: '@999' })).rejects.toThrow('no object with the id @999');
  await expect(dump.ask('comparison', {})).rejects.toThrow('no comparison is open');
  await expect(dump.ask('constructor', {})).rejects.toThrow('no request named constructor');
  await expect(dump.ask('paths', undefined)).rejects.toThrow('internal error');
  expect(await dump.ask('object', { fileId: '@3' })).toMatchObject({ label: 'Thing', retainedSize: 8 });
});

test.each([
  ['empty.heapsnapshot', '', /empty/],
  ['foreign.json', '{"name": 1}', /this is not .*"name"/],
  ['missing.hprof', undefined, /no such file/i],
])('says why %s cannot be read, and keeps no process for it', async (name, content, reason) => {
  const dump = hold(file(name, content));
  await expect(dump.ask('overview', {})).rejects.toThrow(reason);
  expect(dump.shown.loading).toEqual({ status: 'refused', message: expect.stringMatching(reason) });
  await eventually(() => isRunning(dump.pid)).toBe(false);
});

test('can be cancelled, and opened again', async () => {
  const dump = hold(file('cancelled.heapsnapshot', tiny(8)));
  const [asked, { pid }] = [dump.ask('overview', {}), dump];
  dump.cancel();
  await expect(asked).rejects.toThrow('cancelled');
  await eventually(() => isRunning(pid)).toBe(false);
  expect(dump.shown.loading).toEqual({ status: 'cancelled' });
  dump.reopen();
  expect((await dump.ask('overview', {})).totalSize).toBe(8);
});

test('says that its process has died, fails what was asked of it, and keeps its ids when opened again', async () => {
  const dump = hold(file('killed.heapsnapshot', tiny(8)));
  await dump.ask('overview', {});
  const { loading } = dump.shown;
  process.kill(dump.pid, 'SIGKILL');
  await expect(dump.ask('overview', {})).rejects.toThrow('the process that held the dump');
  expect(dump.shown.loading.status).toBe('lost');
  dump.reopen();
  await dump.ask('overview', {});
  expect(dump.shown.loading).toEqual(loading);
});

test('answers other questions during a cut, and stops one without closing the dump', async () => {
  const replies = [];
  const holder = new DumpHolder((reply) => reply.kind !== 'progress' && replies.push(reply));
  const ask = (name, args = {}) => holder.handle({ id: name, name, args });
  await ask('open', { path: series[0] });
  await ask('classes', { filter: 'LeakedSession' });
  const subject = { class: replies.splice(0).at(-1).result.rows[0].id };

  await Promise.all([ask('cut', subject), ask('overview')]);
  expect(replies.splice(0)).toMatchObject([{ id: 'overview' }, { id: 'cut', result: { status: 'found' } }]);
  await Promise.all([ask('cut', subject), ask('stopCut')]);
  expect(replies.at(-1)).toEqual({ id: 'cut', kind: 'error', message: 'the search for a cut was stopped' });
});

test('names the error of a process that cannot start', async () => {
  const dump = hold(series[0], file('absent.js'));
  await expect(dump.ask('overview', {})).rejects.toThrow(/status 1 \(Error: Cannot find module/);
  expect(dump.shown.loading.status).toBe('lost');
});

test('notices that the file has been written again', async () => {
  const dump = hold(file('rewritten.heapsnapshot', tiny(8)));
  await dump.ask('overview', {});
  const { loading, hasChanged } = dump.shown;
  expect(hasChanged).toBe(false);
  fs.writeFileSync(dump.path, tiny(4096));
  await eventually(() => dump.shown.hasChanged).toBe(true);
  dump.reopen();
  expect((await dump.ask('overview', {})).totalSize).toBe(4096);
  expect(dump.shown.hasChanged).toBe(false);
  expect(dump.shown.loading.stamp).not.toBe(loading.stamp);
});

test('compares with the last series that was chosen, and outlives a bad one', async () => {
  const dump = hold(series[2]);
  const counts = async () =>
    (await dump.ask('comparison', { filter: 'LeakedSession' })).rows[0].amounts.map(({ count }) => count);
  await dump.compareWith([file('broken.heapsnapshot', '')]);
  expect(dump.shown.comparison.loading.message).toBe('cannot read broken.heapsnapshot: the file is empty');

  await Promise.all([dump.compareWith([series[1]]), dump.compareWith(series.slice(0, 2))]);
  expect(dump.shown.comparison).toMatchObject({ names: { length: 2 }, loading: { status: 'open' } });
  expect(await counts()).toEqual([100, 200, 300]);

  await Promise.all([dump.compareWith([series[0]]), dump.compareWith([])]);
  expect(dump.shown.comparison).toBeUndefined();
  await expect(counts()).rejects.toThrow('no comparison is open');
});
