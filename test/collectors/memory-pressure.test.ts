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

  it('gives the memory of small objects to a large one, and back', () => {
    const text = `
      void fill(int references, int n) {
        object head = null;
        while (n > 0) { object o = alloc(references, 0); o.object[0] = head; head = o; n = n - 1; }
      }
      void main() { fill(1, 50000); fill(110000, 1); fill(1, 50000); fill(110000, 1); }`;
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

  it('does not run out because other threads took the room that it waited for', () => {
    const text = `
      void churn() { int n = 0; while (n < 3000) { object o = alloc(0, random(1, 3000)); n = n + 1; } }
      void main() { int t = 0; while (t < 8) { spawn(churn); t = t + 1; } }`;
    expect(run(text, { collector, heap: '512K' }).failure).toBeUndefined();
  });

  it.each(['alloc(2147483647, 2147483647)', 'alloc(0, random(900000, 900000))'])('refuses %s at once', (allocation) => {
    const { failure, machine } = run(`void main() { object o = ${allocation}; }`, { collector, heap: '1M' });
    expect([failure?.kind, machine.cycles.completed]).toEqual(['out-of-memory', 0]);
  });

  it.each([1, 7])('collects after every %i allocations when told to', (gcEvery) => {
    const text =
      'void main() { int n = 0; while (n < 71) { object o = alloc(1, 0); n = n + 1; } gcWait(); print(gcCount()); }';
    expect(run(text, { collector, gcEvery }).output).toEqual([`${70 / gcEvery}`]);
  });
});

it('runs marksweep in a heap of 64 words', () => {
  const text = 'void main() { object a = alloc(1, 0); while (gcCount() < 3) { a.object[0] = alloc(1, 0); } }';
  expect(run(text, { collector: 'marksweep', heap: '512', verify: true }).failure).toBeUndefined();
});
