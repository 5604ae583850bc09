import { describe, expect, it } from 'vitest';
import { SEMISPACE } from '../../../core/collectors/semispace';
import { layoutFor } from '../../../core/collectors/toolkit/forwarding/layout';
import { GC_BYTE } from '../../../core/collectors/semispace/options';
import { exitStatus } from '../../../core/machine/failure';
import { runToEnd } from '../../../core/machine/steps';
import { boot } from '../../run';
import { watched } from './harness';

const [OBJECT, COPY] = [0x4000, 0x6000];

/** The protocol over bare memory, where no object has an identity. */
function bare(gcByte: string | number) {
  const { machine } = boot('void main() {}', { collector: 'semispace', heap: '64K', gcByte });
  const plan = machine.collector as ReturnType<typeof watched>['plan'];
  return { memory: machine.memory, plan, forwarding: plan.forwarding };
}

describe('layouts', () => {
  it.each([
    ['low', 0, 0x0000000000006003n, 0, 8, ['store']],
    ['high', 0, 0x0300000000006000n, 7, 8, ['store']],
    ['middle', 8, 0x6000n, 3, 16, ['store', 'store']],
    [10, 0, 0x6000n, 10, 16, ['store', 'store']],
    ['side', 0, 0x6000n, undefined, 8, ['store', 'load', 'store']],
    [8, 8, 0x6003n, 8, 16, ['store']],
    [-8, 0, 0x6003n, 0, 8, ['store']],
    [-1, 0, 0x0300000000006000n, 7, 8, ['store']],
  ])(
    '%s: the forwarding word is at +%i, and reads %s once forwarded',
    (gcByte, at, word, byteAt, minimum, accesses) => {
      const { memory, plan, forwarding } = bare(gcByte);
      const steps = [...forwarding.setForwardingPointer(OBJECT, COPY)];
      expect(steps.map(({ step }) => step.access)).toEqual(accesses);
      expect(steps[0].location).toBe(OBJECT + at);
      expect(memory.word(OBJECT + at)).toBe(word);
      expect(byteAt === undefined ? plan.gcByte.read(OBJECT) : memory.u8[OBJECT + byteAt]).toBe(3);
      expect(runToEnd(forwarding.spinAndGetForwardedObject(OBJECT, 3))).toBe(COPY);
      expect(plan.host.objects.shapes.bytesFor(0, 0)).toBe(minimum);
      expect(() => plan.tryAllocate(minimum - 8, false)).toThrow(/room for its forwarding word/);
    },
  );

  it.each(['middle', 10, 'side'])('%s never shows 11 before the pointer is there', (gcByte) => {
    const { memory, forwarding } = bare(gcByte);
    const steps = forwarding.setForwardingPointer(OBJECT, COPY);
    const seen = new Set<string>();
    for (let done = false; !done;) {
      done = steps.next().done!;
      seen.add(`${memory.word(forwarding.wordAddress(OBJECT)) === BigInt(COPY)} ${forwarding.isForwarded(OBJECT)}`);
    }
    expect([...seen]).toEqual(['false false', 'true false', 'true true']);
  });

  it('keeps the GC byte, the hash state and the shape id apart at every offset', () => {
    for (let offset = -16; offset < 16; offset++) {
      const { gcByte, hashByte, shape, headerBytes } = layoutFor(offset);
      const bytes = [gcByte!, hashByte, shape, shape + 1, shape + 2, shape + 3];
      expect(new Set(bytes.filter((byte) => byte >= 0 && byte < headerBytes)).size).toBe(6);
    }
  });

  it.each(['16', '-17', '1.5', 'top', '', 'constructor'])('refuses --gc-byte "%s"', (text) => {
    expect(() => GC_BYTE.parse(text)).toThrow(/low, high, middle, side, or a byte offset from -16 to 15/);
  });
});

