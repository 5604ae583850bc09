import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { useFolder } from '../folder';
import { changed, CHENEY, lineOf, MARK_COMPACT, STARTER, TRY } from './sources';

const { folder, write, read, tricolor } = useFolder();
const ROOT = fileURLToPath(new URL('../..', import.meta.url));

it('a new folder runs, and type-checks with nothing installed', () => {
  expect(tricolor('new', 'mine').status).toBe(0);
  const { status, stdout } = tricolor('run', 'mine/try.gcs', '--collector', 'mine/collector.ts');
  expect([status, stdout.match(/\d+ live/g)]).toEqual([0, ['8 live', '4 live']]);

  write({ 'mine/starter.ts': STARTER, 'mine/wrong.ts': changed('this.sizeOf(to)', 'this.sizeOf("to")') });
  const { config } = ts.parseConfigFileTextToJson('', read('mine/tsconfig.json'));
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, path.join(folder, 'mine'));
  const program = ts.createProgram(fileNames, options);
  const ours = program.getSourceFiles().filter(({ fileName }) => fileName.includes('/mine/'));
  const wrong = ours.filter((file) => program.getSemanticDiagnostics(file).length > 0);
  expect(wrong.map(({ fileName }) => path.basename(fileName))).toEqual(['wrong.ts']);

  write({ 'mine/collector.ts': '// my work' });
  expect(tricolor('new', 'mine', '--starter')).toMatchObject({ status: 2, stderr: expect.stringContaining('exists') });
  expect(read('mine/collector.ts')).toBe('// my work');
});

it('the installed package exports the interface', () => {
  fs.mkdirSync(path.join(folder, 'app/node_modules'), { recursive: true });
  fs.symlinkSync(ROOT, path.join(folder, 'app/node_modules/tricolor'), 'junction');
  write({ 'app/a.mjs': `${CHENEY}\nconsole.log(WEAK_PHASE.name);` });
  expect(spawnSync(process.execPath, ['app/a.mjs'], { cwd: folder, encoding: 'utf8' }).stdout).toBe('weak\n');
  const options = { module: ts.ModuleKind.NodeNext, moduleResolution: ts.ModuleResolutionKind.NodeNext };
  const { resolvedModule } = ts.resolveModuleName('tricolor', path.join(folder, 'app/a.ts'), options, ts.sys);
  expect(resolvedModule?.extension).toBe('.d.ts');
});

it("a collector's own option is a flag, and it can be drawn", () => {
  write({ 'cheney.js': CHENEY, 'try.gcs': TRY });
  const listAt = (...flags: string[]) =>
    Number(/0x\w+/.exec(tricolor('run', 'try.gcs', '--collector', './cheney.js', ...flags).stdout)![0]);
  // The list's head is the eighth object.
  expect(listAt('--gap-words', '2') - listAt()).toBe(7 * 16);
  const { figures } = JSON.parse(
    tricolor('figure', 'try.gcs', '--collector=cheney.js', '--at', 'forward', '--json').stdout,
  );
  expect(figures).toHaveLength(4);
});

it('a script cannot name a path', () => {
  write({ 'loud.js': 'console.log("it ran");', 'a.gcs': 'option collector "./loud.js";\nvoid main() {}' });
  const { status, stdout, stderr } = tricolor('run', 'a.gcs');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^a\.gcs:1:\d+: error: /);
  expect(stderr).not.toContain('it ran');
});

it('the search finds a race in a barrier, whose schedule replays only if the collector is named', () => {
  const racy = changed(
    '  markRoots(): void {',
    `  *writeReference(owner, slot, target) {
    this.host.memory.storeReference(slot, NULL);
    yield* super.writeReference(owner, slot, target);
  }
  markRoots(): void {`,
    changed("name: 'mark-compact',", "name: 'racy', oneMutatorAtATime: false,"),
  );
  write({
    'racy.ts': `console.log('it ran');\n${racy}`,
    'race.gcs': `option heap "64K";
      void writer(object o) { o.object[0] = o; }
      void main() { object o = alloc(1, 0); o.object[0] = o; spawn(writer, o); object seen = o.object[0]; }`,
  });
  const found = tricolor('explore', 'race.gcs', '--collector', './racy.ts', '--out', 'race.schedule');
  expect(found.status).toBe(3);
  expect(JSON.parse(read('race.schedule')).collector).toEqual({ path: 'racy.ts', hash: expect.any(String) });
  const unasked = tricolor('run', 'race.gcs', '--schedule', 'race.schedule');
  expect(unasked).toMatchObject({ status: 2, stderr: expect.not.stringContaining('it ran') });
  expect(tricolor('run', 'race.gcs', '--schedule', 'race.schedule', '--collector', './racy.ts').status).toBe(3);
});

it('a collector that throws ends the command with its line, and no stack trace of ours', () => {
  write({ 'try.gcs': TRY, 'bad.ts': changed('this.unmark(object);', 'this.unmrk(object);') });
  const { status, stderr } = tricolor('run', 'try.gcs', '--collector', './bad.ts');
  expect(status).toBe(3);
  expect(stderr).toContain(`in slideDown() at bad.ts:${lineOf('this.unmark', MARK_COMPACT)}\n    this.unmrk(object);`);
  expect(stderr).not.toMatch(/(cli|commands)\.js/);
});

it.each(['immix', 'gencopy'])(
  '%s, copied out and loaded as a collector of your own, runs to the same state',
  (name) => {
    const source = path.join(ROOT, 'core/collectors', name);
    for (const file of fs
      .readdirSync(source, { recursive: true, encoding: 'utf8' })
      .filter((each) => each.endsWith('.ts')))
      write({
        [`${name}/${file}`]: fs.readFileSync(path.join(source, file), 'utf8').replace(/'[./]+api'/, "'tricolor'"),
      });
    write({ 'try.gcs': TRY });
    const [own, ours] = [`./${name}/index.ts`, name].map((collector) => {
      const { status, digest, error } = JSON.parse(
        tricolor('run', 'try.gcs', '--heap', '1M', '--collector', collector, '--json').stdout,
      );
      return { status, digest, error };
    });
    expect([own, ours.status]).toEqual([ours, 0]);
  },
);
