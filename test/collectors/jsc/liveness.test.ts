import { describe, expect, it } from 'vitest';
import { IterationStatus } from '../../../core/collectors/jsc/cell-iterators';
import { Bit } from '../../../core/collectors/jsc/directory';
import { saysLive } from '../../../core/collectors/jsc/liveness';
import { runToEnd } from '../../../core/machine/steps';
import { bitsOf, FOOTER, oneBlock, setBits } from './one-block';

// Four cells of 32 bytes: with neither bit, marked, newly allocated, and with both.
const ATOMS = [0, 2, 4, 6];
const ANSWERS = {
  true: [true, true, true, true],
  false: [false, false, false, false],
  'the mark bit': [false, true, false, true],
  'the NA bit': [false, false, true, true],
};
const ANY_MARKING = ['no', 'eden', 'full'];

/** The heap's marking version is 5, and its newly-allocated version 7. */
function blockWith(allocated: boolean, newVersion: number, markingVersion: number, marking: string) {
  const setup = oneBlock(32);
  const { space, memory, block } = setup;
  Object.assign(space.state, {
    markingVersion: 5,
    newlyAllocatedVersion: 7,
    isMarking: marking !== 'no',
    isFull: marking !== 'eden',
  });
  space.set(block, Bit.Empty, false);
  space.set(block, Bit.Allocated, allocated);
  memory.i32.set([markingVersion, newVersion], (block + FOOTER.markingVersion) / 4);
  setBits(memory, block + FOOTER.marks, 2, 6);
  setBits(memory, block + FOOTER.fresh, 4, 6);
  return { ...setup, cells: ATOMS.map((atom) => block + 16 * atom) };
}

describe('isLive', () => {
  it.each([
    [true, [7, 6, 0], [5, 4, 3, 0], ANY_MARKING, 'true'],
    [false, [7], [5, 4, 3, 0], ANY_MARKING, 'the NA bit'],
    [false, [6, 0], [5], ANY_MARKING, 'the mark bit'],
    [false, [6, 0], [4, 3, 0], ['no', 'eden'], 'false'],
    [false, [6, 0], [4, 0], ['full'], 'the mark bit'],
    [false, [6, 0], [3], ['full'], 'false'],
  ])(
    'allocated %s, NA version %j, mark version %j, marking %j: %s',
    (allocated, newVersions, versions, markings, answer) => {
      for (const newVersion of newVersions) {
        for (const version of versions) {
          for (const marking of markings) {
            const { heap, cells } = blockWith(allocated, newVersion, version, marking);
            expect(cells.map((cell) => saysLive(runToEnd(heap.liveness.isLive(cell))))).toEqual(ANSWERS[answer]);
            expect(cells.map((cell) => heap.view().explain(cell).live)).toEqual(ANSWERS[answer]);
          }
        }
      }
    },
  );

  it('isLiveCell is false wherever no cell starts', () => {
    const { heap, block } = blockWith(true, 7, 5, 'no');
    const offsets = [0, 32, 16032, 4, 8, 16, 16064, 16096];
    const live = offsets.filter((offset) => saysLive(runToEnd(heap.liveness.isLiveCell(block + offset))));
    expect(live).toEqual([0, 32, 16032]);
  });

  it('must not be asked of a free-listed block', () => {
    const { heap, block, sweepToFreeList } = oneBlock(32);
    sweepToFreeList();
    expect(() => runToEnd(heap.liveness.isLive(block))).toThrow(/free-listed/);
  });

  it('explains marks that are one version old by the tests that it made', () => {
    const { heap, cells } = blockWith(false, 6, 4, 'full');
    const { reason, tests } = heap.view().explain(cells[3]);
    expect(reason).toBe(
      'The marks are one version old, and a full collection is marking, so they still count: bit 6 is set.',
    );
    expect(tests.map(({ answer }) => answer)).toEqual([true, false, true, false, false, true, true, true]);
    expect(tests[3].values).toContain('block 6, heap 7');
    expect(tests[4].values).toContain('block 4, heap 5');
  });
});

