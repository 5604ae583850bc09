// `npm start` and `npm test` in a fresh checkout, where every program on PATH is a fake that logs how it was called.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';

let home, checkout, cachedServer;

const SERVER = `if (args.includes('--auth=none')) console.log('HTTP server listening on http://127.0.0.1:4321/');`;

function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { mode: 0o755 });
}

function fakeProgram(name, behaviour = '') {
  return `#!${process.execPath}
    const fs = process.getBuiltinModule('fs');
    const args = process.argv.slice(2);
    fs.appendFileSync(${JSON.stringify(path.join(home, 'calls'))}, JSON.stringify(['${name}', ...args]) + '\\n');
    ${behaviour}`;
}

const putOnPath = (name, behaviour) => write(path.join(home, 'bin', name), fakeProgram(name, behaviour));

function run(script, env = {}) {
  const log = path.join(home, 'calls');
  fs.writeFileSync(log, '');
  const { status, stdout, stderr } = spawnSync(process.execPath, [path.join(checkout, 'scripts', script)], {
    env: { PATH: path.join(home, 'bin'), HOME: home, XDG_CACHE_HOME: path.join(home, 'cache'), ...env },
    encoding: 'utf8',
  });
  const calls = fs.readFileSync(log, 'utf8').split('\n').filter(Boolean).map(JSON.parse);
  const afterSetUp = calls.filter(([name]) => name !== 'npm');
  return { status, output: stdout + stderr, calls, afterSetUp, programs: afterSetUp.map(([name]) => name) };
}

