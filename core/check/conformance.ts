// Short scripts that any correct collector passes, each about one thing. The verifier checks their fields too.
import { KB } from '../heap/address';
import type { Level } from './levels';

/** No program keeps more alive. Each runs in the heap that the collector promises for that. */
export const LIVE_BYTES = 64 * KB;

export interface Conformance {
  readonly name: string;
  readonly level: Level;
  /** What the collector must do, to follow "checks that". */
  readonly checks: string;
  readonly options?: Readonly<Record<string, unknown>>;
  /** `times(n)` objects of at least `n` bytes fill the heap three times over. */
  text(times: (bytes: number) => number): string;
}

const LIST = `
type Node { Node next; int value; }

Node build(int length) {
  Node head = null;
  while (length > 0) {
    waste(1, length % 7);
    Node node = alloc(Node);
    node.next = head;
    node.value = length;
    head = node;
    length = length - 1;
  }
  return head;
}

void walk(Node node, int length) {
  int seen = 0;
  while (node != null) {
    seen = seen + 1;
    assert(node.value == seen, "node ", seen, " holds ", node.value);
    node = node.next;
  }
  assert(seen == length, "the list has ", seen, " nodes, not ", length);
}`;

/** Garbage below an object gives a compacting collector a reason to move it. */
const WASTE = '\nvoid waste(int references, int ints) { object junk = alloc(references, ints); }\n';

function main(body: string, rest = ''): string {
  const text = `void main() {${body.replaceAll('\n      ', '\n')}\n}\n${rest && `${rest}\n`}`;
  return text.includes('waste(') ? text + WASTE : text;
}

