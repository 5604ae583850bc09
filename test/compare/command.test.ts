import { fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, it } from 'vitest';
import { toCsv } from '../../protocol/compare/csv';
import { oddOutputs } from '../../server/compare/outputs';
import { planRuns } from '../../server/compare/plan';
import { CLI, useFolder } from '../folder';

const { folder, write, read, tricolor } = useFolder();
/** It holds 1,000 references, and prints whether the collector has moved them. */
const SCRIPT = `void main() {
  object small = alloc(1, 0);
  tracker watched = track(small);
  object large = alloc(1000, 0);
  gc();
  print("moved: ", hasMoved(watched));
}`;
const own = fs.readFileSync(new URL('../../examples/collectors/mark-compact.ts', import.meta.url), 'utf8');
beforeAll(() => write({ 'a.gcs': SCRIPT, 'endless.gcs': 'void main() { while (true) {} }', 'a,b.ts': own }));

describe('tricolor compare', () => {
  it('prints a table, writes CSV, and says which runs are out of memory or print something else', () => {
    const flags = ['--collector', 'marksweep,SemiSpace', '--heap', '2K,1M', '--no-smallest-heap', '--csv', 'out.csv'];
    const { status, stdout, stderr } = tricolor('compare', 'a.gcs', ...flags);
    expect([status, stderr]).toEqual([1, '']);
    expect(stdout).toMatch(/^marksweep +2 KB +out of memory\nmarksweep +1 MB +1 +1 /m);
    expect(stdout).toMatch(/^marksweep +1 MB .* 7\.8 KB +7\.8 KB +does not apply/m);
    expect(stdout).toContain('as line 1 it prints "moved: true", where marksweep in 1 MB prints "moved: false"');
    expect(stdout).toContain('not the times of any real VM');
    expect(read('out.csv')).toMatch(/^collector,heapBytes,status,collections,.*\r\nmarksweep,2048,out-of-memory,,/);
  });

  it('does not count the addresses that a script prints as a difference', () => {
    write({ 'address.gcs': 'void main() { object kept = alloc(1, 0); gc(); print("at ", kept); }' });
    const flags = ['--collector', 'marksweep,semispace', '--heap', '64K', '--no-smallest-heap'];
    expect(tricolor('compare', 'address.gcs', ...flags).status).toBe(0);
  });

  it("measures a user's collector, and finds its smallest heap", () => {
    const { status, stdout } = tricolor('compare', 'a.gcs', '--collector', 'a,b.ts', '--heap', '1M', '--json');
    const { format, version, runs } = JSON.parse(stdout);
    expect([status, format, version]).toEqual([0, 'tricolor-comparison', 1]);
    // Its header has 16 bytes. Nothing is dead, so nothing slides.
    const live = 16 + 8 + (16 + 8000);
    const figures = { markedBytes: live, sweptBytes: live, copiedBytes: 0, barrierFastPaths: 'n/a' };
    expect(runs).toMatchObject([{ measurement: { figures }, smallestHeap: { bytes: 8192 } }]);
  });

  it('ends a run that never would when it is cancelled, and reports what it has', async () => {
    const flags = ['--collector', 'jsc', '--seed', '1,2', '--workers', '1', '--json'];
    const child = fork(CLI, ['compare', 'endless.gcs', ...flags], { cwd: folder, silent: true, execArgv: [] });
    const [progress] = await once(child, 'message');
    expect(progress.runs.map(({ status }) => status)).toEqual(['running', 'waiting']);
    child.send('cancel');
    const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    expect([code, JSON.parse(output).runs.map(({ status }) => status)]).toEqual([130, ['cancelled', 'cancelled']]);
  });

  it.each([
    [['--csv', 'a.gcs'], 'it is the script'],
    [['--heap', '1M,big'], 'not "big"'],
  ])('refuses %j', (flags, complaint) => {
    const { status, stderr } = tricolor('compare', 'a.gcs', ...flags);
    expect([status, stderr]).toEqual([2, expect.stringContaining(complaint)]);
  });
});

describe('the plan', () => {
  const plan = (axes, notes = []) => planRuns(SCRIPT, Object.entries(axes), (note) => notes.push(note));

  it('has each combination once, and varies an option only where it is read', () => {
    const runs = plan({
      collector: ['immix', 'gencopy', 'IMMIX'],
      heap: ['1M', '1024K'],
      Barrier: ['card', 'field'],
      gcThreads: ['2'],
    });
    const common = { heap: '1M', 'gc-threads': '2' };
    expect(runs.map(({ options, varied }) => [options, varied])).toEqual([
      [{ collector: 'immix', ...common }, {}],
      [{ collector: 'gencopy', barrier: 'card', ...common }, { barrier: 'card' }],
      [{ collector: 'gencopy', barrier: 'field', ...common }, { barrier: 'field' }],
    ]);
  });

  it('remarks on an option that none reads, and refuses one that none knows', () => {
    const notes = [];
    expect(plan({ collector: ['immix'], barrier: ['card', 'field'] }, notes)).toHaveLength(1);
    expect(notes).toEqual(['option barrier has no effect on these collectors']);
    expect(() => plan({ colour: ['red'] })).toThrow('unknown option "colour"');
  });

  it('makes a row of a collector that lacks the fault', () => {
    const runs = plan({ collector: ['poisoned', 'jsc'], fault: ['no-poisoned-null-init'] });
    expect(runs).toMatchObject([
      { status: 'waiting' },
      { status: 'failed', message: expect.stringContaining('does not have the fault') },
    ]);
  });

  it('counts the runs before it makes them', () => {
    const many = Array.from({ length: 1000 }, (_, index) => `${index}`);
    expect(() => plan({ collector: ['jsc'], seed: many, gcEvery: many, quantum: many })).toThrow('1000000000 runs');
  });
});

it('flags the minority among the runs of each seed', () => {
  const run = (name, seed, ...lines) => ({ name, seed, printed: { hash: lines.join(), lines } });
  const runs = [
    run('a', 1, 'x'),
    run('b', 1, 'x', 'y'),
    run('c', 1, 'x', 'y'),
    run('d', 2, 'z'),
    { name: 'e', seed: 1 },
  ];
  expect([...oddOutputs(runs, ({ name }) => name)]).toEqual([
    [runs[0], 'as line 2 it prints nothing, where b prints "y"'],
  ]);
});

it.each([
  ['=1+1', "'=1+1"],
  [' @SUM(A1)', "' @SUM(A1)"],
  ['-2+3', "'-2+3"],
  ['-5', '-5'],
  ['+a,"b"\nc', `"'+a,""b""\nc"`],
  ['é;=1', '"é;=1"'],
])('keeps %j text in CSV', (given, cell) => {
  const csv = toCsv({
    runs: [{ collector: given, heapBytes: 1, varied: { mode: given }, status: 'failed', message: given }],
  });
  expect(csv.slice(csv.indexOf('\r\n') + 2).replace(/failed,+/, 'failed,')).toBe(
    `${cell},1,${cell},failed,${cell}\r\n`,
  );
});
