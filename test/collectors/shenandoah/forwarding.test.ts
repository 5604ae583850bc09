import { describe, expect, it } from 'vitest';
import type { Heap } from '../../../core/collectors/shenandoah/heap';
import { State } from '../../../core/collectors/shenandoah/regions';
import { WORD_LAYOUTS } from '../../../core/collectors/shenandoah/word-layouts';
import { runToEnd } from '../../../core/machine/steps';
import { boot } from '../../run';

const [OBJECT, COPY, RIVAL] = [0x5000, 0x6000, 0x7000];

/** OBJECT is in from-space. Its klass is 5, of two words, with or without a gap for the hash. */
function fromSpace(mark: number, gap = false) {
  const { machine } = boot('void main() {}', { collector: 'shenandoah', heap: '64K', regionSize: '4K' });
  const { forwarding, regions, hashes } = machine.collector as Heap;
  let klass = 0;
  for (let type = 100; klass < 5; type++) klass = machine.shapes.intern(type, 0, gap ? 1 : 2);
  for (const address of [OBJECT, COPY, RIVAL]) {
    regions.become(regions.of(address), State.Regular);
    machine.memory.storeWord(address, 0xa001, 0);
  }
  regions.become(regions.of(OBJECT), State.Cset);
  machine.memory.storeWord(OBJECT, mark, 0);
  return { machine, forwarding, hashes };
}

describe('the getters', () => {
  it.each([
    [0xa001, false, OBJECT],
    [0xa000, false, OBJECT],
    [0xa002, false, OBJECT],
    [0xa801, false, OBJECT],
    [0xb801, false, OBJECT],
    [0x6003, true, COPY],
    [0x6007, true, COPY],
    [0xa005, true, OBJECT],
  ])('agree on the mark %i', (mark, isForwarded, forwardee) => {
    const { forwarding } = fromSpace(mark);
    expect(forwarding.isForwarded(OBJECT)).toBe(isForwarded);
    for (const getter of ['getForwardee', 'getForwardeeRaw', 'getForwardeeRawUnchecked', 'getForwardeeMutator'])
      expect(forwarding[getter](OBJECT), getter).toBe(forwardee);
  });

  it("take a null forwardee for none, except the mutator's", () => {
    const { forwarding: f } = fromSpace(0x3);
    expect(f.isForwarded(OBJECT)).toBe(true);
    for (const getter of ['getForwardee', 'getForwardeeRaw', 'getForwardeeRawUnchecked'])
      expect(f[getter](OBJECT)).toBe(OBJECT);
    expect(() => f.getForwardeeMutator(OBJECT)).toThrow(/null forwardee/);
  });

  it('check the bounds of the heap, except the unchecked one', () => {
    const { forwarding } = fromSpace(0xa001);
    expect(forwarding.getForwardeeRawUnchecked(0x1000)).toBe(0x1000);
    expect(() => forwarding.getForwardeeRaw(0x1000)).toThrow(/outside the heap/);
  });

  it.each([
    [0x5803, /within its own region/],
    [0x7000003, /out of the heap/],
    [0x7e001, /no valid klass/],
  ])('find the mark %i insane, except the raw ones', (mark, message) => {
    const { forwarding } = fromSpace(mark);
    expect(() => forwarding.getForwardeeRaw(OBJECT)).not.toThrow();
    expect(() => forwarding.getForwardee(OBJECT)).toThrow(message);
    expect(() => forwarding.getForwardeeMutator(OBJECT)).toThrow(message);
  });

  it("keep the mutator's from GC threads", () => {
    const { machine, forwarding } = fromSpace(0x6003);
    machine.scheduler.running = machine.scheduler.gcThreads[0];
    expect(forwarding.getForwardee(OBJECT)).toBe(COPY);
    expect(() => forwarding.getForwardeeMutator(OBJECT)).toThrow(/GC thread/);
  });
});

