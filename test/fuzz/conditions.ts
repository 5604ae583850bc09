// An expression gives a value or a QueryError with a true place, and changes nothing.
import assert from 'node:assert/strict';
import { Dice } from '../../core/check/programs/dice';
import { digest } from '../../core/machine/digest';
import { topFrame } from '../../core/machine/frames';
import { compileQuery } from '../../core/query/compile';
import { complete } from '../../core/query/complete';
import { fieldNames, fieldsOf } from '../../core/query/event-fields';
import { namesInFrame } from '../../core/query/names';
import { QueryError } from '../../core/query/query-error';
import { COLLECTOR_NAMES, run } from '../run';
import { damageText } from './damage';

const EXPRESSIONS_PER_SEED = 200;

export const SCRIPT = `type Node { Node next; int value; }
int total = 0;
tracker litter() { return track(alloc(Node)); }
void bury(object dead) { total = total + 1; }
void work(Node a) { a.value = a.value + 1; alloc2(); }
void alloc2() { object o = alloc(2, 2); addFinalizer(bury, o); }
void main() {
  Node a = alloc(Node); a.next = alloc(Node);
  object o = alloc(1, 2); o.object[0] = a;
  tracker gone = litter(); weakref weak = weakRef(a.next);
  ephemeron pair = ephemeron(a, o); weakhandle handle = tag(o);
  interior inside = interiorOf(o, 1);
  string s = "hi"; int zero = 0;
  spawn(work, a);
  gc();
  a.next = null;
  while (zero < 3) { alloc2(); zero = zero + 1; print(zero); gc(); }
}`;

const VARIABLES = 'a o gone weak pair handle inside s zero total'.split(' ');
const EVENT_FIELDS = fieldsOf('mark');
const LITERALS = '0 1 2147483647 9007199254740991 null true "hi" "" #0 #1 #4 #99 0x0 0x4000 0x4021 0xffffffff'.split(
  ' ',
);
const MEMBERS = '.next .value .referent .key .length .constructor .__proto__'.split(' ');
const OPERATORS = '+ - * / % == != < <= > >= && ||'.split(' ');

export function expression(dice: Dice, names: readonly string[] = VARIABLES, depth = dice.between(0, 3)): string {
  const inner = () => expression(dice, names, dice.between(0, depth - 1));
  if (depth === 0) return dice.pick(dice.chance(55) ? names : LITERALS);
  return dice.pick([
    () => `${inner()} ${dice.pick(OPERATORS)} ${inner()}`,
    () => `${dice.pick(['-', '!', ''])}(${inner()})`,
    () => `${inner()}${dice.pick(MEMBERS)}`,
    () => `${inner()}.${dice.pick(['int', 'object'])}[${inner()}]`,
  ])();
}

export function condition(dice: Dice, names: readonly string[] = EVENT_FIELDS): string {
  const text = expression(dice, names);
  return dice.chance(25) ? damageText(dice, text) : text;
}

export function tryConditions(seed: number): string[] {
  const dice = new Dice(seed);
  const options = { collector: dice.pick(COLLECTOR_NAMES), heap: '1M', poison: dice.chance(30) };
  const { machine } = run(SCRIPT.replace(/}$/, 'assert(false, "stay"); }'), options, { identities: true });
  const frame = topFrame(machine.program, machine.scheduler.scriptThreads.members[0]);
  const before = digest(machine);
  const outcomes = Array.from({ length: EXPRESSIONS_PER_SEED }, () => {
    const cell = dice.pick([0, machine.heapStart + 8 * dice.between(0, 30)]);
    const [names, context] = dice.chance(60)
      ? [namesInFrame(machine, frame.pc), frame]
      : [fieldNames(machine, EVENT_FIELDS), { kind: 'mark', cell }];
    const text = condition(dice, [...names.keys()]);
    try {
      complete(text.slice(0, dice.between(0, text.length)), machine, names);
      const value = compileQuery(text, machine, names).read(context);
      assert(value !== undefined && !Number.isNaN(value), `it gives ${value}`);
      return 'evaluated';
    } catch (error) {
      if (!(error instanceof QueryError)) throw new Error(`${JSON.stringify(text)}: ${error}`, { cause: error });
      const { start = 0, end = 0 } = error.range ?? {};
      assert(0 <= start && start <= end && end <= text.length, `${text}: a place is outside the text`);
      assert.doesNotMatch(error.message, /undefined|\[object O|NaN/, `${text}: ${error.message}`);
      return 'refused';
    }
  });
  assert.equal(digest(machine), before);
  return outcomes;
}
