import { expect, it } from 'vitest';
import { useFolder } from '../folder';
import { MARK_COMPACT, STARTER } from '../own/sources';

const { write, read, tricolor } = useFolder();
const manifest = (contents: object) => JSON.stringify({ format: 'tricolor-suite', version: 1, ...contents });
const CHURN = 'void main() { int n = 0; while (n < 500) { object o = alloc(0, 100); n = n + 1; } print("done"); }';

write({
  'mine.ts': MARK_COMPACT,
  'starter.ts': STARTER,
  'week1/churn.gcs': CHURN,
  'week1/churn.expected': 'done\r\n',
  'week1/wrong.gcs': 'void main() { print("<a & b>"); }',
  'week1/wrong.expected': 'other\n',
  'week1/endless.gcs': 'void main() { while (true) { } }',
  'week1/weak.gcs': 'void main() { weakref w = weakRef(alloc(0, 0)); }',
  'week1/suite.json': manifest({
    level: 'Basic',
    defaults: { heap: '1M', points: 2 },
    tests: [
      { script: 'churn.gcs', name: 'roomy' },
      { script: 'churn.gcs', name: '"tight" <é>', heap: '16K', points: 4.5, visibility: 'after_due_date' },
      { script: 'wrong.gcs' },
      { script: 'endless.gcs', seconds: 0.05 },
      { script: 'weak.gcs', points: 100 },
    ],
  }),
});

it('a suite gives points, on its heaps, time limits and level', () => {
  const flags = ['--junit', 'out/junit.xml', '--gradescope', 'out/results.json', '--json'];
  const { status, stdout } = tricolor('check', '--collector', './starter.ts', '--suite', 'week1', ...flags);
  const report = JSON.parse(stdout);
  expect([status, report.score, report.maxScore]).toEqual([1, 2, 10.5]);
  expect(report.results.map(({ kind, status }) => kind ?? status)).toEqual([
    'passed',
    'out-of-memory',
    'output',
    'limit',
    'skipped',
  ]);

  expect(JSON.parse(read('out/results.json')).tests).toMatchObject([
    { name: 'roomy', status: 'passed', score: 2, max_score: 2 },
    { name: '"tight" <é>', status: 'failed', score: 0, max_score: 4.5, visibility: 'after_due_date' },
    { name: 'wrong', output: expect.stringContaining('"<a & b>", and should be "other"') },
    { name: 'endless', score: 0 },
  ]);
  const xml = read('out/junit.xml');
  expect(xml).toMatch(/<testsuite name="week1" tests="5" failures="3" errors="0" time="[\d.]+" skipped="1">/);
  expect(
    xml.match(/<\w+/g)!.filter((tag) => !/^<(testsuites?|propert(y|ies)|testcase|failure|skipped)$/.test(tag)),
  ).toEqual([]);
  expect(xml).not.toMatch(/&(?!#\d+;)/);
});

it('a higher level takes in more of the suite', () => {
  const { stdout } = tricolor('check', '--collector', './mine.ts', '--suite', 'week1', '--level', 'Weak');
  expect(stdout).toContain('3 passed, 2 failed, at the level weak: 106.5 of 110.5 points.');
});

it('a submission that does not load still gets its report', () => {
  write({ 'broken.ts': 'class {' });
  const { status } = tricolor('check', '--collector', './broken.ts', '--suite', 'week1', '--gradescope', 'zero.json');
  const { tests } = JSON.parse(read('zero.json'));
  expect([status, tests.map(({ score }) => score)]).toEqual([2, [0, 0, 0, 0]]);
  expect(tests[0].output).toMatch(/syntax error.*broken\.ts:1/s);
});

it.each([
  [{ tests: [{ script: 'a.gcs', pionts: 3 }] }, /suite\.json: tests\.0\.pionts is not a known key/],
  [{ tests: [{ script: 'a.gcs', points: '3' }] }, /tests\.0\.points is "3", where number is expected/],
  [{ format: undefined }, /it needs "format": "tricolor-suite" and "version": 1/],
  [{ tests: [{ script: 'gone.gcs' }] }, /gone\.gcs: there is no such file/],
  [{ level: 'easy' }, /suite\.json: level is "easy", where "basic" \| /],
  [{ defaults: { heap: 'lots' } }, /a\.gcs: heap must be a size/],
  [{ defaults: { options: { collector: './mine.ts' } } }, /defaults\.options cannot name a collector/],
])("the instructor's mistake in %j is refused, and is no grade", (contents, message) => {
  write({ 'bad/a.gcs': CHURN, 'bad/suite.json': manifest(contents) });
  const { status, stderr } = tricolor(
    'check',
    '--collector',
    'marksweep',
    '--suite',
    'bad',
    '--gradescope',
    'none.json',
  );
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(() => read('none.json')).toThrow();
});

it('a suite is read as Windows and macOS leave it', () => {
  write({
    'zipped/a.gcs': CHURN,
    'zipped/._a.gcs': '\0\x05\x16\x07Mac OS X',
    'zipped/Suite.json': `\ufeff${manifest({ defaults: { points: 7, visibility: 'Hidden' } })}\r\n`,
  });
  const { results } = JSON.parse(tricolor('check', '--collector', 'marksweep', '--suite', 'zipped', '--json').stdout);
  expect(results).toMatchObject([{ name: 'a', status: 'passed', points: 7, visibility: 'hidden' }]);
});

it.each([
  ['check', '--out'],
  ['check', '--junit'],
  ['check', '--gradescope'],
  ['explore', 'week1/churn.gcs', '--out'],
])('%s %s never writes over the collector', (...command) => {
  const { status, stderr } = tricolor(...command, 'starter.ts', '--collector', './starter.ts');
  expect([status, stderr, read('starter.ts')]).toEqual([2, expect.stringContaining('it is the collector'), STARTER]);
});

it('the saved script fails by itself', () => {
  const checked = tricolor(
    'check',
    '--collector',
    './starter.ts',
    '--level',
    'basic',
    '--programs',
    '0',
    '--out',
    'f.gcs',
  );
  expect([checked.status, /\d+ passed, \d+ failed/.exec(checked.stdout)![0]]).toEqual([1, '5 passed, 4 failed']);
  expect(tricolor('run', 'f.gcs', '--collector', './starter.ts').stderr).toContain('should be dead');
  expect(tricolor('run', 'f.gcs', '--collector', './mine.ts').status).toBe(0);
});
