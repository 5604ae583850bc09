// Runs what the pages show, in a folder that has the files which they take the reader to have.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { readSettings } from '../../core/options/table';
import manifest from '../../package.json';
import { ROOT } from '../../scripts/programs.mjs';
import { snapshotOf } from '../dumps/v8/made-up';
import { runCommand, useFolder } from '../folder';
import { run } from '../run';
import { blocksOf, PAGES, read } from './pages';

const BLOCKS = PAGES.flatMap((page) => blocksOf(page).map((block) => ({ page, ...block })));
const COMMAND = /^(?:\$ )?(?:tricolor|node dist\/cli\.js) (?!.*\bFILE\b)(.*?)(?: +#.*)?$/;
/** These go first, so that a page's own flags win. The whole of a check takes long, and has tests of its own. */
const BRIEFLY = { check: ['--suite', 'brief', '--programs', '1'], explore: ['--workers', '1', '--budget', '600'] };
const SCRIPT = blocksOf('docs/language.md')[0].text;

const SNAPSHOT = JSON.stringify(
  snapshotOf([
    { type: 'synthetic', edges: [['element', 1, 1]] },
    { name: 'Session', size: 16 },
  ]),
);

const { folder, write } = useFolder();
beforeAll(() => {
  fs.cpSync(path.join(ROOT, 'examples'), path.join(folder, 'examples'), { recursive: true });
  const suite = BLOCKS.find(({ text }) => text.includes('"tricolor-suite"'))!.text;
  const files = [
    ...['mine.ts', 'collector.ts', 'autograder/submission/collector.ts'].map((name) => [
      name,
      read('examples/collectors/mark-compact.ts'),
    ]),
    ...[
      'list.gcs',
      'brief/list.gcs',
      ...JSON.parse(suite).tests.map(({ script }) => `autograder/source/week1/${script}`),
    ].map((name) => [name, SCRIPT.replace(/^option .*/, '')]),
    ...BLOCKS.flatMap(({ text }) => text.match(/[\w.*]+\.heapsnapshot/g) ?? []).map((name) => [
      name.replace('*', '1'),
      SNAPSHOT,
    ]),
    ['autograder/source/week1/suite.json', JSON.stringify({ ...JSON.parse(suite), conformance: undefined })],
    ['registers.txt', 'RAX=0x0000000000000001'],
  ];
  write(Object.fromEntries(files));
});

function tricolor(line: string, cwd: string) {
  const [command, redirected] = line.replaceAll(' /autograder', ' ./autograder').replace('.*.', '.1.').split(' < ');
  const [name, ...args] = command.match(/"[^"]*"|'[^']*'|\S+/g)!.map((word) => word.replace(/^["']|["']$/g, ''));
  const input = redirected && fs.readFileSync(path.join(cwd, redirected), 'utf8');
  return runCommand([name, ...(BRIEFLY[name] ?? []), ...args], { cwd, input });
}

const hasCommand = (text: string) => text.split('\n').some((line) => COMMAND.test(line));
/** The pages show some commands more than once. */
const results = new Map<string, ReturnType<typeof tricolor>>();

it.each(BLOCKS.filter(({ text }) => hasCommand(text)))('runs the commands in $page', ({ text }) => {
  let [cwd, output] = [folder, ''];
  for (const line of text.replace(/\\\n\s*/g, '').split('\n')) {
    const command = COMMAND.exec(line)?.[1];
    if (line.startsWith('cd ')) cwd = path.join(cwd, line.slice(3));
    if (command !== undefined) {
      if (!results.has(command)) results.set(command, tricolor(command, cwd));
      const { status, stdout, stderr } = results.get(command)!;
      output = stdout + stderr;
      expect(status, `${line}\n${output}`).toBe(/--(fault|schedule) /.test(command) ? 3 : 0);
    } else if (text.startsWith('$ ') && !text.includes('.heapsnapshot')) {
      // What a transcript shows of the output, up to where it is cut.
      expect(output).toContain(line.split('…')[0].trim());
    }
  }
});

it("prints what the language's page says of its first script", () => {
  const [, printed] = /This prints `(.*?)`/.exec(read('docs/language.md'))!;
  expect(run(SCRIPT)).toMatchObject({ status: 0, output: [printed] });
});

it.each(BLOCKS.filter(({ language, text }) => language === 'json' && text.startsWith('{ "type": "tricolor"')))(
  'takes the launch configuration in $page',
  ({ text }) => {
    const without = (all, ...keys) => Object.fromEntries(Object.entries(all).filter(([key]) => !keys.includes(key)));
    const launch = JSON.parse(text);
    const attributes = without(launch, 'type', 'request', 'name');
    const { properties } = manifest.contributes.debuggers[0].configurationAttributes[launch.request];
    expect(Object.keys(properties)).toEqual(expect.arrayContaining(Object.keys(attributes)));
    const options = without(attributes, 'program', 'schedule');
    expect(() => readSettings(options)).not.toThrow();
  },
);
