import fc from 'fast-check';
import { expect, test } from 'vitest';
import { digest } from '../../core/machine/digest';
import { topFrame } from '../../core/machine/frames';
import { compileCondition, compileQuery } from '../../core/query/compile';
import { complete } from '../../core/query/complete';
import { namesInFrame } from '../../core/query/names';
import { QueryError } from '../../core/query/query-error';
import { run } from '../run';

const { machine } = run(
  `type Node { Node next; int value; }
  tracker litter() { return track(alloc(Node)); }
  void main() {
    Node a = alloc(Node); Node b = alloc(Node);
    a.next = b; a.value = 1; b.value = 2;
    object o = alloc(1, 2); o.object[0] = a; o.int[1] = 7;
    tracker gone = litter(); tracker kept = track(b);
    weakref weak = weakRef(b);
    interior inside = interiorOf(o, 1);
    string s = "hi"; int zero = 0; int where = addressOf(a);
    gc();
  }`,
  // It frees the dead within the collection.
  { collector: 'marksweep' },
  { identities: true },
);
const frame = topFrame(machine.program, machine.scheduler.scriptThreads.members[0]);
const names = namesInFrame(machine, frame.pc);
const evaluate = (text: string) => compileQuery(text, machine, names).read(frame);

test.each([
  ['10 - 3 - 2', 5],
  ['-2 + 3 * 4', 10],
  ['-7 / 2', -3],
  ['-1 / 2', 0],
  ['2147483647 + 1', 2147483648],
  ['true || false && false', true],
  ['1 < 2 == 2 < 3', true],
  ['!a == false', true],
  ['a.next.value', 2],
  ['o.object[zero].next.int[0] + o.int[a.value]', 9],
  ['b.next != null && b.next.value == 1', false],
  ['zero == 0 || 1 / zero > 0', true],
  ['s == "hi"', true],
  ['#2.value', 2],
  ['a.next == #2 && a != #2 && #99 != a', true],
  ['weak.referent == b && kept == b && kept.value == 2', true],
  ['gone == #4 && gone != null', true],
  ['inside.int[1]', 7],
  ['a == where && (a + 8) - a == 0x8', true],
  ['(a + 8).value', 1],
  ['cycle == 1 && phase == "" && scope == "full"', true],
])('%s is %s', (text, value) => expect(evaluate(text)).toBe(value));

test.each([
  ['', /empty/],
  ['1 +', /unfinished after '\+'/],
  ['(1', /unfinished/],
  ['1 2', /Unexpected '2' at column 3/],
  ['zero = 1', /Write '=='/],
  ['hash(a)', /cannot be called/],
  ['s == "hi', /second double quote/],
  ['zeor', /Did you mean 'zero'/],
  ['a.nxet', /Did you mean 'next'/],
  ['a.next[0]', /Only .int and .object/],
  ['s == 1', /Cannot compare a string with an int/],
  ['s + 1', /needs numbers, not a string/],
  ['1 < 2 < 3', /not a boolean/],
  ['s', /neither true nor false/],
  ['"ful" == scope', /one of eden, full/],
  ['0x100000000', /too large/],
  ['('.repeat(900), /brackets/],
  ['1'.repeat(1001), /1000 characters/],
])('%j is refused before it runs', (text, message) => {
  expect(() => compileCondition(text, machine, names)).toThrow(message);
});

test.each([
  ['b.next.value', /'value' of null/],
  ['o.value', /#3 object has no field 'value'/],
  ['o.int[2]', /no int\[2\]/],
  ['o.object[-1]', /no object\[-1\]/],
  ['zero.next', /not a reference/],
  ['gone.value', /#4, which has been freed/],
  ['#4.value', /#4 has been freed/],
  ['0x8.next', /no object/],
  ['1 % zero', /Division by zero/],
  ['a.value == s', /Cannot compare/],
])('%s fails when it runs', (text, message) => {
  const { read } = compileQuery(text, machine, names);
  expect(() => read(frame)).toThrow(message);
});

test('arithmetic and comparison agree with JavaScript', () => {
  const operand = fc.integer({ min: -20, max: 20 });
  const sum = fc
    .tuple(operand, fc.array(fc.tuple(fc.constantFrom('+', '-', '*'), operand), { maxLength: 5 }))
    .map((parts) => parts.flat(2).join(' '));
  const comparison = fc.tuple(sum, fc.constantFrom('<', '<=', '>', '>=', '==', '!='), sum);
  const condition = fc
    .tuple(comparison, fc.array(fc.tuple(fc.constantFrom('&&', '||'), comparison), { maxLength: 4 }))
    .map((parts) => parts.flat(3).join(' '));
  fc.assert(fc.property(fc.oneof(sum, condition), (text) => evaluate(text) === new Function(`return ${text}`)()));
});

test('any text gives a value or a QueryError, and changes nothing', () => {
  const before = digest(machine);
  const pieces =
    'a o gone weak inside s null 0 #2 #4 0x4020 0xffffffff . .next .int[ .object[ ] ( ) - ! * / == < && " é';
  const texts = fc.array(fc.constantFrom(...pieces.split(' ')), { maxLength: 6 }).map((parts) => parts.join(' '));
  const isHandled = (text: string) => {
    try {
      return evaluate(text) !== undefined;
    } catch (error) {
      return error instanceof QueryError;
    }
  };
  fc.assert(fc.property(texts, isHandled), { numRuns: 3000 });
  expect(digest(machine)).toBe(before);
});

test('the longest expressions fit the stack', () => {
  expect(evaluate(`${'1+'.repeat(499)}1`)).toBe(500);
  expect(evaluate(`${'!'.repeat(998)}a`)).toBe(true);
});

test.each([
  'zero + «zeor» > 1',
  'a.next.«valeu» == 1',
  'zero == 0 && «s > 1»',
  'zero == 0 && «(s)»',
  'phase == «"swep"»',
  'zero «=» 1',
  'zero «>»  ',
  '1 + «99999999999999999999»',
  '1 + «-s»',
  'a.«next»[0]',
])('an error knows its place: %s', (marked) => {
  const range = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
  expect(() => compileQuery(marked.replace(/[«»]/g, ''), machine, names)).toThrow(expect.objectContaining({ range }));
});

test.each([
  ['1 + ze', ['1 + zero']],
  ['!KE', ['!kept']],
  ['a.v', ['a.value']],
  ['a.next.i', ['a.next.int[0]']],
  ['scope != ', ['scope != "eden"', 'scope != "full"']],
  ['scope == f', ['scope == "full"']],
  ['s == "x" && scope=="f', ['s == "x" && scope=="full"']],
  ['s == "ze', []],
  ['zero ', []],
  ['#1', []],
])('%s is completed', (text, expected) => {
  const { start, items } = complete(text, machine, names);
  expect(items.map((item) => text.slice(0, start) + item.text)).toEqual(expected);
});
