import { describe, expect, it } from 'vitest';
import { compile } from '../../core/language/compile';
import type { Machine } from '../../core/machine/machine';
import { boot, run } from '../run';
import { afterTracing } from '../verify/sabotage';

const PRELUDE = `type A { int a; } type B { int b; }
void onA(A a) {} void none() {} void onInt(int n) {} void waits(object o) { awaitFinalizers(); }`;
const script = (body: string) => `${PRELUDE} void main() { object o = alloc(0, 0); ${body} }`;

it.each([
  ['addFinalizer(o);', /takes the name of a function/],
  ['addFinalizer(none(), o);', /takes the name of a function/],
  ['addFinalizer(onB, o);', /'onB' is not\. Did you mean 'onA'/],
  ['addFinalizer(hash, o);', /script's own functions/],
  ['addFinalizer(none, o);', /one parameter/],
  ['addFinalizer(onInt, 1);', /one parameter/],
  ['addFinalizer(onA, alloc(B));', /must be an A, but this is a B/],
  ['int n = tag(o);', /must be an int, but this is a weakhandle/],
])('the checker refuses %s', (body, message) => {
  expect(compile(script(body)).diagnostics).toMatchObject([
    { severity: 'error', message: expect.stringMatching(message) },
  ]);
});

it("gives way to a script's own names", () => {
  const text = `type ephemeron { int n; } int addFinalizer(int a, int b) { return a + b; } int tag(int n) { return n; }
    void main() { ephemeron e = alloc(ephemeron); print(addFinalizer(tag(2), 3), e.n); }`;
  expect(run(text).output).toEqual(['50']);
});

it.each([
  ['weakHandle("jfr", o);', /expected "jni" or "vm"/],
  ['handleCount("tags");', /expected "jvmti" or "jfr" or "jni" or "vm"/],
  ['weakhandle h = weakHandle("jni", o); releaseHandle(h); weakHandle("jni", o); getHandleReferent(h);', /released/],
  ['weakhandle h = weakHandle("vm", o); releaseHandle(h); releaseHandle(h);', /vm handle 1 has been released/],
  ['releaseHandle(sample(o));', /sample 1 cannot be released/],
  ['tag(o);', /jvmti is configured out/],
  ['ephemeron(null, o);', /null dereference/],
  ['addFinalizer(onA, null);', /null dereference/],
  ['asEphemeron(asObject(weakRef(o)));', /expected ephemeron, but the value is weakref/],
  ['object w = asObject(weakRef(o)); w.object[0] = o;', /is a weakref, whose slots/],
  ['addFinalizer(waits, alloc(0, 0)); gc();', /a finalizer cannot wait/],
])('the run fails at %s', (body, message) => {
  expect(run(script(body), { jvmti: false }, { tier: 'compiled' }).failure).toMatchObject({
    kind: 'error',
    message: expect.stringMatching(message),
  });
});

describe('the verifier finds', () => {
  const onlyReferencesLive = afterTracing(({ collector, weak, objects }: Machine) => {
    collector.tracer.isAlive = (object) => weak.kindOf(objects.shapeOf(object)) !== undefined;
  });
  const everythingLives = ({ collector }: Machine) => {
    collector.tracer.isAlive = () => true;
    collector.tracer.keepAlive = function* (object) {
      return object;
    };
  };
  const resurrectionIsNotTraced = ({ collector }: Machine) => {
    collector.tracer.keepAlive = function* (object) {
      return object;
    };
  };
  const entriesGoAstray = ({ collector }: Machine) => {
    collector.tracer.keepAlive = function* (object) {
      return object + 8;
    };
  };

  it.each([
    ['weakHandle("jni", o);', onlyReferencesLive, /strongly reachable object is cleared.*jni handle 1/],
    ['ephemeron e = ephemeron(o, null);', onlyReferencesLive, /strongly reachable object is cleared/],
    ['addFinalizer(onA, o);', onlyReferencesLive, /no strongly reachable object is finalized/],
    ['tag(alloc(0, 0));', everythingLives, /no reachable object is freed/],
    ['ephemeron e = ephemeron(o, alloc(0, 0));', everythingLives, /no reachable object is freed/],
    ['addFinalizer(onA, alloc(A));', everythingLives, /no reachable object is freed/],
    ['addFinalizer(onA, o); tag(o); o = null;', resurrectionIsNotTraced, /while a finalizer can reach/],
    ['sample(o);', entriesGoAstray, /holds the current address.*sample 1/],
  ])('%s with %o', (body, sabotage, message) => {
    const options = { collector: 'marksweep', verify: true };
    expect(run(script(`${body} gc();`), options).failure).toBeUndefined();
    const { machine } = boot(script(`${body} gc();`), options, { tier: 'generators' });
    sabotage(machine);
    expect(machine.run().failure).toMatchObject({ kind: 'violation', message: expect.stringMatching(message) });
  });
});
