import { describe, expect, it } from 'vitest';
import { COLLECTOR_NAMES, run } from '../run';

describe.each(COLLECTOR_NAMES)('%s', (collector) => {
  // In the Harness an object takes 4 * (5 + references + ints) bytes, so this many would fill its heap with no waste.
  const shapes = [
    [1, 0],
    [4, 0],
    [10, 0],
    [29, 0],
    [120, 1],
    [503, 0],
    [670, 0],
    [1004, 0],
    [1025, 0],
    [1, 1400],
    [40000, 0],
  ];
  it.each(shapes)('fits a heap that is full of alloc(%i, %i) in the Harness', (references, ints) => {
    const count = Math.floor((2 * 2 ** 20) / (4 * (5 + references + ints)));
    const text = `option baseHeap "2m"; void main() { object head = null; int n = ${count};
      while (n > 0) { object o = alloc(${references}, ${ints}); o.object[0] = head; head = o; n = n - 1; } }`;
    expect(run(text, { collector }).failure).toBeUndefined();
  });

  it.each([1, 29, 500, 670, 1000, 1100])(
    'fits most of such a heap, with garbage between the objects of %i slots',
    (references) => {
      const count = Math.floor((0.8 * 2 ** 21) / (4 * (5 + references)));
      const text = `option baseHeap "2m"; void main() { object head = null; int n = ${count};
      while (n > 0) { object o = alloc(${references}, 0); o.object[0] = head; head = o; o = alloc(${references}, 0); n = n - 1; } }`;
      expect(run(text, { collector }).failure).toBeUndefined();
    },
  );

  it('finds room for a huge object between scattered large ones', () => {
    const text = `void main() { object all = alloc(300, 0); int i = 0;
      while (i < 300) { all.object[i] = alloc(0, 2500); i = i + 1; }
      while (i > 0) { i = i - 1; if ((i % 20) != 0) { all.object[i] = null; } }
      gc(); object huge = alloc(0, 500000); }`;
    expect(run(text, { collector, heap: collector === 'jsc' ? '4M' : '8M' }).failure).toBeUndefined();
  });

  it('gives a script that expects to run out the small heap that it was written for', () => {
    const text = `void main() { expect(OutOfMemory); object head = null; int n = 30000;
      while (n > 0) { object o = alloc(100, 0); o.object[0] = head; head = o; n = n - 1; } }`;
    expect(run(text, { collector }).failure).toBeUndefined();
  });

  it('gives the memory of small objects to a large one, and back', () => {
    // The small ones leave room for a copy reserve, but not for the large one.
    const text = `
      void fill(int references, int n) {
        object head = null;
        while (n > 0) { object o = alloc(references, 0); o.object[0] = head; head = o; n = n - 1; }
      }
      void main() { fill(1, 16000); fill(110000, 1); fill(1, 16000); fill(110000, 1); }`;
    expect(run(text, { collector, heap: '1M', verify: true }).failure).toBeUndefined();
  });

  it('keeps a soft referent through automatic collections, and gives it up before running out', () => {
    const text = `
      void churn() { int n = 0; while (gcCount() < 6) { object o = alloc(4, 0); } }
      void main() {
        softref soft = softRef(alloc(70000, 0));
        churn(); print(getSoftReferent(soft) != null);
        object big = alloc(70000, 0); print(getSoftReferent(soft) != null);
      }`;
    expect(run(text, { collector, heap: '1M', verify: true }).output).toEqual(['true', 'false']);
  });

  it.each(['packet', 'atomic'])('at %s grain, does not run out because other threads took its room', (grain) => {
    const text = `
      void churn() { int n = 0; while (n < 600) { object o = alloc(0, random(1, 3000)); n = n + 1; } }
      void main() { int t = 0; while (t < 8) { spawn(churn); t = t + 1; } }`;
    expect(run(text, { collector, grain, heap: '512K' }).failure).toBeUndefined();
  });

  it.each(['alloc(2147483647, 2147483647)', 'alloc(0, random(900000, 900000))'])('refuses %s at once', (allocation) => {
    const { failure, machine } = run(`void main() { object o = ${allocation}; }`, { collector, heap: '1M' });
    expect([failure?.kind, machine.cycles.completed]).toEqual(['out-of-memory', 0]);
  });

  it.each([1, 7])('collects at every allocation of %i when told to', (gcEvery) => {
    const text =
      'void main() { int n = 0; while (n < 70) { object o = alloc(1, 0); n = n + 1; } gcWait(); print(gcCount()); }';
    expect(run(text, { collector, gcEvery }).output).toEqual([`${70 / gcEvery}`]);
  });
});

it('runs marksweep in a heap of 64 words', () => {
  const text = 'void main() { object a = alloc(1, 0); while (gcCount() < 3) { a.object[0] = alloc(1, 0); } }';
  expect(run(text, { collector: 'marksweep', heap: '512', verify: true }).failure).toBeUndefined();
});
