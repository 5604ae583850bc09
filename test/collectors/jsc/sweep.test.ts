import { describe, expect, it, vi } from 'vitest';
import { Bit } from '../../../core/collectors/jsc/directory';
import { runToEnd } from '../../../core/machine/steps';
import { bitsOf, FOOTER, oneBlock, setBits } from './one-block';

const CELLS = [0x4000, 0x4fb0, 0x5f60, 0x6f10];

function drain(freeList) {
  const cells: number[] = [];
  for (let cell = freeList.allocate(); cell !== 0; cell = freeList.allocate()) cells.push(cell);
  return cells;
}

/** Four cells of 4016 bytes, of which the second is marked; the secret is 0x5A5A. */
function withSecondMarked(options = {}) {
  const setup = oneBlock(4016, options);
  const { machine, space, memory, block } = setup;
  vi.spyOn(machine.host.random, 'bits32').mockReturnValueOnce(0x5a5a).mockReturnValueOnce(0);
  space.set(block, Bit.Empty, false);
  memory.i32[(block + FOOTER.markingVersion) / 4] = 2;
  setBits(memory, block + FOOTER.marks, 251);
  return setup;
}

describe('free lists', () => {
  it('bumps upwards through an empty block', () => {
    const { allocator, sweepToFreeList } = oneBlock(4016);
    sweepToFreeList();
    expect(allocator.freeList.state).toMatchObject({ payloadEnd: 0x7ec0, remaining: 16064 });
    expect(drain(allocator.freeList)).toEqual(CELLS);
  });

  it('links an empty block too, with bump allocation off', () => {
    const { allocator, sweepToFreeList } = oneBlock(4016, { bump: false });
    sweepToFreeList();
    expect(drain(allocator.freeList)).toEqual(CELLS.toReversed());
  });

  it('scrambles the links between dead cells, and allocates downwards', () => {
    const { allocator, memory, sweepToFreeList } = withSecondMarked();
    sweepToFreeList();
    expect([0x4008, 0x5f68, 0x6f18].map((link) => memory.word(link))).toEqual([0x5a5an, 0x1a5an, 0x053an]);
    expect(allocator.freeList.state).toMatchObject({ scrambledHead: 0x354a, originalBytes: 12048 });
    expect(drain(allocator.freeList)).toEqual([0x6f10, 0x5f60, 0x4000]);
  });

  it('becomes newly-allocated bits at stopAllocating, and a list again at resumeAllocating', () => {
    const { allocator, space, memory, block, sweepToFreeList } = withSecondMarked({ destructible: true });
    sweepToFreeList();
    allocator.freeList.allocate();
    runToEnd(allocator.stopAllocating());
    expect(bitsOf(memory, block + FOOTER.fresh)).toEqual([251, 753]);
    expect([memory.i32[(block + FOOTER.newVersion) / 4], space.isFreeListed(block)]).toEqual([2, false]);
    expect([0x4008, 0x5f68].map((reason) => memory.i32[reason / 4])).toEqual([2, 2]);

    runToEnd(allocator.resumeAllocating());
    expect(memory.i32[(block + FOOTER.newVersion) / 4]).toBe(0);
    expect(drain(allocator.freeList)).toEqual([0x5f60, 0x4000]);
  });
});

