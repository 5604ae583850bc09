import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { boot, run } from '../run';

const EXAMPLE = fs.readFileSync(new URL('../../examples/19-a-heap-of-64-words.gcs', import.meta.url), 'utf8');

describe.each(['marksweep', 'semispace'])('%s in 64 words', (collector) => {
  const options = { collector, heap: '512', verify: true };

  it.each(['packet', 'atomic'])(
    'keeps five objects of changing sizes through many collections, at %s grain',
    (grain) => {
      const text = `void main() { object keep = alloc(4, 0); int i = 0;
      while (i < 300) {
        object o = alloc(i % 3, 2); o.int[0] = i; hash(o); keep.object[i % 4] = o; o = alloc(0, 2 * (i % 3)); i = i + 1;
      }
      object a = keep.object[0]; object b = keep.object[3]; print(a.int[0], " ", b.int[0]); }`;
      const { failure, output, machine } = run(text, { ...options, grain, gcThreads: 3 });
      expect([failure, output]).toEqual([undefined, ['296 299']]);
      expect(machine.cycles.completed).toBeGreaterThan(20);
    },
  );

  // Semispace has half of the heap, and keeps a word in it for each object's hash.
  it.each([2, 3, 4, 8, 16])('holds as many objects of %i words as its design allows, and no more', (words) => {
    const fill = (count: number) =>
      run(
        `void main() { object head = null; int n = ${count};
          while (n > 0) { object o = alloc(${words - 1}, 0); o.object[0] = head; head = o; n = n - 1; } gc(); }`,
        options,
      ).failure?.kind;
    const most = collector === 'semispace' ? Math.floor(32 / (words + 1)) : ({ 3: 20 }[words] ?? 64 / words);
    expect([fill(most), fill(most + 1)]).toEqual([undefined, 'out-of-memory']);
  });

  it('runs the example within 64 words of addresses, collecting because the heap is full', () => {
    const causes = new Set();
    const event = (event) => {
      if (event.kind === 'collection') causes.add(machine.cycles.cause);
      else expect(event.cell + machine.objects.bytesOf(event.cell)).toBeLessThanOrEqual(machine.heapStart + 512);
    };
    const { machine, output } = boot(EXAMPLE, options, {}, { event });
    machine.watch({ events: new Set(['collection', 'allocate', 'forward']), statements: new Set() });
    expect(machine.run().failure).toBeUndefined();
    expect([[...causes], output]).toEqual([['heap-full'], ['the ring is live: false']]);
  });
});
