import { describe, expect, it } from 'vitest';
import { Inspector } from '../../../core/inspect/inspector';
import { run } from '../../run';
import { LAYOUTS, watched } from './harness';

// A ring of hashed objects of many sizes, some large, that share one object and are collected as they are built.
const RING = `
  destructible type File { int fd; }
  object shared;
  void drop() { File file = alloc(File); }
  void main() {
    shared = alloc(0, 0);
    File kept = alloc(File);
    weakref strong = weakRef(shared);
    weakref lost = weakRef(alloc(0, 0));
    object first = alloc(2, 1);
    first.int[0] = hash(first);
    object last = first;
    int n = 1;
    while (n < 60) {
      object node = alloc(2, 1 + n * n / 10);
      node.int[0] = hash(node);
      node.object[1] = shared;
      last.object[0] = node;
      last = node;
      drop();
      n = n + 1;
    }
    last.object[0] = first;
    gc();
    int intact = 0;
    object at = first.object[0];
    while (at != first) {
      if (at.int[0] == hash(at) && at.object[1] == shared) { intact = intact + 1; }
      at = at.object[0];
    }
    print(intact, " ", destructorCount(), " ", getWeakReferent(strong) == shared, " ", getWeakReferent(lost) == null);
  }`;

describe.each(LAYOUTS)('with the GC byte at %s', (gcByte) => {
  it.each([
    [1, false],
    [1, true],
    [4, false],
    [4, true],
  ])('keeps a graph and its hashes with %i workers, poison %s', (gcThreads, poison) => {
    const { machine, output } = watched(RING, { gcByte, gcThreads, poison, heap: '128K', gcEvery: 17, quantum: 2 });
    expect(machine.run().failure).toBeUndefined();
    expect(output).toEqual(['59 59 true true']);
  });

  it.each([1, 4])('runs in 512 bytes with %i workers', (gcThreads) => {
    const text =
      'void main() { object a = alloc(1, 0); while (gcCount() < 5) { a.object[0] = alloc(1, 0); hash(a); } }';
    expect(watched(text, { gcByte, gcThreads, heap: '512' }).machine.run().failure).toBeUndefined();
  });
});

it('does not take a new object for forwarded because of the side bits of an old one', () => {
  const text = `void main() {
    object a = alloc(1, 1); print(addressOf(a)); gc(); a = null; gc();
    object n = alloc(1, 1); print(addressOf(n)); n.int[0] = 5; gc(); print(n.int[0]); }`;
  const { machine, output } = watched(text, { gcByte: 'side' });
  expect(machine.run().failure).toBeUndefined();
  expect(output).toEqual([output[0], output[0], '5']);
});

it('opens the buckets in order', () => {
  const phases: string[] = [];
  watched('void main() { gc(); }', {}, ['phase'], (event) => phases.push(event['phase'].name)).machine.run();
  expect(phases).toEqual(['prepare', 'closure', 'ref-closure', 'ref-forwarding', 'release', 'final']);
});

it('cuts 10,000 slots into packets of 4096, in a heap with blocks of 32 KB', () => {
  const text = `void main() { object wide = alloc(10000, 0); int n = 0;
    while (n < 10000) { wide.object[n] = alloc(0, 0); n = n + 1; } gc(); }`;
  const sizes = new Set<number>();
  const { machine, plan } = watched(text, { heap: '4M' }, ['forward'], () =>
    sizes.add(plan.workers[0].edges.length / 2),
  );
  machine.run();
  expect([...sizes]).toEqual([10000 - 2 * 4096, 4096]);
  expect(plan.spaces.geometry.blockBytes).toBe(32768);
});

it('pins only large objects, which stay where they are', () => {
  const text = `void main() { object small = alloc(1, 0); object large = alloc(2000, 0);
    tracker s = track(small); tracker l = track(large); print(pin(small), " ", pin(large));
    gc(); print(hasMoved(s), " ", hasMoved(l)); large = null; gc(); print(isLive(l)); }`;
  expect(run(text, { collector: 'semispace', verify: true }).output).toEqual(['false true', 'true false', 'false']);
});

describe('running out of space', () => {
  it.each(Array.from({ length: 24 }, (_, seed) => seed))('never stops a copy of a full heap, seed %i', (seed) => {
    // Everything survives, is hashed, and is collected at every size up to the one that the allocator refuses.
    const text = `void main() { object head = null;
      while (true) {
        object o = alloc(2, random(0, ${[0, 6, 26, 60][seed % 4]})); hash(o);
        o.object[random(0, 1)] = head; if (head != null) { head.object[random(0, 1)] = alloc(0, 0); }
        head = o; if (random(0, 9) == 0) { gc(); }
        keep(o);
      } }`;
    const keep =
      'object all; void keep(object o) { object link = alloc(2, 0); hash(link); link.object[0] = all; link.object[1] = o; all = link; }';
    const options = { seed, heap: [512, 3000, 20000][seed % 3], gcThreads: 1 + (seed % 5), quantum: 1 };
    const { failure } = watched(`${keep} ${text}`, {
      ...options,
      gcByte: LAYOUTS[seed % LAYOUTS.length],
    }).machine.run();
    expect(failure?.message).toMatch(/^out of memory: no room for an object/);
  });

  it.each(LAYOUTS)('loses nothing when a copy finds no room half way, layout %s', (gcByte) => {
    const text = `void main() { object head = null; int n = 0;
      while (n < 9) { object o = alloc(2, 1); o.int[0] = n; o.object[0] = head; o.object[1] = head; head = o; n = n + 1; }
      gc(); }`;
    const options = { gcByte, gcThreads: 3, grain: 'atomic', failCopy: 5 };
    const { machine } = watched(text, options);
    const { failure } = machine.run();
    expect(failure).toMatchObject({ kind: 'out-of-memory', message: expect.stringContaining('no room in to-space') });

    const inspector = new Inspector(machine, 'a.gcs');
    const values: number[] = [];
    for (let at = machine.roots()[0].object; at !== 0; at = inspector.objectAt(at)!.reference(0).value) {
      expect(inspector.liveness(at)).toMatchObject({ reachable: true, verdict: { live: true } });
      values.push(inspector.objectAt(at)!.int(0).value);
    }
    expect(values).toEqual([8, 7, 6, 5, 4, 3, 2, 1, 0]);
    expect(inspector.overview().counts).toMatchObject({ forwarded: 4, 'being-forwarded': 0, dead: 0 });
  });
});