describe('sweep modes', () => {
  const booleans = [false, true];
  const modes = booleans.flatMap((empty) =>
    booleans.flatMap((fresh) =>
      booleans.flatMap((toList) =>
        booleans.flatMap((scribble) =>
          ['current', 'stale', 'conveying'].map((marks) => ({ empty, fresh, toList, scribble, marks })),
        ),
      ),
    ),
  );

  // Cell 0 is zapped already, cell 1 is marked, cell 2 newly allocated, cell 3 neither.
  it.each(modes)('%j', ({ empty, fresh, toList, scribble, marks }) => {
    const { machine, heap, space, memory, allocator, block } = oneBlock(4016, { destructible: true, scribble });
    const marking = marks === 'conveying';
    Object.assign(space.state, { markingVersion: 5, newlyAllocatedVersion: 7, isMarking: marking, isFull: true });
    memory.i32.set([marks === 'current' ? 5 : 4, fresh ? 7 : 6], (block + FOOTER.markingVersion) / 4);
    if (!empty) setBits(memory, block + FOOTER.marks, 251);
    setBits(memory, block + FOOTER.fresh, 502);
    CELLS.forEach((cell, index) => memory.i32.set([index, 0, 0, 0, 0], cell / 4));
    space.set(block, Bit.Empty, empty);
    space.set(block, Bit.Destructible, true);
    space.set(block, Bit.Unswept, true);
    const destroyed: number[] = [];
    vi.spyOn(machine.host, 'destroy').mockImplementation((cell) => {
      expect(space.locks.isHeld(block)).toBe(false);
      destroyed.push(cell);
    });

    runToEnd(heap.sweeper.sweep(block, toList ? allocator.freeList : undefined));

    const survives = [false, !empty && marks !== 'stale', !empty && fresh, false];
    const dead = CELLS.filter((_, index) => !survives[index]);
    expect(destroyed).toEqual(dead.slice(1));
    expect(drain(allocator.freeList)).toEqual(!toList ? [] : empty && !fresh ? dead : dead.toReversed());
    expect(space.isFreeListed(block)).toBe(toList);
    expect(space.has(block, Bit.Empty)).toBe(!toList && dead.length === 4);
    expect([space.has(block, Bit.Destructible), space.has(block, Bit.Unswept)]).toEqual([false, false]);
    expect(memory.i32[(block + FOOTER.newVersion) / 4]).toBe(fresh ? (toList ? 0 : 7) : 6);
    expect(memory.i32[(block + FOOTER.lock) / 4]).toBe(marking ? 4 : 0);
    expect(memory.word(CELLS[3])).toBe(scribble && toList ? 0xbadbeef0n : 0n);
    if (!toList) expect(memory.i32[(CELLS[3] + 8) / 4]).toBe(1);
  });

  it('only clears the unswept bit when there is no list to build and nothing to destroy', () => {
    const { heap, space, memory, block } = withSecondMarked();
    space.set(block, Bit.Unswept, true);
    const before = memory.u8.slice(block, block + 16384);
    runToEnd(heap.sweeper.sweep(block, undefined));
    expect(space.has(block, Bit.Unswept)).toBe(false);
    expect(memory.u8.slice(block, block + 16384)).toEqual(before);
  });

  it.each([
    [/free-listed block is not swept/, ({ space, block }) => space.setFreeListed(block, true)],
    [/allocated block is not swept/, ({ space, block }) => space.set(block, Bit.Allocated, true)],
    [/empty block has no marks/, ({ space, block }) => space.set(block, Bit.Empty, true)],
  ])('asserts %s', (message, corrupt) => {
    const setup = withSecondMarked();
    corrupt(setup);
    expect(setup.sweepToFreeList).toThrow(message);
  });

  it('passes over a full block that was never retired, and keeps its survivors live during marking', () => {
    const { heap, space, memory, allocator, block } = oneBlock(4016);
    Object.assign(space.state, { isMarking: true, isFull: true });
    memory.i32.set([2, 2], (block + FOOTER.markingVersion) / 4);
    setBits(memory, block + FOOTER.fresh, 0, 251, 502, 753);
    space.set(block, Bit.Empty, false);
    space.set(block, Bit.CanAllocateButNotEmpty, true);
    expect(runToEnd(allocator.allocateInAnotherBlock())).toBe(0x8000);
    expect(CELLS.map((cell) => runToEnd(heap.isLive(cell)))).toEqual([true, true, true, true]);
  });
});

describe('directory bits', () => {
  it.each([
    [[], [Bit.Empty]],
    [[Bit.MarkingNotEmpty], [Bit.CanAllocateButNotEmpty]],
    [[Bit.MarkingNotEmpty, Bit.MarkingRetired], []],
  ])('with %j at the end of marking gain %j', (before, gained) => {
    for (const destructible of [false, true]) {
      const { space, block } = oneBlock(16, { destructible });
      for (const bit of [Bit.Allocated, ...before]) space.set(block, bit, true);
      space.endMarking();
      const set = [...Array(9).keys()].filter((bit) => space.has(block, bit));
      expect(set).toEqual([Bit.Live, ...before, ...gained, ...(destructible ? [Bit.Destructible] : [])].sort());
    }
  });

  it.each([
    [true, false, true],
    [false, true, true],
    [false, false, false],
  ])('after a collection (full: %s), a block (eden: %s) is unswept: %s', (isFull, eden, unswept) => {
    const { space, allocator, block } = oneBlock(16);
    space.set(block, Bit.Eden, eden);
    allocator.directory.snapshotUnswept(isFull);
    allocator.prepareForAllocation();
    expect([space.has(block, Bit.Unswept), space.has(block, Bit.Eden)]).toEqual([unswept, false]);
  });
});
