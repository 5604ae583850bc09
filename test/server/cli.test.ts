import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { CLI, runCommand, useFolder } from '../folder';

const { folder } = useFolder();
const tricolor = (args: string[], input = '') => runCommand(args, { cwd: folder, input });

function run(content: string | Buffer, ...flags: string[]) {
  fs.writeFileSync(path.join(folder, 'a.gcs'), content);
  return tricolor(['run', 'a.gcs', ...flags]);
}

describe('tricolor run', () => {
  it("keeps standard output for the script's prints", () => {
    const { status, stdout, stderr } = run('option verbose "3";\nvoid main() { print("é ", 10 - 3 - 2); heapDump(); }');
    expect([status, stdout]).toEqual([0, 'é 9\n']);
    expect(stderr).toMatch(/a\.gcs:1:1: note: .*a\.gcs:2:\d+: warning: .*live cells/s);
  });

  it('points at an error in the text', () => {
    const { status, stdout, stderr } = run('void main() {\n  print(1);\n  int n = missing;\n}');
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^a\.gcs:3:11: error: /);
    const [, line, caret] = stderr.split('\n');
    expect(caret.indexOf('^')).toBe(line.indexOf('missing'));
  });

  it.each([
    ['null dereference', 'object o = null; o.int[0] = 1;', 1],
    ['division by zero', 'int n = 0; n = 1 / n;', 1],
    ['stack overflow', 'main();', 1],
    ['deadlock', 'barrierWait("never", 2);', 1],
    ['out of memory', 'object o = null; while (true) { object p = alloc(1, 9); p.object[0] = o; o = p; }', 1],
    ['assertion failed', 'assert(false, "no");', 1],
    ['invariant broken', 'object o = alloc(1, 0); o = rawLoad(o, 0); hash(o);', 3],
  ])('gives one message for %s', (message, statements, expected) => {
    const { status, stderr } = run(`void main() {\n${statements}\n}`, '--heap', '1M', '--poison');
    expect(status).toBe(expected);
    expect(stderr.match(/^a\.gcs:2:\d+: error: .*/gm)).toEqual([expect.stringContaining(message)]);
    expect(stderr.split('\n').length).toBeLessThan(15);
  });

  it.each([
    [['--colector', 'jsc'], /--collector, --heap/],
    [['--collector', 'g1'], /one of jsc, marksweep/],
    [['--heap'], /argument missing/],
  ])('refuses %j', (flags, message) => {
    const { status, stderr } = run('void main() {}', ...flags);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  it.each([
    ['missing.gcs', /no such file/],
    ['.', /a folder/],
  ])('cannot read %s', (file, message) => {
    expect(tricolor(['run', file])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });

  it('reads a file with a byte-order mark and CRLF, and names the cause for another encoding', () => {
    const text = '\ufeffvoid main() {\r\n\tprint("é");\r\n}\r\n';
    expect(run(text).stdout).toBe('é\n');
    for (const bytes of [Buffer.from(text, 'utf16le'), Buffer.from(text.slice(1), 'latin1')]) {
      expect(run(bytes)).toMatchObject({ status: 2, stderr: expect.stringContaining('not UTF-8') });
    }
  });

  it('sends a saved moment to the editor', () => {
    const { status, stderr } = tricolor(['run', 'a.Moment']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('open it in the editor')]);
  });

  it('takes flags in any spelling, over the script, and reports in JSON', () => {
    const { stdout } = run(
      'option collector "jsc"; option verify; void main() { gc(); print(7); }',
      '--Collector=MarkSweep',
      '--gcEvery',
      '5',
      '--no-verify',
      '--json',
    );
    expect(JSON.parse(stdout)).toMatchObject({ status: 0, output: ['7'], collector: 'marksweep', collections: 1 });
  });

  it('reports in JSON even when the run cannot start', () => {
    for (const args of [['missing.gcs'], ['a.gcs', '--heap', 'x'], ['a.gcs', '--nonsense']]) {
      expect(JSON.parse(tricolor(['run', ...args, '--json']).stdout)).toEqual({ status: 2, error: expect.any(String) });
    }
  });

  it('keeps its status when nobody reads its errors', async () => {
    fs.writeFileSync(path.join(folder, 'failing.gcs'), 'void main() { assert(false, "no"); }');
    const child = spawn(process.execPath, [CLI, 'run', 'failing.gcs'], { cwd: folder });
    child.stderr.destroy();
    expect(await once(child, 'exit')).toEqual([1, null]);
  });

  it('ends quietly when its reader does', async () => {
    fs.writeFileSync(path.join(folder, 'endless.gcs'), 'void main() { while (true) { print("y"); } }');
    const child = spawn(process.execPath, [CLI, 'run', 'endless.gcs'], { cwd: folder });
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expect(await once(child, 'exit')).toEqual([0, null]);
  });
});

describe('tricolor decode', () => {
  it('reads words from its arguments or its input', () => {
    const text = tricolor(['decode', '--as', 'jikes-poisoned', '0xffff000000001001']).stdout;
    expect(text).toMatch(/bit +0 +poison +1.*bits 1-63 +reference +0xffff000000001000/s);
    const json = JSON.parse(tricolor(['decode', '--as', 'jikes-poisoned', '--json'], 'RAX=0x1\n').stdout);
    expect(json.words).toMatchObject([{ label: 'RAX', hex: '0000000000000001', fields: [{}, { meaning: 'null' }] }]);
  });

  it('refuses an unknown layout', () => {
    expect(tricolor(['decode', '--as', 'g1', '0x1'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('jsc-cell'),
    });
  });
});
