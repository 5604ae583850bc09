import { describe, expect, test } from 'vitest';
import { failureOf, outputOf, printed } from './running';

const PAIR = 'type pair { int tag; pair rest; object payload; int size; }';

describe('variables', () => {
  test("main's parameters hold the starting values", () => {
    const text =
      'void main(int i, boolean b, string s, object o, weakref w) { print(i, b, s, o, getWeakReferent(w)); }';
    expect(outputOf(text)).toEqual(['0falsenullnull']);
    expect(outputOf(`int g = 1; ${text}`)).toEqual(['0falsenullnull']);
  });

  test.each([
    ['int i = 0; while (i < 3) { int kept; kept = kept + 1; print(kept); i = i + 1; }', '1\n2\n3'],
    ['int self = self + 1; print(self);', '1'],
    ['if (true) { int x = 5; } if (true) { int x = x + 1; print(x); }', '1'],
  ])('%s', (body, text) => expect(printed(body)).toBe(text));

  test('each call starts them afresh', () => {
    expect(printed('f(); f();', 'void f() { int n; n = n + 1; print(n); }')).toBe('1\n1');
  });

  test.each([
    ['int n = "x"; print(n);', 'x'],
    ['int n = "x"; int m = n; n = 2; print(m, n + 1);', 'x3'],
    ['int n = true; show(n); show(3);', 'true\n3'],
    ['string s; if (false) { s = 1; } print("[", s, "]");', '[]'],
    ['boolean b = alloc(0, 0); if (b) { print(!b); } b = null; print(b || false);', 'false\nfalse'],
    ['weakref w = null; w = weakRef(null); print(getWeakReferent(w));', 'null'],
    ['int n = alloc(0, 1); object o = n; o.int[0] = 7; o = null; gc(); o = n; print(o.int[0]);', '7'],
  ])('assignment is unchecked: %s', (body, text) => expect(printed(body, 'void show(int n) { print(n); }')).toBe(text));
});

describe('control', () => {
  test('conditions are tried in order', () => {
    const sign = 'int sign(int n) { if (n < 0) { return -1; } elif (n < 1) { return 0; } else { return 1; } }';
    expect(printed('print(sign(-5), sign(0), sign(5));', sign)).toBe('-101');
  });

  test('a loop may test an object', () => {
    const body = 'object o = alloc(1, 0); o.object[0] = alloc(1, 0); while (o) { print("cell"); o = o.object[0]; }';
    expect(printed(body)).toBe('cell\ncell');
  });

  test('a failed assertion prints its message and ends the run', () => {
    expect(failureOf('assert(1 > 2, "one ", 1); print("never");')).toMatchObject({
      kind: 'assertion',
      output: ['one 1'],
    });
  });

  const FILL = 'object all = null; while (true) { object o = alloc(1, 100000); o.object[0] = all; all = o; }';

  test('running out of memory fails, unless this thread expects it', () => {
    expect(failureOf(FILL).kind).toBe('out-of-memory');
    expect(printed(`expect(OutOfMemory); print("filling"); ${FILL}`)).toBe('filling');
    const other = `void fill() { ${FILL} }`;
    expect(failureOf('expect(OutOfMemory); spawn(fill); barrierWait("never", 2);', other).kind).toBe('out-of-memory');
  });

  test('an unmet expectation fails', () => expect(failureOf('expect(OutOfMemory);').message).toMatch(/expect/i));
});

describe('functions', () => {
  test('come in any order, recurse, and take arguments by value', () => {
    const text = `
      int main() { int n = 7; print(even(n), n); return 3; }
      boolean even(int n) { if (n == 0) { return true; } n = n - 1; return odd(n); }
      boolean odd(int n) { if (n == 0) { return false; } return even(n - 1); }`;
    expect(outputOf(text)).toEqual(['false7']);
  });

  test('recurse 200,000 deep', () => {
    const depth = 'int depth(int n) { if (n == 0) { return 0; } return 1 + depth(n - 1); }';
    expect(printed('print(depth(200000));', depth)).toBe('200000');
  });

  test('give the starting value when they reach their end', () => {
    expect(printed('print(i(), b(), s(), o());', 'int i() {} boolean b() {} string s() {} object o() {}')).toBe(
      '0falsenull',
    );
  });

  test('may return an object as a boolean', () => {
    const isSet = 'boolean isSet(object o) { return o; }';
    expect(printed('print(isSet(null), isSet(alloc(0, 0)) == true);', isSet)).toBe('falsetrue');
  });

  test('have a name space apart from types and variables', () => {
    const definitions = 'type same { int same; } int same() { return 4; }';
    expect(printed('same same = alloc(same); same.same = same(); print(same.same);', definitions)).toBe('4');
  });

  test('a type below does not capture a variable', () => {
    const text = 'void main() { int n = 2; object o = alloc(n, 0); print(o.object[1]); } type n { int v; }';
    expect(outputOf(text)).toEqual(['null']);
  });
});

describe('objects', () => {
  test.each([
    ['object o = alloc(2, 2, true); print(o.object[1], o.int[1]);', 'null0'],
    ['pair p = alloc(pair); object raw = p; raw.int[1] = 4; print(p.tag, p.size);', '04'],
    [
      'pair p = alloc(pair, false); p.payload = p; object raw = p; print(raw.object[0], raw.object[1] == p);',
      'nulltrue',
    ],
    ['pair p = alloc(0, 1); p.tag = 3; print(p.tag);', '3'],
  ])('%s', (body, text) => expect(printed(body, PAIR)).toBe(text));

  test('a member is checked against the actual object', () => {
    expect(failureOf('pair p = alloc(0, 1); p.size = 1;', PAIR).kind).toBe('error');
  });

  test('types may refer to each other in any order', () => {
    const text = `void main() { A a = alloc(A); B b = alloc(B); a.b = b; b.a = a; print(b.a == a, hash(a) == hash(b.a)); }
      type A { B b; } type B { A a; }`;
    expect(outputOf(text)).toEqual(['truetrue']);
  });

  test('a boolean member reads as 0 and cannot be stored to', () => {
    const flagged = 'type T { boolean flag; }';
    expect(failureOf('T t = alloc(T); print(t.flag); t.flag = true;', flagged).output).toEqual(['0']);
  });
});

describe('globals', () => {
  test('are initialised in order, before main', () => {
    const text = `int a = next(); void main() { print(a, b, unset, count); }
      int next() { count = count + 1; return count; } int b = a + next(); object unset; int count;`;
    expect(outputOf(text)).toEqual(['13null2']);
  });

  test('are read where they stand in an expression', () => {
    expect(printed('print(g + bump(), g);', 'int g = 1; int bump() { g = 5; return 1; }')).toBe('25');
  });

  test('may be shadowed', () => {
    expect(printed('if (true) { string g = "local"; print(g); } print(g);', 'int g = 1;')).toBe('local\n1');
  });

  test('are roots', () => {
    expect(
      printed(
        'tracker t = track(g); gc(); assertLive(t); g = null; gc(); print(isLive(t));',
        'object g = alloc(0, 0);',
      ),
    ).toBe('false');
  });
});

test('the extensions reserve no names', () => {
  const text = `
    type word { int tracker; }
    type destructible { word interior; }
    destructible sweep(word track) { destructible isLive = alloc(destructible); isLive.interior = track; return isLive; }
    int track(int interior) { return interior + 1; }
    void main() {
      word tracker = alloc(word);
      tracker.tracker = track(1);
      destructible gcEden = sweep(tracker);
      word ambiguous = gcEden.interior;
      print(ambiguous.tracker);
    }`;
  expect(outputOf(text)).toEqual(['2']);
});
