import { describe, expect, it } from 'vitest';
import { COLLECTOR_NAMES, run } from '../run';

const LIBRARY = `
object saved;
int calls;
object box(int value) { object o = alloc(4, 1); o.int[0] = value; return o; }
int unbox(object o) { if (o == null) { return 0; } return o.int[0]; }
void count(object o) { calls = calls + 1; }
void save(object o) { calls = calls + 1; saved = o; }
void again(object o) { calls = calls + 1; if (calls < 3) { addFinalizer(again, o); } }
void settle() { gc(); awaitFinalizers(); }
`;

/** The body of `main`, and what it prints. */
const CASES: Record<string, [string, string[]]> = {
  'handles, tags and samples follow the living and lose the dead': [
    `object live = box(1); object dead = box(2);
     weakhandle a = weakHandle("jni", live); weakhandle b = weakHandle("vm", live);
     weakhandle c = tag(live); weakhandle d = sample(live);
     weakhandle e = weakHandle("jni", dead); weakhandle f = weakHandle("vm", dead);
     weakhandle g = tag(dead); weakhandle h = sample(dead);
     dead = null; gc(); gc();
     print(getHandleReferent(a) == live, getHandleReferent(b) == live, getHandleReferent(c) == live, getHandleReferent(d) == live);
     print(getHandleReferent(e), getHandleReferent(f), getHandleReferent(g), getHandleReferent(h));
     print(handleCount("jvmti"), handleCount("jfr"), handleCount("jni"), handleCount("vm"));
     sample(live); releaseHandle(e);
     print(handleCount("jfr"), handleCount("jni"));`,
    ['truetruetruetrue', 'nullnullnullnull', '1222', '21'],
  ],
  'resurrection comes after soft and weak references, and before the rest': [
    `object o = box(7);
     softref s = softRef(o); weakref w = weakRef(o); phantomref p = phantomRef(o);
     weakhandle h = weakHandle("jni", o); weakhandle t = tag(o); ephemeron e = ephemeron(o, box(8));
     addFinalizer(save, o); o = null; settle();
     print(unbox(saved), unbox(getSoftReferent(s)), unbox(getWeakReferent(w)), unbox(getPhantomReferent(p)));
     print(unbox(getHandleReferent(h)), unbox(getHandleReferent(t)), unbox(ephemeronKey(e)), unbox(ephemeronValue(e)));
     saved = null; settle();
     print(calls, unbox(getPhantomReferent(p)), unbox(getHandleReferent(h)), unbox(ephemeronValue(e)));`,
    ['7007', '7778', '1000'],
  ],
  'reference objects that only a resurrected object reaches': [
    `object live = box(1); object o = box(2);
     o.object[0] = asObject(weakRef(live)); o.object[1] = asObject(weakRef(o));
     o.object[2] = asObject(ephemeron(live, box(3))); o.object[3] = asObject(ephemeron(box(4), box(5)));
     addFinalizer(save, o); o = null; settle(); gc();
     print(unbox(getWeakReferent(asWeakRef(saved.object[0]))), unbox(getWeakReferent(asWeakRef(saved.object[1]))));
     print(unbox(ephemeronValue(asEphemeron(saved.object[2]))), unbox(ephemeronValue(asEphemeron(saved.object[3]))));`,
    ['10', '30'],
  ],
  'a finalizer runs once for each registration, even in a cycle': [
    `object a = box(1); object b = box(2); a.object[0] = b; b.object[0] = a;
     addFinalizer(count, a); addFinalizer(count, a); addFinalizer(count, b);
     settle(); print(calls);
     a = null; b = null; settle(); print(calls); settle(); print(calls);`,
    ['0', '3', '3'],
  ],
  'a finalizer may register again': [
    'addFinalizer(again, box(1)); settle(); settle(); print(calls); settle(); settle(); print(calls);',
    ['2', '3'],
  ],
  'the queue is a root': [
    `int i = 0;
     while (i < 30) { object o = box(i); o.object[0] = box(9); addFinalizer(save, o); o = null; i = i + 1; }
     gc(); gc(); settle(); print(calls, " ", unbox(saved.object[0]));`,
    ['30 9'],
  ],
  'a value that leads to its own key does not keep it': [
    `object key = box(1); object value = box(2); value.object[0] = key;
     ephemeron e = ephemeron(key, value); value = null;
     gc(); print(unbox(ephemeronValue(e)));
     key = null; gc(); print(ephemeronKey(e), ephemeronValue(e));`,
    ['2', 'nullnull'],
  ],
  'ephemerons come before soft and weak references': [
    `object key = box(1); object value = box(2);
     weakref w = weakRef(value); softref s = softRef(value); ephemeron e = ephemeron(key, value);
     value = null; gc(); print(unbox(getWeakReferent(w)), unbox(getSoftReferent(s)));`,
    ['22'],
  ],
  'a dead ephemeron keeps nothing': [
    `object key = box(1); object value = box(2); weakref w = weakRef(value);
     ephemeron(key, value); value = null; gc(); print(getWeakReferent(w));`,
    ['null'],
  ],
  'a chain of ephemerons, made from its far end': [
    `object table = alloc(40, 0); object key = box(5); weakref end = weakRef(key); int i = 0;
     while (i < 40) {
       object link = box(0); link.object[0] = key; key = box(0);
       table.object[i] = asObject(ephemeron(key, link)); link = null; i = i + 1;
     }
     gc(); print(unbox(getWeakReferent(end)));
     key = null; gc(); print(unbox(getWeakReferent(end)));`,
    ['5', '0'],
  ],
  'a soft reference to a soft reference outlives an automatic collection': [
    `softref outer = softRef(asObject(softRef(box(6))));
     gcEden(); gcConcurrent(); gcWait();
     print(unbox(getSoftReferent(asSoftRef(getSoftReferent(outer)))));
     gc(); print(getSoftReferent(outer));`,
    ['6', 'null'],
  ],
  'what is read from a weak entry during marking survives, or was cleared first': [
    `object holder = box(0); object ballast = null; int i = 0;
     while (i < 200) { object cell = box(0); cell.object[0] = ballast; ballast = cell; i = i + 1; }
     gc();
     weakhandle h = weakHandle("jni", box(1)); weakref w = weakRef(box(2)); ephemeron e = ephemeron(box(3), box(4));
     gcConcurrent();
     holder.object[0] = getHandleReferent(h); holder.object[1] = getWeakReferent(w); holder.object[2] = ephemeronKey(e);
     gcWait();
     print(holder.object[0] == getHandleReferent(h), holder.object[1] == getWeakReferent(w));
     print((holder.object[2] == null) == (unbox(ephemeronValue(e)) == 0));`,
    ['truetrue', 'true'],
  ],
};

const SETTINGS = [
  { grain: 'packet' },
  { grain: 'packet', quantum: 1, poison: true, gcThreads: 3, referencesPerThread: 0 },
  { grain: 'atomic', gcThreads: 2, referencesPerThread: 1 },
  { grain: 'atomic', poison: true, seed: 2 },
];

describe.each(COLLECTOR_NAMES)('%s', (collector) => {
  it.each(Object.entries(CASES))('%s', (_, [body, expected]) => {
    for (const settings of SETTINGS) {
      const options = { ...settings, collector, heap: '2M', verify: true };
      const { failure, output } = run(`${LIBRARY} void main() { ${body} }`, options);
      expect({ failure, output }, JSON.stringify(settings)).toEqual({ failure: undefined, output: expected });
    }
  });

  it('lets finalizers run before it gives up for want of room', () => {
    const body = 'int i = 0; while (i < 2000) { addFinalizer(count, alloc(0, 500)); i = i + 1; } settle(); settle();';
    const { failure, output } = run(`${LIBRARY} void main() { ${body} print(calls); }`, { collector, heap: '1M' });
    expect({ failure, output }).toEqual({ failure: undefined, output: ['2000'] });
  });
});
