import { describe, expect, it } from 'vitest';
import { subjectOf } from '../own/load';
import { CONFORMANCE } from '../../core/check/conformance';
import { LEVELS, levelOf } from '../../core/check/levels';
import { generateProgram } from '../../core/check/programs/generate';
import { shrink } from '../../core/check/shrink';
import { conformanceTrial, randomTrial } from '../../core/check/standard';
import { attempt, type Subject } from '../../core/check/trial';
import { COLLECTORS } from '../../core/collectors/registry';
import { compile } from '../../core/language/compile';
import { changed, MARK_COMPACT, STARTER } from '../own/sources';

const findingOf = (name: string, subject: Subject, isThorough = true) =>
  attempt(
    {
      ...conformanceTrial(
        CONFORMANCE.find((program) => program.name === name)!,
        subject,
      ),
      isThorough,
    },
    subject,
  )!.finding;
const adding = (member: string) => changed('  markRoots(): void {', `  ${member}\n  markRoots(): void {`);

it.each([
  ['overlaps objects', 'allocation', 'violation', changed('top += bytes', 'top += bytes - 8')],
  [
    'skips globals',
    'roots',
    'violation',
    changed('this.reach(root.object, NULL)', 'root.frame && this.reach(root.object, NULL)'),
  ],
  ['does not trace', 'fields', 'violation', changed('this.reach(target, object);', '')],
  [
    'updates one slot only',
    'sharing',
    'violation',
    changed('this.allSlots(object)', 'this.allSlots(object).slice(0, 1)'),
  ],
  ['keeps its marks', 'garbage', 'assertion', changed('this.unmark(object);', '')],
  ['never collects', 'reuse', 'out-of-memory', STARTER],
  [
    'frees, and never reuses',
    'reuse',
    'out-of-memory',
    changed(
      '    this.state.top = this.heapStart;\n',
      '',
      changed(
        'this.state.top = to + this.sizeOf(to);',
        '',
        changed(
          'const bytes = this.sizeOf(object);',
          'if (!this.decide(object).live && this.decide(object).state === "free") { object += 8; continue; } const bytes = this.sizeOf(object);',
        ),
      ),
    ),
  ],
  ['hashes by address', 'hashes', 'violation', adding('*hash(object) { return object; }')],
  ['moves pinned objects', 'pins', 'assertion', changed('moves = true', 'moves = false')],
  ['forgets the weak tables', 'weak-references', 'violation', changed('host.weak.updateAddresses(', 'void (')],
  ['traces weak slots', 'weak-references', 'assertion', changed('this.strongSlots(', 'this.allSlots(')],
  ['has no weak phase', 'finalizers', 'violation', changed('    WEAK_PHASE,\n', '')],
  [
    'looks at what only the debugger keeps',
    'fields',
    'collector',
    changed(
      'this.workList.push(object);',
      'this.workList.push(object); this.host.clock.tick(+this.host.holdsObject(object));',
    ),
  ],
  [
    'writes to memory that it has not committed',
    'fields',
    'collector',
    changed(
      'this.state.top += bytes;',
      'this.state.top += bytes; this.host.clock.tick(++this.host.memory.i32[(this.host.memory.size >> 2) - 1] & 1);',
      changed(
        'this.unmark(object);',
        'this.unmark(object); this.host.clock.tick(this.host.memory.i32[(this.host.memory.size >> 2) - 1] && 1);',
      ),
    ),
  ],
  ['cannot be drawn', 'fields', 'collector', adding('describe() { throw new Error("no map"); }')],
])('a collector that %s fails %s', (_, name, kind, source) => {
  expect(findingOf(name, subjectOf(source))?.kind).toBe(kind);
});

it.each(COLLECTORS)('$name passes the conformance programs', (definition) => {
  const subject = { definition, flags: new Map([['collector', definition.name]]) };
  // Filling the heap is the slow part, and the tests of memory pressure do that.
  const names = CONFORMANCE.map(({ name }) => name).filter((name) => !name.startsWith('reuse'));
  expect(names.filter((name) => findingOf(name, subject, false))).toEqual([]);
});

it('a failure that only a random program finds is shrunk to a script that a correct collector passes', () => {
  const subject = subjectOf(changed('of this.strongSlots(object))', 'of this.strongSlots(object).slice(0, 1000))'));
  const trials = Array.from({ length: 10 }, (_, index) => randomTrial(index, 'basic', subject));
  const trial = trials.find((each) => attempt({ ...each, isThorough: false }, subject)!.finding)!;
  const steps = shrink({ ...attempt(trial, subject)!, text: trial.text }, subject);
  let step;
  while (!(step = steps.next()).done);
  const short = { ...trial, text: step.value.text, expected: undefined };
  expect(short.text.split('\n').length).toBeLessThan(30);
  expect(attempt(short, subject)!.finding!.kind).toBe('violation');
  expect(attempt(short, subjectOf(MARK_COMPACT))!.finding).toBeUndefined();
});

describe('a program uses nothing above its level', () => {
  const levelIn = (text: string) => levelOf(compile(text).program!);
  it.each(CONFORMANCE)('$name', ({ text, level }) => expect(levelIn(text(() => 1))).toBe(level));
  it.each(LEVELS)('random programs at %s', (level) => {
    const found = Array.from({ length: 8 }, (_, seed) => LEVELS.indexOf(levelIn(generateProgram(seed, level).text)));
    expect(LEVELS[Math.max(...found)]).toBe(level);
  });
});
