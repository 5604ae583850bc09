// However a helper dies, whoever waits for it hears why.
import { spawn } from 'node:child_process';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { endOf } from '../../extension/process-end';
import { WorkerLink } from '../../server/adapter/worker-link';
import { deathOf } from '../../server/worker-end';

const HOARD = 'const kept = []; for (;;) kept.push(new Array(1e4).fill(0.5));';

test.each([
  ['', undefined],
  ['process.exit(7)', 'ended with status 7'],
  ['throw new TypeError("no such thing")', 'failed (no such thing)'],
  [HOARD, 'ran out of memory'],
])('a thread that runs `%s`: %s', async (code, how) => {
  expect(await deathOf(new Worker(code, { eval: true, resourceLimits: { maxOldGenerationSizeMb: 16 } }))).toBe(how);
});

test.each([
  ['', true, /^ended with status 0$/],
  ['throw new TypeError("no such thing")', false, /^ended with status 1 \(TypeError: no such thing\)$/],
  [HOARD, false, /^ran out of memory$/],
])('a process that runs `%s`', async (code, isClean, how) => {
  const end = await endOf(spawn(process.execPath, ['--max-old-space-size=16', '--eval', code]));
  expect(end).toMatchObject({ isClean, how: expect.stringMatching(how) });
});

test('a machine thread that ends without a word fails what was asked of it', async () => {
  let reply;
  const how = await new Promise((crashed) => {
    new WorkerLink(new URL('data:text/javascript,'), { crashed }).ask('threads', {}, (answer) => (reply = answer));
  });
  expect([how, reply]).toEqual(['ended without being asked to', { message: 'The run is over.' }]);
});
