import { describe, expect, it } from 'vitest';
import { subjectOf } from './load';
import { attempt, prepareTrial, withinTicks } from '../../core/check/trial';
import { Machine } from '../../core/machine/machine';
import { describeFailure } from '../../server/describe-failure';
import { changed, lineOf, MARK_COMPACT, TRY } from './sources';

const POP = 'const object = this.workList.pop();';

function run(source: string) {
  return attempt({ text: TRY, options: { hangLimit: 1 }, isOverLimit: withinTicks(1e9) }, subjectOf(source))!;
}

function checkedAt(at: string) {
  const invariant = `{ name: 'mine', statement: 'never', at: ${at}, check: () => ({ detail: 'no', objects: [] }) }`;
  return changed('  phases: [', `  invariants: [${invariant}],\n  phases: [`);
}

describe('a report has the line of the mistake', () => {
  const atPop = (code: string, before = '') => before + changed(POP, `${POP} ${code} // here`);
  it.each([
    ['a throw', atPop('throw new Error("oops");'), /threw Error: oops/],
    ['a misuse of the interface', atPop('this.sizeOf(object + 8);'), /no object starts at 0x/],
    ['a loop with no end', atPop('while (true) {}'), /hangs/],
    ['recursion with no end', atPop('const again = () => again(); again();'), /call stack/],
    ['Math.random', atPop('Math.random();'), /not deterministic: it calls Math\.random/],
    ['the time', atPop('Date.now();'), /not deterministic: it calls Date\.now/],
    ['process.exit', atPop('process.exit(0);'), /calls process\.exit\(\)/],
    [
      'a misspelt import',
      atPop('void NUL;', "import { NUL } from 'tricolor';"),
      /imports NUL, which tricolor does not export\. Did you mean 'NULL'\?/,
    ],
    ['a new field', atPop('this.count = 1;'), /not deterministic: it changes the field count/],
    ['a variable of the file', atPop('count++;', 'let count = 0;'), /it changes the variable count/],
    ['a Set of the file', atPop('seen.add(object);', 'const seen = new Set();'), /it changes a Set/],
    ['an array of the file', atPop('seen.push(object);', 'const seen = [];'), /it changes an array/],
    ['a broken invariant', atPop('this.free(object);'), /invariant broken: no reachable object is freed/],
  ])('%s', (_, source, message) => {
    const { failure } = run(source).finding!;
    expect(failure!.message).toMatch(message);
    expect(failure!.trace![0]).toMatchObject({ line: lineOf('// here', source), text: expect.stringContaining(POP) });
  });

  it('a throw in a callback, in a file named as a second download is', () => {
    const source = changed(POP, `${POP} [1].forEach(() => {\nthrow new Error('oops'); // here\n});`);
    const subject = subjectOf(source, { name: 'mine (1).ts' });
    const { trace } = attempt({ text: TRY, isOverLimit: withinTicks(1e9) }, subject)!.finding!.failure!;
    expect(trace!.slice(0, 2)).toMatchObject([{ line: lineOf('// here', source) }, { name: 'trace' }]);
  });

  it('a syntax error', () => {
    expect(() => subjectOf(changed(POP, 'const object = ;'))).toThrow(
      new RegExp(`syntax error.*mine.ts:${lineOf(POP)}`, 's'),
    );
  });
});

it.each([
  ['exports nothing', 'export const x = 1;', /must `export default`/],
  ['has no name', changed("name: 'mark-compact',", ''), /needs name/],
  ['imports what is not there', `import './gone';\n${MARK_COMPACT}`, /there is no file \.\/gone/],
  ['ends the process as it loads', `process.exit(0);\n${MARK_COMPACT}`, /calls process\.exit/],
  ['imports a default', `import all from 'tricolor'; void all.NULL;\n${MARK_COMPACT}`, /Import by name/],
  ['lists a phase by its name alone', changed('    WEAK_PHASE,\n', "    'weak',\n"), /each phase needs name/],
  ['checks an invariant at the name of a phase', checkedAt("['mark']"), /"mine" whose `at` must list/],
  ['checks an invariant nowhere', checkedAt('undefined'), /"mine" whose `at` must list/],
  ['does not say whether it moves', changed('readonly moves = true;', ''), /needs moves/],
  ['collects in a generator', changed('  collect(', '  *collect('), /needs collect, which is a plain method/],
  ['collects asynchronously', changed('  collect(', '  async collect('), /needs collect, which is a plain method/],
  ['names its own method sweep', MARK_COMPACT.replaceAll('plan()', 'sweep()'), /has a method sweep/],
])('a collector that %s is refused', (_, source, message) => {
  expect(() => run(source)).toThrow(message);
});

