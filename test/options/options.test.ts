import { describe, expect, it } from 'vitest';
import { readSettings } from '../../core/options/table';
import { prepare } from '../../core/prepare';
import { run } from '../run';

const prepared = (lines: string, overrides = {}) => prepare(`${lines}\nvoid main() {}`, readSettings(overrides));
const messages = (lines: string, overrides = {}) =>
  prepared(lines, overrides).diagnostics.map((d) => `${d.severity}: ${d.message}`);

describe('spelling', () => {
  it.each(['gc-threads', 'gcThreads', 'GCThreads', 'gc_threads', 'threads'])('reads option %s', (name) => {
    expect(prepared(`option ${name} " 3 ";`).run!.settings.get('gc-threads')).toBe(3);
  });

  it.each(['64M', '64m', '64 MB', '64MiB', '65536k', '0.0625G', 67108864])('reads the size %s', (heap) => {
    expect(readSettings({ heap }).get('heap')).toBe(64 * 2 ** 20);
  });

  it('reads choices and booleans in any case, and a bare boolean as true', () => {
    const { definition, settings } = prepared(
      'option Collector "MarkSweep"; option verify; option ignoreSystemGC "TRUE";',
    ).run!;
    expect([definition.name, settings.get('verify'), settings.get('ignore-system-gc')]).toEqual([
      'marksweep',
      true,
      true,
    ]);
  });

  it.each([
    [{ collector: 'g1' }, /one of jsc, marksweep.*not "g1"/],
    [{ colector: 'jsc' }, /unknown option "colector"; the options are collector, heap, /],
    [{ heap: '1,5M' }, /a size such as/],
    [{ heap: '2G' }, /from 512 B to 1024 MB/],
    [{ seed: 1.5 }, /whole number/],
    [{ gcThreads: [] }, /whole number from 1 to 64/],
    [{ verify: null }, /true, false/],
  ])('refuses %j', (given, message) => {
    expect(() => readSettings(given)).toThrow(message);
  });
});

describe('precedence', () => {
  it('lets flags win over the script, and heap over the Harness sizes', () => {
    expect(prepared('option seed "4";', { seed: 5 }).run!.settings.get('seed')).toBe(5);
    expect(prepared('option baseHeap "9m";', { heap: '1M' }).run!.settings.get('heap')).toBe(2 ** 20);
  });

  it('sizes the heap for the largest of the Harness sizes', () => {
    const heap = (lines) => prepared(lines).run!.settings.get('heap');
    expect(heap('option initHeap "1m"; option maxHeap "8m";')).toBe(heap('option baseHeap "8m";'));
    expect(heap('option baseHeap "17408m";')).toBe(2 ** 30);
  });

  it('raises a heap that is too small for one block, and says so', () => {
    expect(messages('option heap "4K";')).toEqual([expect.stringContaining('raised to 16 KB')]);
  });

  it('understands the plans and the gcEvery of the Harness', () => {
    const { definition, settings } = prepared('option plan "MS"; option gcEvery "ALLOC";').run!;
    expect([definition.name, settings.get('gc-every')]).toEqual(['marksweep', 1]);
  });

  it.each([
    ['MarkSweep', 'marksweep'],
    ['Poisoned', 'poisoned'],
    ['SS', 'semispace'],
    ['SemiSpace', 'semispace'],
  ])('takes the plan %s for %s', (plan, collector) => {
    expect(prepared(`option plan "${plan}";`).run!.definition.name).toBe(collector);
  });
});

describe('options with no effect', () => {
  it.each([
    'verbose "3"',
    'baseHeap64 "1m"',
    'plan "GenRC"',
    'gcEvery "SAFEPOINT"',
    'fullHeapSystemGC "false"',
    'timeout "5"',
  ])('accepts %s, and says so', (line) =>
    expect(messages(`option ${line};`)).toEqual([expect.stringMatching(/^note: option \w+ has no effect: /)]),
  );

  it("says so of another collector's options, and of a repeated line", () => {
    expect(messages('option scribble;', { collector: 'marksweep' })).toEqual([
      'note: option scribble has no effect on marksweep',
    ]);
    expect(prepared('', { collector: 'marksweep', scribble: true }).notices).toEqual([
      'option scribble has no effect on marksweep',
    ]);
    expect(messages('option seed "1"; option seed "2";')).toEqual([expect.stringContaining('an earlier line')]);
  });

  it('refuses an unknown line, at its place', () => {
    const { run: runnable, diagnostics } = prepared('\noption heapp "1m";');
    expect([runnable, diagnostics[0].span.line]).toEqual([undefined, 2]);
  });

  it('logs what setOption cannot apply, and goes on', () => {
    const calls = ['fullHeapSystemGC=true', 'plan=MS', 'nonsense=1', 'gcEvery=x', 'gcEvery=ALLOC'].map(
      (s) => `setOption("${s}");`,
    );
    const { log, output } = run(
      `void main() { ${calls.join(' ')} object a = alloc(0, 0); a = alloc(0, 0); gcWait(); print(gcCount()); }`,
    );
    expect(log.map((line) => line.split('"')[1])).toEqual(['plan=MS', 'nonsense=1', 'gcEvery=x']);
    expect(output).toEqual(['2']);
  });
});
