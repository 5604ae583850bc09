import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectClean, expectDiagnostics, inMain } from './marked';

const LOCALS = 'int a = 1; int b = 2; int c = 3; boolean p = true; boolean q = true; object o = null; object r = o;';

describe('warns of', () => {
  test.each([
    ['print(a - b «-» c);', "'a - (b - c)'"],
    ['print(a - b «+» c);', "'a - (b + c)'"],
    ['print(a + b - c «+» 1);', "'a - (b + c)'"],
    ['print(a - b * 2 «-» c);', "'a - (b - c)'"],
    ['print(a / b «*» c);', "'a / (b * c)'"],
    ['print(a * b «/» c);', "'a * (b / c)'"],
    ['print(a * b «%» c);', "'a * (b % c)'"],
    ['print(a % b «%» c);', "'a % (b % c)'"],
    ['print(«-»2 + 3);', "'-(a + b)'"],
    ['print(p && q «||» p);', "'a && (b || c)'"],
    ['print(o != null «&&» o.int[0] == 1);', "'o' is null"],
    ['print((null != o) «&&» p && (hash(o) == 1));', "'o' is null"],
    ['print((p && o != null) «&&» o.int[0] == 1);', "'o' is null"],
    ['print(o == null «||» o.int[0] == 1);', "'o' is null"],
    ['print(!o «||» o.int[0] == 1);', "'o' is null"],
    ['print(o «&&» o.object[0]);', "'o' is null"],
    ['print(b != 0 «&&» a / b > 1);', "'b' is zero"],
    ['print(a < b «&&» o.int[a] == 1);', "'a' is out of range"],
    ['a = «"x"»;', 'declared as an int'],
    ['weakref w = «null»;', 'declared as a weakref'],
    ['print(«"a"» + "b");', 'will fail'],
    ['print(«1» && 1);', 'will fail'],
    ['assert(«a», "an int has no truth");', 'will fail'],
    ['print(o «==» p);', 'always false'],
    ['o = alloc(1, 1, true, «a»);', 'never evaluates'],
    ['spawn(main, «1»);', 'never sees'],
  ])('%s', (body, words) => expectDiagnostics('warning', inMain(`${LOCALS} ${body}`), words));

  test.each([
    ['int f() { «}»', 'gives 0'],
    ['object f(boolean b) { if (b) { return null; } «}»', 'gives null'],
    ['boolean f(boolean b) { while (b) { return b; } «}»', 'gives false'],
  ])('%s', (definition, words) => expectDiagnostics('warning', inMain('', definition), words));
});

describe('says nothing of', () => {
  test.each([
    'a + b + c, a + b - c, a * b * c, a - b * c, a * b - c',
    '(a - b) - c, a - (b - c), a / (b * c)',
    '-a, -a * b, -a / b, -(a + b), (-a) + b',
    'p && q && p, p || q || p, p || q && p, (p && q) || p, !p && q, !p == q',
    'o != null && r.int[0] == 1, o != null || o.int[0] == 1, o != null && o == r',
    'o.int[0] == 1 && o != null',
    'b != 0 && b / a > 1, a < b && o.int[c] == 1',
  ])('%s', (values) => expectClean(inMain(`${LOCALS} print(${values});`)));

  test.each([
    'int f(boolean b) { if (b) { return 1; } elif (!b) { return 2; } else { return 3; } }',
    'int f() { while (true) { return 1; } }',
    'int f() { assert(false, "unreachable"); }',
  ])('%s', (definition) => expectClean(inMain('', definition)));

  test('a main that returns nothing', () => expectClean('int main() {}'));

  test('the workloads', () => {
    const folder = new URL('../../bench/workloads/', import.meta.url);
    const scripts = fs.readdirSync(folder).filter((name) => name.endsWith('.script'));
    expect(scripts).not.toEqual([]);
    for (const name of scripts) expectClean(fs.readFileSync(new URL(name, folder), 'utf8'));
  });
});