it.each(["['collection']", '[WEAK_PHASE]'])('an invariant of its own is checked at %s', (at) => {
  expect(run(checkedAt(at)).finding!.failure!.violation!.invariant).toBe('mine');
});

it.each([
  [
    'never takes up a request',
    changed('  markRoots(): void {', '  hasWork() { return false; }\n  markRoots() {'),
    /hangs: hasWork\(\) is false/,
  ],
  [
    'never ends a cycle',
    changed('  markRoots(): void {', '  *packet() {}\n  markRoots() {'),
    /hangs: the script has been kept waiting/,
  ],
  [
    'gives no address',
    changed('    this.state.top += bytes;\n    return object;', ''),
    /takeRoom\(\) returned undefined/,
  ],
])('a collector that %s is told so', (_, source, message) => {
  expect(run(source).finding!.message).toMatch(message);
});

describe('the verifier never takes garbage for reachable in the middle of a compaction', () => {
  const putsOff = changed(
    '  readonly survivors',
    '  readonly dead = this.host.store.list();\n  readonly survivors',
    changed('this.free(object);', 'this.dead.push(object);'),
  );
  const freeBelow = (end: string) => `for (const each of this.dead.view()) if (each < ${end}) this.free(each);
    const rest = [...this.dead.view()].filter((each) => each >= ${end});
    this.dead.length = 0;
    for (const each of rest) this.dead.push(each);`;

  it.each([
    ['after the references are updated', 'this.slideDown();', 'this.heapEnd'],
    ['between the slides', 'this.slide(object, to);', 'object'],
  ])('when the dead are freed %s', (_, before, end) => {
    const { finding, output } = run(changed(before, `${freeBelow(end)} ${before}`, putsOff));
    expect([finding, output[1]]).toEqual([undefined, expect.stringContaining('after: 4 live')]);
  });

  it('when they are never freed, which is reported as that', () => {
    expect(run(putsOff).finding!.message).toMatch(/over 0x4000, which is dead: free\(\) it first/);
  });

  it('and still sees a slide over a survivor', () => {
    expect(run(changed('next += bytes;', '')).finding!.failure!.violation!.invariant).toBe('reachable-not-overwritten');
  });
});

it('CRLF and a byte-order mark change neither the run nor the hash', () => {
  const saved = `\ufeff${MARK_COMPACT.replaceAll('\n', '\r\n')}`;
  const hashOf = (source: string) => subjectOf(source).own!.source.hash;
  expect(run(saved).output).toEqual(run(MARK_COMPACT).output);
  expect(hashOf(saved)).toBe(hashOf(MARK_COMPACT));
  expect(hashOf(`${MARK_COMPACT};`)).not.toBe(hashOf(MARK_COMPACT));
});

describe('a collector without WEAK_PHASE', () => {
  const WEAK = 'weakref w() { return weakRef(alloc(0, 1)); } void main() { weakref r = w(); gc(); assert(false, ""); }';
  const without = changed('    WEAK_PHASE,\n', '');
  it.each([
    ['gets a hint when the script needs it', without, WEAK, true],
    ['gets none when it does not', without, 'void main() { gc(); assert(false, ""); }', false],
    ['is the only kind that does', MARK_COMPACT, WEAK, false],
  ])('%s', (_, source, text, hasHint) => {
    const logged = [];
    const machine = new Machine(prepareTrial({ text }, subjectOf(source)).run, {
      print() {},
      log: (line) => logged.push(line),
    });
    const report = describeFailure(machine, machine.run().failure, 'f', text);
    expect([report, logged.join()].map((said) => said.includes('WEAK_PHASE'))).toEqual([hasHint, hasHint]);
  });
});
