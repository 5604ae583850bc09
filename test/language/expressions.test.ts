import { describe, expect, test } from 'vitest';
import { failureOf, printed } from './running';

const MIN_INT = '((-2147483647) - 1)';
const NOISY = `
  int say(int n) { print(n); return n; }
  boolean yes(int n) { print(n); return true; }
  void both(int a, int b) {}`;

test.each([
  ['10 - 3 - 2', '9'],
  ['2 * 7 / 2', '6'],
  ['-2 + 3', '-5'],
  ['10 - 3 + 2', '5'],
  ['100 / 10 / 5', '50'],
  ['2 * 7 % 4', '6'],
  ['-2 - 3', '1'],
  ['!1 == 2', 'true'],
  ['false && false || true', 'false'],
  ['true || true && false', 'true'],
  ['!false && false', 'false'],
  ['--3', '3'],
  ['1 + 2 * 3 == 7', 'true'],
  ['010', '10'],
  ['2147483647 + 1', '-2147483648'],
  ['2147483647 * 2147483647', '1'],
  [`-${MIN_INT}`, '-2147483648'],
  ['(-7) / 2, " ", 7 / (-2)', '-3 -3'],
  ['(-7) % 2, " ", 7 % (-2), " ", (-4) % 2', '-1 1 0'],
  [`${MIN_INT} / (-1), " ", ${MIN_INT} % (-1)`, '-2147483648 0'],
  ['(-1) < 1, 1 <= 1, 1 > 1, 1 >= 2, 1 != 2', 'truetruefalsefalsetrue'],
  ['"a" == "a", "a" == "b", true == true', 'truefalsetrue'],
  ['alloc(0, 0) == alloc(0, 0), null == null', 'falsetrue'],
  ['null == false, alloc(0, 0) != true', 'falsetrue'],
  ['!alloc(0, 0), alloc(0, 0) && alloc(0, 0)', 'falsetrue'],
  ['"a\\n", null, gc()', 'a\\nnullnull'],
  ['"two\nlines"', 'two\nlines'],
])('print(%s) gives %j', (values, text) => expect(printed(`print(${values});`)).toBe(text));

test('a reference prints as its address', () => {
  expect(printed('print(alloc(0, 0));')).toMatch(/^0x[0-9A-F]{8}([0-9A-F]{8})?$/);
});

test('there is one null', () => {
  expect(printed('object o = alloc(1, 0); print(null == o.object[0], o.object[0] == null);')).toBe('truetrue');
});

test('handles are equal only to themselves', () => {
  const body = 'object o = alloc(0, 0); weakref a = weakRef(o); weakref b = a; print(a == b, a == weakRef(o));';
  expect(printed(body)).toBe('truefalse');
});

describe('order of evaluation', () => {
  test.each([
    ['int x = say(1) - say(2) - say(3);', '1 2 3'],
    ['boolean b = yes(1) || yes(2);', '1 2'],
    ['boolean b = !yes(1) && yes(2);', '1 2'],
    ['both(say(1), say(2));', '1 2'],
    ['object o = alloc(say(1), say(2), yes(3), say(4));', '1 2 3'],
    ['print(say(1), say(2));', '1 2 12'],
    ['object o = alloc(0, 2); o.int[say(1)] = say(2);', '1 2'],
    ['assert(yes(1), say(2));', '1'],
    ['if (!yes(1)) {} elif (yes(2)) {} elif (yes(3)) {}', '1 2'],
    ['int x = 5; x = (x + 1) * (x + 2); print(x);', '42'],
  ])('%s', (body, order) => expect(printed(body, NOISY).replaceAll('\n', ' ')).toBe(order));

  test('a store checks for null last', () => {
    expect(failureOf('object o = null; o.int[say(1)] = say(2);', NOISY).output).toEqual(['1', '2']);
  });

  test('a wrong kind fails only after both operands', () => {
    expect(failureOf('print(say(1) && say(2));', NOISY).output).toEqual(['1', '2']);
  });
});

describe('run-time errors', () => {
  test.each([
    ['print(1 / 0);', /zero/],
    ['print(1 % 0);', /zero/],
    ['print(-1 < 2);', /needs an int/],
    ['print("a" + "b");', /needs an int/],
    ['print(!1);', /needs a boolean/],
    ['assert(1, "x");', /needs a boolean/],
    ['int n = "x"; print(n + 1);', /string/],
    ['object o = null; print(o != null && o.int[0] == 1);', /null/],
    ['object o = null; print(o.object[0]);', /null/],
    ['print(hash(null));', /null/],
    ['object o = alloc(1, 2); print(o.object[1]);', /1/],
    ['object o = alloc(2, 1); o.int[1] = 0;', /1/],
    ['object o = alloc(1, 1); print(o.int[-1]);', /-1/],
    ['object o = alloc(-1, 0);', /-1|negative/],
    ['object o = alloc(0, -1);', /-1|negative/],
    ['print(random(2, 1));', /random/],
    ['print(random(0, 2147483647));', /random/],
  ])('%s', (body, message) => {
    expect(failureOf(`\n${body}`)).toMatchObject({
      kind: 'error',
      message: expect.stringMatching(message),
      span: { line: 3 },
      output: [],
    });
  });

  test('one that is foreseen does no harm until it is reached', () => {
    expect(printed('if (false) { print("a" + "b"); } print("fine");')).toBe('fine');
  });
});
