import { describe, expect, test } from 'vitest';
import { run } from '../run';
import { failureOf, outputOf, printed } from './running';

const BIND = 'intrinsic class "org.mmtk.harness.lang.Intrinsics" method';
const RUNTIME = 'org.mmtk.harness.lang.runtime';

describe('random', () => {
  test("follows Java's generator", () => {
    const ranges = ['0, 99', '0, 99', '0, 99', '0, 15', '1, 6', '-5, 5', '0, 1500000000'];
    const draws = ranges.map((range) => `random(${range})`).join(', " ", ');
    expect(printed(`setSeed(42); print(${draws});`)).toBe('30 63 48 0 1 3 595021505');
    expect(printed('setSeed(-1); print(random(0, 999), " ", random(0, 999), " ", random(4, 4));')).toBe('913 225 4');
  });

  test('is separate for each thread', () => {
    const other = 'void other() { setSeed(42); print(random(0, 99)); barrierWait("b", 2); }';
    expect(printed('setSeed(42); spawn(other); barrierWait("b", 2); print(random(0, 99));', other)).toBe('30\n30');
  });

  test("comes from the run's seed until it is seeded", () => {
    const draw = (seed: number) => outputOf(`option seed "${seed}"; void main() { print(random(0, 1000000000)); }`);
    expect(draw(1)).toEqual(draw(1));
    expect(draw(1)).not.toEqual(draw(2));
  });
});

describe('intrinsics', () => {
  test.each([
    [`void f(int s) ${BIND} "setRandomSeed" signature ("int");`, 'f(42); print(random(0, 99));', '30'],
    [`string f(object ignored) ${BIND} "threadId";`, 'print(f() + 1);', '1'],
    [
      `object f() ${BIND} "getReferent" signature ("${RUNTIME}.SoftReferenceValue");`,
      'object o = alloc(0, 0); print(f(softRef(o)) == o);',
      'true',
    ],
    [
      `string f() ${BIND} "testMethod" signature ("int", "boolean", "String", "${RUNTIME}.ObjectValue");`,
      'print(f(1, false, "s", null));',
      'successfully called testMethod(1,false,s,null)',
    ],
  ])('%s', (definition, body, text) => expect(printed(body, definition)).toBe(text));
});

describe('collections', () => {
  test('gcCount counts them', () => expect(printed('print(gcCount()); gc(); gc(); print(gcCount());')).toBe('0\n2'));

  test('ignoreSystemGC turns gc() off, from an option line or from setOption', () => {
    expect(outputOf('option ignoreSystemGC "true"; void main() { gc(); print(gcCount()); }')).toEqual(['0']);
    expect(printed('gc(); setOption("ignoreSystemGC=true"); gc(); print(gcCount());')).toBe('1');
  });

  test('an unknown name in setOption, and heapDump, print nothing and do no harm', () => {
    expect(printed('object o = alloc(1, 1); setOption("colour=red"); heapDump(); print("on");')).toBe('on');
  });

  test('a hash never changes', () => {
    expect(printed('object o = alloc(0, 0); int h = hash(o); gc(); print(h == hash(o));')).toBe('true');
  });
});

describe('roots', () => {
  test.each([
    ['weak', 'Weak'],
    ['soft', 'Soft'],
    ['phantom', 'Phantom'],
  ])('a %s handle yields its referent until gc() finds it unreachable', (kind, Kind) => {
    const get = `get${Kind}Referent(h)`;
    const body = `object o = alloc(0, 0); ${kind}ref h = ${kind}Ref(o); gc(); print(${get} == o); o = null; gc(); print(${get});`;
    expect(printed(body)).toBe('true\nnull');
  });

  test('a variable is one until its function returns', () => {
    const f = `weakref f() {
      weakref w;
      if (true) { object inner = alloc(0, 0); w = weakRef(inner); }
      gc();
      print(getWeakReferent(w) != null);
      return w;
    }`;
    expect(printed('weakref w = f(); gc(); print(getWeakReferent(w));', f)).toBe('true\nnull');
  });

  test('a temporary is one until its statement ends', () => {
    const collected = 'boolean isKept(weakref w) { gc(); return getWeakReferent(w) != null; }';
    const body = 'print(isKept(weakRef(alloc(0, 0)))); weakref w = weakRef(alloc(0, 0)); print(isKept(w));';
    expect(printed(body, collected)).toBe('true\nfalse');
  });

  test('an interior pointer is one, and an int is not', () => {
    const body = `object o = alloc(1, 3); tracker t = track(o); int address = addressOf(o);
      interior p = interiorOf(o, 2); storeInt(p, 9); print(o.int[2]);
      o = null; gc(); print(isLive(t), loadInt(p));
      p = interiorOf(alloc(0, 1), 0); gc(); print(isLive(t));`;
    expect(printed(body)).toBe('9\ntrue9\nfalse');
  });

  test('a wrong claim about liveness fails the run', () => {
    expect(failureOf('object o = alloc(0, 0); gc(); assertDead(track(o));').kind).toBe('assertion');
    expect(failureOf('tracker t = track(alloc(0, 0)); gc(); assertLive(t);').kind).toBe('assertion');
  });

  test('a destructor runs once', () => {
    const body = `File kept = alloc(File); File lost = alloc(File); lost = null;
      gc(); sweep(); print(destructorCount(), liveCount()); gc(); sweep(); print(destructorCount());`;
    expect(printed(body, 'destructible type File { int descriptor; }')).toBe('11\n1');
  });
});

describe('threads', () => {
  test('are numbered in order, take arguments, and outlive main', () => {
    const text = `void main() { print("main ", tid()); spawn(worker, "a"); spawn(worker, "b", "surplus"); }
      void worker(string name) { gc(); print(name, " ", tid()); }`;
    expect(outputOf(text).sort()).toEqual(['a 1', 'b 2', 'main 0']);
  });

  test('share the heap, and a barrier numbers arrivals from 1 and can be used again', () => {
    const meet = `void meet(object seen) {
      seen.int[tid()] = barrierWait("b", 3);
      gc();
      barrierWait("b", 3);
    }`;
    const body = `object s = alloc(0, 3); spawn(meet, s); spawn(meet, s); meet(s);
      print(s.int[0] + s.int[1] + s.int[2], s.int[0] * s.int[1] * s.int[2]);`;
    expect(printed(body, meet)).toBe('66');
  });

  test('an argument of spawn is a root at once', () => {
    const definitions = `object boxed(int n) { object o = alloc(0, 1); o.int[0] = n; return o; }
      void worker(object o) { print(o.int[0]); }`;
    expect(printed('spawn(worker, boxed(5)); gc(); boxed(6);', definitions)).toBe('5');
  });

  test('an error in any of them fails the run', () => {
    expect(failureOf('spawn(worker);', 'void worker() { print(1 / 0); }').kind).toBe('error');
  });

  test('a barrier that cannot fill is a deadlock', () =>
    expect(failureOf('barrierWait("b", 2);').kind).toBe('deadlock'));
});

test('the first line for an option wins', () => {
  const text = (first: boolean) =>
    `option ignoreSystemGC "${first}"; option ignoreSystemGC "${!first}"; void main() { gc(); print(gcCount()); }`;
  expect([true, false].map((first) => run(text(first), { collector: 'marksweep' }).output)).toEqual([['0'], ['1']]);
});