describe.skipIf(process.platform === 'win32')('a fresh checkout', () => {
  beforeEach(() => {
    home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-start-')));
    checkout = path.join(home, 'my checkout');
    cachedServer = path.join(home, 'cache/tricolor/code-server-4.114.0/bin/code-server');
    fs.cpSync(new URL('../../scripts', import.meta.url), path.join(checkout, 'scripts'), { recursive: true });
    write(path.join(checkout, 'package.json'), '{ "devDependencies": { "vitest": "1.0.0" } }');
    write(path.join(checkout, 'dist/cli.js'), fakeProgram('tricolor'));
    write(path.join(checkout, 'node_modules/vitest/vitest.mjs'), fakeProgram('vitest'));
    putOnPath('npm');
  });
  afterEach(() => fs.rmSync(home, { recursive: true }));

  test('is installed when it needs to be, and always packaged', () => {
    const npmCommands = () => run('start.mjs').calls.flatMap(([name, command]) => (name === 'npm' ? [command] : []));
    expect(npmCommands()).toEqual(['ci', 'run']);
    write(path.join(checkout, 'node_modules/vitest/package.json'), '{ "version": "1.0.0" }');
    expect(npmCommands()).toEqual(['run']);
  });

  test('opens nothing when the build fails', () => {
    putOnPath('npm', 'process.exit(3)');
    putOnPath('code');
    expect(run('start.mjs')).toMatchObject({ status: 3, programs: [] });
  });

  test('opens in `code` first, without installing into its profile', () => {
    for (const name of ['code', 'code-server', 'micromamba']) putOnPath(name);
    const examples = path.join(checkout, 'examples');
    const first = path.join(examples, '01-first-collection.gcs');
    expect(run('start.mjs').afterSetUp).toEqual([
      ['code', '--new-window', `--extensionDevelopmentPath=${checkout}`, examples, first],
    ]);
  });

  test('else in code-server from PATH, on loopback and with a profile of its own', () => {
    putOnPath('code-server', SERVER);
    putOnPath('micromamba');
    const { status, output, programs, afterSetUp } = run('start.mjs');
    const [install, serve] = afterSetUp;
    const extensions = `--extensions-dir=${path.join(home, 'cache/tricolor/profile/extensions')}`;
    expect({ status, programs }).toEqual({ status: 0, programs: ['code-server', 'code-server'] });
    expect(install).toEqual(expect.arrayContaining([extensions, '--install-extension', 'tricolor.vsix']));
    expect(serve).toEqual(expect.arrayContaining([extensions, '--bind-addr=127.0.0.1:0', 'examples']));
    expect(output).toContain('http://127.0.0.1:4321/');
  });

  test('else in a code-server that micromamba installs into the cache, once', () => {
    putOnPath(
      'micromamba',
      `const bin = args[args.indexOf('--prefix') + 1] + '/bin';
       fs.mkdirSync(bin, { recursive: true });
       fs.writeFileSync(bin + '/code-server', ${JSON.stringify(fakeProgram('cached', SERVER))}, { mode: 0o755 });`,
    );
    const { programs, afterSetUp } = run('start.mjs');
    expect(programs).toEqual(['micromamba', 'cached', 'cached']);
    expect(afterSetUp[0]).toEqual(expect.arrayContaining(['conda-forge', 'code-server=4.114.0']));
    expect(fs.existsSync(cachedServer)).toBe(true);
    expect(run('start.mjs').programs).toEqual(['cached', 'cached']);
  });

  test('else runs an example in the terminal, and says how to get the editor', () => {
    const { status, output, afterSetUp } = run('start.mjs');
    expect(status).toBe(0);
    expect(afterSetUp).toEqual([['tricolor', 'run', 'examples/01-first-collection.gcs']]);
    expect(output).toContain('https://code.visualstudio.com');
  });

  test('falls back on the terminal when micromamba fails', () => {
    putOnPath('micromamba', 'process.exit(1)');
    expect(run('start.mjs').programs).toEqual(['micromamba', 'tricolor']);
  });

  test('runs every test when there is an editor', () => {
    for (const name of ['chromium', 'code-server']) putOnPath(name);
    expect(run('test.mjs').afterSetUp).toEqual([['vitest', 'run']]);
  });

  test.each([
    [['test/editor/a.test.ts'], 2],
    [['test/editor/a.test.ts', 'test/b.test.ts'], 1],
  ])('when %j fail every time, runs the tests %i times and fails', (files, times) => {
    for (const name of ['chromium', 'code-server']) putOnPath(name);
    const testResults = files.map((file) => ({ name: path.join(checkout, file), status: 'failed' }));
    const results = path.join(checkout, 'dist/proof/results.json');
    write(results, '');
    const fail = `fs.writeFileSync(${JSON.stringify(results)}, ${JSON.stringify(JSON.stringify({ testResults }))}); process.exit(1);`;
    write(path.join(checkout, 'node_modules/vitest/vitest.mjs'), fakeProgram('vitest', fail));
    expect(run('test.mjs')).toMatchObject({ status: 1, programs: Array(times).fill('vitest') });
  });

  test('skips the real-editor tests aloud when there is none, and under CI fails instead', () => {
    putOnPath('chromium');
    const { status, output, afterSetUp } = run('test.mjs');
    expect({ status, afterSetUp }).toEqual({ status: 0, afterSetUp: [['vitest', 'run', '--project=!editor']] });
    expect(output).toContain('Skipped the real-editor tests: they need code-server');
    expect(run('test.mjs', { CI: 'true' })).toMatchObject({ status: 1, programs: [] });
  });

  test('does the same without Bun or a recent JDK', () => {
    for (const name of ['chromium', 'code-server']) putOnPath(name);
    putOnPath('javac', `console.log('javac 11.0.2')`);
    const { status, output } = run('test.mjs');
    expect([status, ...output.match(/they need \w+/g)]).toEqual([0, 'they need bun', 'they need openjdk']);
    expect(run('test.mjs', { CI: 'true' }).status).toBe(1);
    putOnPath('bun');
    putOnPath('javac', `console.log('javac 21.0.1')`);
    expect(run('test.mjs', { CI: 'true' }).status).toBe(0);
  });
});