export const CONFORMANCE: readonly Conformance[] = [
  {
    name: 'allocation',
    level: 'basic',
    checks: 'objects of many sizes do not overlap',
    text: () =>
      main(`
        object all = alloc(40, 0);
        int i = 0;
        while (i < 40) {
          object o = alloc(i % 5, 1 + (i * 3));
          o.int[i * 3] = i;
          all.object[i] = o;
          i = i + 1;
        }
        while (i > 0) {
          i = i - 1;
          object back = all.object[i];
          assert(back.int[i * 3] == i, "object ", i, " has been overwritten");
        }`),
  },
  {
    name: 'roots',
    level: 'basic',
    checks: 'locals, globals and temporaries survive a collection',
    text: () =>
      main(
        `
        waste(0, 9);
        shared = boxed(1);
        object local = boxed(2);
        assert(sum(boxed(3), boxed(4)) == 7, "a temporary has been lost");
        assert(sum(shared, local) == 3, "a variable's object has been lost");`,
        `
object shared;

object boxed(int value) {
  gc();
  object box = alloc(0, 1);
  box.int[0] = value;
  return box;
}

int sum(object a, object b) {
  gc();
  return a.int[0] + b.int[0];
}`,
      ),
  },
  {
    name: 'fields',
    level: 'basic',
    checks: 'a long list survives several collections',
    text: () =>
      main(
        `
        Node list = build(1000);
        gc();
        gc();
        gc();
        walk(list, 1000);`,
        LIST,
      ),
  },
  {
    name: 'sharing',
    level: 'basic',
    checks: 'an object that several slots lead to stays one object, and that cycles survive',
    text: () =>
      main(`
        waste(0, 9);
        object ring = alloc(3, 0);
        object shared = alloc(1, 0);
        ring.object[0] = shared;
        ring.object[1] = ring;
        ring.object[2] = shared;
        shared.object[0] = ring;
        shared = null;
        gc();
        shared = ring.object[0];
        assert(ring.object[2] == shared, "two slots that led to one object now differ");
        assert((ring.object[1] == ring) && (shared.object[0] == ring), "a cycle has been broken");`),
  },
  {
    name: 'new-in-old',
    level: 'basic',
    checks: 'a new object survives when only a survivor leads to it',
    text: () =>
      main(`
        object old = alloc(2, 0);
        gc();
        gc();
        old.object[1] = alloc(0, 1);
        gcEden();
        waste(0, 1);
        gc();
        object young = old.object[1];
        assert(young.int[0] == 0, "the new object has been overwritten");`),
  },
  {
    name: 'garbage',
    level: 'basic',
    checks:
      'gc() finds the dead: a lone object, a cycle, one that has survived before, and one whose address is in an int',
    text: () =>
      main(`
        object kept = alloc(0, 1);
        object survivor = alloc(0, 1);
        tracker once = track(survivor);
        gc();
        survivor = null;
        object a = alloc(1, 0);
        a.object[0] = alloc(1, 0);
        object b = a.object[0];
        b.object[0] = a;
        tracker cycle = track(a);
        kept.int[0] = addressOf(b);
        a = null;
        b = null;
        tracker lone = track(alloc(0, 1));
        gc();
        assertDead(lone);
        assertDead(cycle);
        assertDead(once);
        assertLive(track(kept));`),
  },
  {
    name: 'reuse',
    level: 'basic',
    checks: 'the memory of garbage is used again',
    text: (times) =>
      main(
        `
        Node list = build(100);
        int left = ${times(128)};
        while (left > 0) {
          object junk = alloc(1, 30);
          junk.object[0] = junk;
          left = left - 1;
        }
        walk(list, 100);`,
        LIST,
      ),
  },
  {
    name: 'reuse-of-survivors',
    level: 'basic',
    checks: 'the memory of objects that have survived a collection is used again once they die',
    text: (times) =>
      main(`
        int left = ${times(20 * 1000)};
        while (left > 0) {
          object batch = alloc(20, 0);
          int i = 0;
          while (i < 20) {
            batch.object[i] = alloc(0, 250);
            i = i + 1;
          }
          gcEden();
          left = left - 1;
        }`),
  },
  {
    name: 'reuse-across-sizes',
    level: 'basic',
    checks: 'memory that held small objects can hold large ones, and the reverse',
    text: (times) =>
      main(
        `
        litter(${times(256)}, 64);
        litter(${times(20_000)}, 5000);
        litter(${times(1000)}, 250);`,
        `
void litter(int count, int ints) {
  while (count > 0) {
    waste(0, ints);
    count = count - 1;
  }
}`,
      ),
  },
  {
    name: 'hashes',
    level: 'runtime',
    checks: "an object's hash never changes",
    text: () =>
      main(`
        waste(0, 9);
        object o = alloc(1, 1);
        int first = hash(o);
        gc();
        gc();
        assert(hash(o) == first, "the hash has changed");`),
  },
  {
    name: 'interior-pointers',
    level: 'runtime',
    checks: 'a pointer into an object keeps it alive and follows it, and that an ambiguous word does no harm',
    text: () =>
      main(`
        word stray = ambiguous(addressOf(alloc(0, 9)) + 4);
        interior inside = interiorOf(alloc(1, 8), 5);
        storeInt(inside, 42);
        gc();
        waste(1, 8);
        assert(loadInt(inside) == 42, "the interior pointer leads elsewhere");`),
  },
  {
    name: 'pins',
    level: 'runtime',
    checks: 'an object stays put if pin() has said that it will',
    text: () =>
      main(`
        waste(0, 9);
        object o = alloc(0, 1);
        int address = addressOf(o);
        if (pin(o)) {
          gc();
          assert(addressOf(o) == address, "a pinned object has moved");
          unpin(o);
        }`),
  },
  {
    name: 'barriers',
    level: 'runtime',
    checks: 'what cas and arrayCopy store in a survivor is kept, with references poisoned',
    options: { poison: true },
    text: () =>
      main(`
        object swapped = alloc(1, 0);
        object copied = alloc(3, 0);
        gc();
        gc();
        assert(cas(swapped, 0, null, alloc(0, 1)), "a swap from null has failed");
        object fresh = alloc(2, 0);
        fresh.object[1] = alloc(0, 1);
        arrayCopy(fresh, 0, copied, 1, 2);
        fresh = null;
        gcEden();
        gc();
        assert((swapped.object[0] != null) && (copied.object[2] != null), "a slot has been cleared");`),
  },
  {
    name: 'destructors',
    level: 'runtime',
    checks: 'the destructor of each dead object runs once, and no other',
    text: () =>
      main(
        `
        forget();
        File open = alloc(File);
        forget();
        gc();
        gc();
        sweep();
        assert(destructorCount() == 2, destructorCount(), " destructors have run, not 2");
        open = null;
        gc();
        sweep();
        assert(destructorCount() == 3, destructorCount(), " destructors have run, not 3");`,
        '\ndestructible type File { int descriptor; }\n\nvoid forget() { File file = alloc(File); }',
      ),
  },
  {
    name: 'weak-references',
    level: 'weak',
    checks: 'references and handles follow a live object, and are cleared of a dead one',
    text: () =>
      main(`
        weakref lost = weakRef(alloc(0, 9));
        weakhandle lostHandle = weakHandle("jni", alloc(0, 1));
        softref soft = softRef(alloc(0, 1));
        object o = alloc(0, 1);
        weakref kept = weakRef(o);
        weakhandle keptHandle = tag(o);
        gc();
        assert((getWeakReferent(kept) == o) && (getHandleReferent(keptHandle) == o), "a live referent has been lost");
        assert(getWeakReferent(lost) == null, "a weak reference keeps its referent alive");
        assert(getHandleReferent(lostHandle) == null, "a weak handle keeps its object alive");
        assert(getSoftReferent(soft) == null, "gc() has not cleared a soft reference");`),
  },
  {
    name: 'ephemerons',
    level: 'weak',
    checks: "an ephemeron's value, with all that it leads to, lives as long as its key",
    text: () =>
      main(`
        waste(0, 9);
        object key = alloc(0, 1);
        object value = alloc(1, 0);
        value.object[0] = alloc(0, 1);
        ephemeron second = ephemeron(value.object[0], alloc(0, 1));
        ephemeron first = ephemeron(key, value);
        value = null;
        gc();
        assert(ephemeronValue(second) != null, "a value has died before its key");
        key = null;
        gc();
        assert((ephemeronValue(first) == null) && (ephemeronValue(second) == null), "a value outlives its key");`),
  },
  {
    name: 'finalizers',
    level: 'weak',
    checks: 'a dead object is whole when its finalizer runs',
    text: () =>
      main(
        `
        addFinalizer(revive, build(5));
        gc();
        awaitFinalizers();
        gc();
        walk(revived, 5);`,
        `\nNode revived;\n\nvoid revive(object o) { revived = o; }\n${LIST}`,
      ),
  },
  {
    name: 'threads',
    level: 'threads',
    checks: "every thread's roots are found, when threads may switch at any step",
    options: { grain: 'atomic', gcEvery: 40, gcThreads: 2 },
    text: () =>
      main(
        `
        spawn(work);
        spawn(work);
        work();`,
        `\nvoid work() {\n  Node list = build(60);\n  gcConcurrent();\n  walk(list, 60);\n}\n${LIST}`,
      ),
  },
];
