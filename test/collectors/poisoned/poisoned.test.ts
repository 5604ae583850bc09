import { describe, expect, it } from 'vitest';
import type { Poisoned } from '../../../core/collectors/poisoned/poisoned';
import { blockBytesFor, CELL_SIZES, sizeClassOf } from '../../../core/collectors/poisoned/size-classes';
import { runToEnd } from '../../../core/machine/steps';
import { boot, COLLECTOR_NAMES, run } from '../../run';

describe('the barriers', () => {
  const SLOT = 0x1800;
  function slotHolding(word: number) {
    const { collector, memory } = boot('void main() {}', { collector: 'poisoned' }).machine;
    memory.i32[SLOT / 4] = word;
    return { collector, word: () => memory.i32[SLOT / 4] };
  }

  it.each([
    [0x1000, 0x1001],
    [0, 1],
  ])('write %i as %i', (target, stored) => {
    const { collector, word } = slotHolding(0);
    runToEnd(collector.writeReference(0, SLOT, target));
    expect(word()).toBe(stored);
  });

  it.each([
    [0x1001, 0x1000],
    [1, 0],
    [0x1000, 0x1000],
    [0, 0],
  ])('read %i as %i', (stored, target) => {
    expect(runToEnd(slotHolding(stored).collector.readReference(0, SLOT))).toBe(target);
  });

  it.each([
    [1, 0, true, 0x2001],
    [0, 0, false, 0],
    [0x1000, 0x1000, false, 0x1000],
  ])('on a slot holding %i, a CAS that expects %i gives %s and leaves %i', (stored, expected, swapped, left) => {
    const { collector, word } = slotHolding(stored);
    expect([runToEnd(collector.compareAndSwapReference(0, SLOT, expected, 0x2000)), word()]).toEqual([swapped, left]);
  });
});

describe('the mark-sweep space', () => {
  it("has MMTk's 40 size classes", () => {
    expect(CELL_SIZES).toHaveLength(40);
    const requests = [8, 112, 120, 232, 328, 584, 2056, 8192];
    expect(requests.map((bytes) => CELL_SIZES[sizeClassOf(bytes)])).toEqual([8, 112, 128, 256, 384, 768, 3072, 8192]);
    expect([8, 576, 768, 2048, 8192].map(blockBytesFor)).toEqual([4096, 4096, 8192, 16384, 32768]);
  });

  it.each([
    [0, 0, 1],
    [1, 1, 2],
    [15, 15, 0],
    [16, 0, 1],
  ])('after %i collections, allocates as %i and marks as %i', (count, allocState, markState) => {
    const { machine } = run(`void main() { while (gcCount() < ${count}) { gc(); } }`, { collector: 'poisoned' });
    expect((machine.collector as Poisoned).space.state).toEqual({ allocState, markState });
  });

  it('sweeps lazily, and does not revive the dead when the count comes round', () => {
    const text = `destructible type File { int fd; } void main() {
      File kept = alloc(File); tracker dead = track(alloc(File)); gc(); print(destructorCount());
      while (gcCount() < 40) { gc(); assertDead(dead); } print(destructorCount()); }`;
    expect(run(text, { collector: 'poisoned', verify: true }).output).toEqual(['0', '1']);
  });

  it('lets two threads mark one object, and loses nothing by it', () => {
    const text = `void main() { object a = alloc(1, 0); object b = alloc(1, 0); a.object[0] = alloc(0, 0); b.object[0] = a.object[0]; gc(); }`;
    const marks = [...Array(60).keys()].map((seed) => {
      let count = 0;
      const options = { collector: 'poisoned', heap: '64K', verify: true, grain: 'atomic', gcThreads: 2, seed };
      const { machine } = boot(text, options, {}, { event: () => count++ });
      machine.watch({ events: new Set(['mark']), statements: new Set() });
      expect(machine.run().failure).toBeUndefined();
      return count;
    });
    expect(new Set(marks)).toEqual(new Set([3, 4]));
  });

  it('repairs an unbarriered write when it traces the slot', () => {
    const text =
      'void main() { object o = alloc(1, 0); rawStore(o, 0, o); print(cas(o, 0, o, o)); gc(); print(cas(o, 0, o, o)); }';
    expect(run(text, { collector: 'poisoned', verify: true }).output).toEqual(['false', 'true']);
  });
});

describe.each(COLLECTOR_NAMES)('poison on %s', (collector) => {
  const script = (lines: string) =>
    `object global; object same(object o) { return o; } void main() {\nobject o = alloc(2, 1); o.object[1] = o;\n${lines} }`;
  const poisoned = (lines: string) => run(script(lines), { collector, poison: true, verify: true });

  it('covers new slots and the boot image, and not the stack', () => {
    const { machine, output } = poisoned('gc(); print(addressOf(o));');
    const object = Number(output[0]);
    const words = [0, 1].map((index) => machine.memory.word(machine.objects.referenceSlot(object, index)));
    expect([object % 8, ...words, machine.memory.word(0x1000)]).toEqual([0, 1n, BigInt(object + 1), 1n]);
  });

  it.each(['raw.int[0] = 1;', 'o.object[0] = raw;', 'global = raw;', 'hash(raw);', 'assert(raw == o, "");'])(
    'stops at the use of a raw load, wherever the word has been: %s',
    (use) => {
      const { failure, status } = poisoned(`object raw = same(rawLoad(o, 1));\ngc();\n${use}`);
      expect([status, failure?.span?.line]).toEqual([3, 5]);
      expect(failure?.message).toMatch(
        /slot object\[1\] of 0x\w+ by the rawLoad on line 3, which skipped the read barrier/,
      );
    },
  );

  it('does not take a raw null for null', () => {
    expect(poisoned('if (rawLoad(o, 0) == null) { }').failure?.message).toContain('a poisoned null');
  });

  it('stops at the load of what a raw store left', () => {
    const { failure } = poisoned('rawStore(o, 0, o);\no = o.object[0];');
    expect(failure?.span?.line).toBe(4);
    expect(failure?.message).toMatch(
      /slot object\[0\] of 0x\w+ by the rawStore on line 3, which skipped the write barrier/,
    );
  });
});

it('without poison, a raw store goes unnoticed until the next collection', () => {
  const text =
    'void main() { object old = alloc(1, 0); gc(); rawStore(old, 0, alloc(9, 0)); print(rawLoad(old, 0) != null); gcEden(); sweep(); }';
  const { output, failure } = run(text, { collector: 'jsc', verify: true });
  expect(output).toEqual(['true']);
  expect(failure?.message).toContain('an old object that refers to a young one is remembered');
});