describe('isLive against a first mark in the block', () => {
  /** Runs `read` for some steps, then a marker for some, then both to their ends by turns. */
  function race(read: 'isLive' | 'readBitmaps', readerSteps: number, markerSteps: number) {
    const { heap, machine, cells } = blockWith(false, 6, 4, 'full');
    const [script, collector] = [machine.thread(0)!, machine.thread(-1)!];
    script.suspended = heap.liveness[read](cells[1]);
    collector.suspended = heap.marker['append'](cells[3], 0);
    let answer;
    const step = (thread) => {
      machine.scheduler.running = thread;
      const next = thread.suspended?.next();
      if (next?.done) thread.suspended = undefined;
      if (next?.done && thread === script) answer = saysLive(next.value);
    };
    for (let count = 0; count < readerSteps; count++) step(script);
    for (let count = 0; count < markerSteps; count++) step(collector);
    const explanation = heap.view().explain(cells[1]);
    while (script.suspended || collector.suspended) [script, collector].forEach(step);
    return { answer, explanation };
  }
  const schedules = [...Array(8).keys()].flatMap((reader) => [...Array(14).keys()].map((marker) => [reader, marker]));

  it('never calls the survivor dead', () => {
    expect(schedules.filter(([reader, marker]) => !race('isLive', reader, marker).answer)).toEqual([]);
  });

  it('would without the lock', () => {
    expect(schedules.some(([reader, marker]) => race('readBitmaps', reader, marker).answer === false)).toBe(true);
  });

  it('is provisional in the debugger while the marker holds the lock, and names the holder', () => {
    const { explanation } = race('isLive', 0, 5);
    expect(explanation.provisional).toBe(true);
    expect(explanation.caveats[0]).toContain('held by collector');
    expect(race('isLive', 0, 13).explanation).toMatchObject({ provisional: false, live: true });
  });
});

describe('aboutToMarkSlow', () => {
  it.each([
    ['moves marks that convey liveness into stale NA bits', false, 6, 4, 'full', [2, 6], 7],
    ['leaves NA alone in an allocated block', true, 6, 4, 'full', [4, 6], 6],
    ['drops marks that are too old', false, 6, 3, 'full', [4, 6], 6],
    ['drops stale marks in an eden collection', false, 6, 4, 'eden', [4, 6], 6],
    ['leaves current NA bits alone', false, 7, 3, 'full', [4, 6], 7],
  ])('%s', (_, allocated, newVersion, version, marking, fresh, freshVersion) => {
    const { heap, space, memory, block } = blockWith(allocated, newVersion, version, marking);
    runToEnd(heap.marker['append'](block + 16 * 10, 0));
    expect(bitsOf(memory, block + FOOTER.marks)).toEqual([10]);
    expect(bitsOf(memory, block + FOOTER.fresh)).toEqual(fresh);
    expect([...memory.i32.subarray((block + FOOTER.markingVersion) / 4).subarray(0, 2)]).toEqual([5, freshVersion]);
    expect(memory.i16[(block + FOOTER.count) / 2]).toBe(Math.trunc(-0.9 * 502) + 1);
    expect(space.has(block, Bit.MarkingNotEmpty)).toBe(true);
  });

  it('asserts that current NA bits include the marks', () => {
    const { heap, block } = blockWith(false, 7, 4, 'full');
    expect(() => runToEnd(heap.marker['append'](block, 0))).toThrow(/include the old marks/);
  });

  it('retires a block at nine tenths', () => {
    const { heap, space, block } = blockWith(false, 6, 3, 'full');
    const retired = [...Array(502).keys()].map((index) => {
      runToEnd(heap.marker['append'](block + 32 * index, 0));
      return space.has(block, Bit.MarkingRetired);
    });
    expect(retired.indexOf(true) + 1).toBe(451);
  });
});

describe('the cell iterators', () => {
  function visited(iterator: string, version: number, limit = Infinity) {
    const { heap, block } = blockWith(false, 7, version, 'full');
    const atoms: number[] = [];
    const visit = (cell) => (atoms.push((cell - block) / 16) < limit ? IterationStatus.Continue : IterationStatus.Done);
    return { status: runToEnd(heap.iterators[iterator](block, visit)), atoms };
  }

  it('split the block by isLive, and by current marks alone', () => {
    expect(visited('forEachLiveCell', 5).atoms).toEqual([4, 6]);
    expect(visited('forEachDeadCell', 5).atoms).toHaveLength(500);
    expect(visited('forEachMarkedCell', 5).atoms).toEqual([2, 6]);
    expect(visited('forEachMarkedCell', 4).atoms).toEqual([]);
  });

  it.each([
    ['forEachLiveCell', 4],
    ['forEachDeadCell', 0],
    ['forEachMarkedCell', 2],
  ])('%s stops when told', (iterator, first) => {
    expect(visited(iterator, 5, 1)).toEqual({ status: IterationStatus.Done, atoms: [first] });
  });
});