describe('tryUpdateForwardee', () => {
  it.each([
    [0xa001, false, 0x6003, 0xa001, 2, 2],
    [0xa001, true, 0x6003, 0xa001, 2, 2],
    [0xa801, false, 0x6007, 0xb801, 3, 2],
    [0xa801, true, 0x6007, 0xb801, 2, 2],
    [0xb801, false, 0x6003, 0xb801, 3, 3],
  ])('forwards the mark %i (gap: %s)', (mark, gap, after, copyMark, copyWords, words) => {
    const { machine, forwarding, hashes } = fromSpace(mark, gap);
    expect(forwarding.copySizeGivenMark(OBJECT, mark)).toBe(8 * copyWords);
    machine.memory.copy(COPY, OBJECT, forwarding.size(OBJECT));
    hashes.preserve(OBJECT, COPY);
    expect(runToEnd(forwarding.tryUpdateForwardee(OBJECT, COPY))).toBe(COPY);
    expect([forwarding.markOf(OBJECT), forwarding.markOf(COPY)]).toEqual([after, copyMark]);
    expect([forwarding.size(COPY), forwarding.size(OBJECT)]).toEqual([8 * copyWords, 8 * words]);
    expect(forwarding.klass(OBJECT)).toBe(5);
  });

  it.each([
    [0x7003, 1],
    [0x7007, 1],
    [0x7003, 2],
    [0x7007, 2],
  ])('yields to the mark %i, installed before its step %i', (mark, steps) => {
    const { machine, forwarding } = fromSpace(0xa001);
    const attempt = forwarding.tryUpdateForwardee(OBJECT, COPY);
    for (let step = 0; step < steps; step++) attempt.next();
    machine.memory.storeWord(OBJECT, mark, 0);
    expect([runToEnd(attempt), forwarding.markOf(OBJECT)]).toEqual([RIVAL, mark]);
  });

  it('goes only from from-space to to-space', () => {
    const { forwarding } = fromSpace(0xa001);
    expect(() => runToEnd(forwarding.tryUpdateForwardee(COPY, RIVAL))).toThrow(/not in from-space/);
    expect(() => runToEnd(forwarding.tryUpdateForwardee(OBJECT, OBJECT + 64))).toThrow(/not in to-space/);
  });
});

it.each([
  ['hotspot-mark', (0x7abcdef1n << 11n) | (3n << 3n) | 1n, { lock: /unlocked/, age: /^3$/, hash: /0x7abcdef1/ }],
  ['hotspot-mark', 0x1234n << 11n, { lock: /^00: locked$/, hash: /0x1234/ }],
  ['hotspot-mark', 0x7f3a5c1fe8d0n, { lock: /stack/, 'lock record': /^0x7f3a5c1fe8d0/ }],
  ['hotspot-mark', 0x7f3a4c003e82n, { lock: /monitor/, monitor: /^0x7f3a4c003e80/ }],
  ['hotspot-mark', 0x7ffe0001230bn, { lock: /marked/, forwardee: /^0x7ffe00012308$/ }],
  ['hotspot-mark', 0x5n, { 'self-forwarded': /^1/ }],
  ['hotspot-compact', 0xa801n, { 'hash control': /^01/, klass: /^5$/ }],
  ['hotspot-compact', 0xb802n, { lock: /side table/, 'hash control': /^11/, klass: /^5$/ }],
  ['hotspot-compact', 0x2007n, { 'hash transition': /^1/, forwardee: /^0x2000$/ }],
  ['hotspot-compact', 0x3n, { forwardee: /^null/ }],
  ['hotspot-compact-jdk25', (0x3fffffn << 42n) | (9n << 11n) | 1n, { klass: /^4194303$/, hash: /^9 / }],
])('%s decodes %s', (name, word, expected) => {
  const fields = WORD_LAYOUTS.find((layout) => layout.name === name)!.decode(word);
  for (const [field, meaning] of Object.entries(expected))
    expect(fields.find(({ name }) => name === field)?.meaning).toMatch(meaning);
});