describe('states', () => {
  it.each([
    [0x00, 0x02, false, false],
    [0xa4, 0xa6, false, false],
    [0xa6, 0xa6, false, true],
    [0x03, 0x03, true, true],
    [0x01, 0x01, false, true],
  ])('an attempt on the byte %i returns it, and leaves %i', (before, after, forwarded, taken) => {
    const { memory, forwarding } = bare('middle');
    memory.u8[OBJECT + 3] = before;
    expect([forwarding.isForwarded(OBJECT), forwarding.isForwardedOrBeingForwarded(OBJECT)]).toEqual([
      forwarded,
      taken,
    ]);
    expect(runToEnd(forwarding.attemptToForward(OBJECT))).toBe(before);
    expect(memory.u8[OBJECT + 3]).toBe(after);
  });

  it("keeps the byte's other six bits through clearing and through two-store publishing", () => {
    const { memory, forwarding } = bare('middle');
    memory.u8[OBJECT + 3] = memory.u8[COPY + 3] = 0xa6;
    runToEnd(forwarding.clearForwardingBits(COPY));
    runToEnd(forwarding.setForwardingPointer(OBJECT, COPY));
    expect([memory.u8[OBJECT + 3], memory.u8[COPY + 3]]).toEqual([0xa7, 0xa4]);
  });

  it("tries again, and wins, when a neighbour's side bits change under its CAS", () => {
    const { plan, forwarding } = bare('side');
    const attempt = forwarding.attemptToForward(OBJECT);
    while (attempt.next().value['step'].access !== 'cas');
    runToEnd(forwarding.attemptToForward(OBJECT + 8));
    expect([...attempt].map(({ step }) => step.access)).toEqual(['load', 'load', 'cas']);
    expect([plan.gcByte.read(OBJECT), plan.gcByte.read(OBJECT + 8)]).toEqual([2, 2]);
  });

  it('gives a waiter the object itself if the winner gives up its claim', () => {
    const { forwarding } = bare('low');
    runToEnd(forwarding.attemptToForward(OBJECT));
    const waiter = forwarding.spinAndGetForwardedObject(OBJECT, 2);
    expect([waiter.next().done, waiter.next().done]).toEqual([false, false]);
    runToEnd(forwarding.clearForwardingBits(OBJECT));
    expect(runToEnd(waiter)).toBe(OBJECT);
  });

  it.each(['low', 'high', 'middle', 'side'])('reports 01 as a violation in the %s layout', (gcByte) => {
    const text = 'void main() { object o = alloc(1, 0); gc(); }';
    const { machine, plan } = watched(text, { gcByte }, ['phase'], () => {
      if (machine.cycles.phase?.name === 'closure')
        runToEnd(plan.gcByte.writeState(machine.roots()[0].object, 1, { at: () => {} } as never));
    });
    const outcome = machine.run();
    expect([exitStatus(outcome), outcome.failure?.message]).toEqual([3, expect.stringContaining('the bits 01')]);
  });
});

describe('real words', () => {
  it.each([
    ['mmtk-low', 0x00007f3a12345673n, 'forwarding pointer', '0x7f3a12345670'],
    ['mmtk-high', 0x03007f3a12345670n, 'forwarding pointer', '0x7f3a12345670'],
    ['mmtk-low', 0xa6n, 'forwarding bits', '10: being forwarded'],
    ['mmtk-low', 0xa6n, 'rest of the GC byte', '0x29'],
    ['mmtk-high', 0x0000001234567803n, 'forwarding bits', '00: not forwarded'],
    ['mmtk-high', 0x0100000000000001n, 'forwarding bits', expect.stringMatching(/^01: invalid/)],
  ])('%s decodes %s', (name, word, field, meaning) => {
    const fields = SEMISPACE.wordLayouts!.find((layout) => layout.name === name)!.decode(word);
    expect(fields.find(({ name }) => name === field)?.meaning).toEqual(meaning);
  });
});
