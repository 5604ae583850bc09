// The package as a stranger gets it: outside the checkout, in a folder with a space and an accent.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findOnPath, ROOT, run } from '../../scripts/programs.mjs';
import { built } from '../built';

const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor é ')));
afterAll(() => fs.rmSync(home, { recursive: true }));

/** Without what `npm test` adds, such as the checkout's own programs and prefix. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(reg|cache))/.test(name)),
);
env.PATH = process.env.PATH.split(path.delimiter)
  .filter((folder) => !folder.includes('node_modules'))
  .join(path.delimiter);

function npm(cwd, ...args) {
  const options = { cwd, env, stdio: ['ignore', 'ignore', 'inherit'] };
  const quietly = ['--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'];
  expect(run(findOnPath('npm'), [...args, ...quietly], options)).toBe(0);
}

function tarball() {
  const find = () => fs.readdirSync(home).find((name) => name.endsWith('.tgz'));
  built('cli');
  if (!find()) npm(ROOT, 'pack', '--ignore-scripts', '--pack-destination', home);
  return path.join(home, find());
}

/** A repository of the sources as they are now, committed or not. */
function gitUrl() {
  const repository = path.join(home, 'repository');
  const git = (...args) => execFileSync('git', [`--git-dir=${repository}`, ...args], { cwd: ROOT, stdio: 'pipe' });
  git('init', '--bare');
  git('--work-tree=.', 'add', '.');
  git('--work-tree=.', '-c', 'user.name=Test', '-c', 'user.email=', 'commit', '--no-gpg-sign', '-m', 'Test');
  return `git+${pathToFileURL(repository)}`;
}

/** Sends one request, and gives what has come once that has its answer. */
async function firstAnswer(server, request, pattern) {
  onTestFinished(() => void server.kill());
  const body = JSON.stringify(request);
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  let heard = '';
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false }))
    if (pattern.test((heard += chunk))) break;
  return heard;
}

describe.skipIf(process.platform === 'win32').each([
  { way: 'the tarball', source: tarball, isGlobal: false },
  { way: 'the tarball, globally', source: tarball, isGlobal: true },
  { way: 'a git URL', source: gitUrl, isGlobal: false },
])('installed from $way', ({ way, source, isGlobal }) => {
  const cwd = path.join(home, way);
  const modules = path.join(cwd, isGlobal ? 'lib/node_modules' : 'node_modules');
  const bin = path.join(cwd, isGlobal ? 'bin/tricolor' : 'node_modules/.bin/tricolor');
  const output = (program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8' });
  const example = path.join(modules, 'tricolor/examples/01-first-collection.gcs');

  beforeAll(() => {
    fs.mkdirSync(cwd);
    fs.writeFileSync(path.join(cwd, 'package.json'), '{}');
    npm(cwd, 'install', source(), ...(isGlobal ? ['--global', '--prefix', cwd] : []));
  });

  test('brings no other package, and has its licences', () => {
    expect(fs.readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['tricolor']);
    expect(fs.readdirSync(path.join(modules, 'tricolor'))).not.toContain('node_modules');
    const read = (file) => fs.readFileSync(path.join(modules, 'tricolor', file), 'utf8');
    expect(read('LICENSE')).toContain('The Tricolor authors');
    expect(read('dist/THIRD-PARTY-NOTICES.txt')).toMatch(/^chevrotain .*Apache License.*^commander .*Copyright/ms);
  });

  test("runs an example, and has each fault's", () => {
    const promised = [...fs.readFileSync(example, 'utf8').matchAll(/\/\/ prints: (.*)/g)].map(
      ([, line]) => `${line}\n`,
    );
    expect(output(bin, 'run', example)).toBe(promised.join(''));
    const examples = JSON.parse(output(bin, 'faults', '--json')).map((fault) => fault.example);
    expect(examples.length).toBeGreaterThan(10);
    expect(examples.filter((file) => !fs.existsSync(path.join(modules, 'tricolor', file)))).toEqual([]);
  });

  test('makes a collector, and runs it', () => {
    output(bin, 'new', 'mön gc');
    const flags = ['--collector', 'mön gc/collector.ts', '--verify', '--json'];
    expect(JSON.parse(output(bin, 'run', 'mön gc/try.gcs', ...flags))).toMatchObject({ collector: 'mark-compact' });
  });

  test('serves both protocols', async () => {
    const adapter = spawn(bin, ['dap'], { env });
    const ask = (seq, command, args, pattern) =>
      firstAnswer(adapter, { seq, type: 'request', command, arguments: args }, pattern);
    await ask(1, 'initialize', { adapterID: 'tricolor' }, /"success"/);
    expect(await ask(2, 'launch', { program: example }, /"success":\w+/)).toContain('"success":true');
    expect(await ask(3, 'configurationDone', {}, /"stopped"/)).toContain('"stopped"');
    const initialize = { jsonrpc: '2.0', id: 1, method: 'initialize', params: { capabilities: {} } };
    expect(await firstAnswer(spawn(bin, ['lsp'], { env }), initialize, /Provider/)).toContain('Provider');
  });

  test.skipIf(isGlobal)('is a library, to CommonJS, ES modules and TypeScript', () => {
    const use = 'console.log(typeof defineCollector, alignUp(9, 8))';
    const asModule = ['--input-type=module', '-e', `import { alignUp, defineCollector } from 'tricolor'; ${use}`];
    for (const args of [['-e', `const { alignUp, defineCollector } = require('tricolor'); ${use}`], asModule])
      expect(output(process.execPath, ...args)).toBe('function 16\n');

    fs.copyFileSync(path.join(modules, 'tricolor/examples/collectors/mark-compact.ts'), path.join(cwd, 'right.mts'));
    fs.writeFileSync(path.join(cwd, 'wrong.cts'), `import { alignUp } from 'tricolor';\nalignUp('9', 8);`);
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2023', '--skipDefaultLibCheck'];
    const tsc = [path.join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags, 'right.mts', 'wrong.cts'];
    expect(spawnSync(process.execPath, tsc, { cwd, encoding: 'utf8' }).stdout).toMatch(
      /^wrong\.cts\(2,9\).*TS2345.*\n$/,
    );
  });
});
