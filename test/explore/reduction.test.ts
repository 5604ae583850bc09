import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { Machine } from '../../core/machine/machine';
import { Schedule } from '../../core/machine/schedule';
import { enumerate, example, runOf } from './searching';

/** The whole state, the prints and the failure. */
function outcome({ machine, failure, stall }, output) {
  const hash = createHash('sha1');
  machine.store.digest((data) => hash.update(data));
  return `${hash.digest('hex')} ${output} ${failure?.message} ${stall?.message}`;
}
const distinct = (outcomes) => [...new Set(outcomes.filter(Boolean))].sort();

const COUNTERS = `int x; int y; int z;
  void other() { y = 1; z = x; y = y + 2; print("other ", z); }
  void main() { spawn(other); x = 1; x = x + 1; print("main ", y); x = z + 5; }`;
const THREE = `int a; int b; int c;
  void second() { b = 1; b = 2; print(a); } void third() { c = 1; a = b + 10; c = 2; }
  void main() { spawn(second); spawn(third); a = 1; a = a + c; print(a); }`;
const LOCK = `int count;
  void add(object lock) { while (!cas(lock, 0, null, lock)) {} count = count + 1; lock.object[0] = null; print(count); }
  void main() { object lock = alloc(1, 0); spawn(add, lock); add(lock); }`;
const HIDING = `void main() {
    object a = alloc(2, 0); a.object[0] = alloc(1, 0); weakhandle w = weakHandle("jni", alloc(0, 1));
    gcConcurrent();
    a.object[1] = getHandleReferent(w); a.object[0] = null;
    gcWait(); print(getHandleReferent(w) == null);
  }`;
const TWO_ROOTS = 'void main() { object a = alloc(0, 0); object b = alloc(0, 1); object c = a; gc(); print(a == c); }';
const SMALL = { heap: '16K', collector: 'semispace' };

describe('the reduction reaches what plain enumeration does, at each bound', () => {
  it.each([
    ['two threads on globals', COUNTERS, SMALL, 6],
    ['three threads on globals', THREE, SMALL, 3],
    ['a spin lock', LOCK, SMALL, 3],
    ['the forwarding race', example('11-forwarding-race'), {}, 4],
    [
      'the forwarding race with a fault',
      example('faults/forwarded-state-before-pointer'),
      { fault: 'forwarded-state-before-pointer' },
      3,
    ],
    [
      'workers that share two objects',
      TWO_ROOTS,
      { heap: '16K', collector: 'semispace', gcThreads: 2, gcByte: 'side' },
      2,
    ],
    ['isLive without its lock', example('faults/islive-no-lock'), { fault: 'islive-no-lock' }, 3],
    ['stores during marking in jsc', HIDING, { heap: '64K', collector: 'jsc' }, 2],
    ['stores during marking in shenandoah', HIDING, { heap: '64K', collector: 'shenandoah' }, 2],
  ])('for %s', (_, text, options, bound) => {
    const run = runOf(text, options);
    const [plain, reduced] = [false, true].map((reduces) => enumerate(run, bound, outcome, { reduces }));
    // Either may find that it is complete before the bound.
    for (let each = 0; each <= bound; each++)
      expect(distinct(reduced[each] ?? reduced.at(-1))).toEqual(distinct(plain[each] ?? plain.at(-1)));
    expect(distinct(plain.at(-1)).length).toBeGreaterThan(1);
    expect(reduced.at(-1).length).toBeLessThan(plain.at(-1).length);
  });
});

describe('plain enumeration', () => {
  const turnsOf = (driver) =>
    driver
      .schedule()
      .turns.flatMap(({ thread, slices }) => Array(slices).fill(thread))
      .join();

  /** Every schedule with its preemptions, each played from the start on a new machine. */
  function* everySchedule(run, ids = []) {
    const machine = new Machine(
      { ...run, schedule: new Schedule(ids.map((thread, slice) => ({ slice, thread, slices: 1 }))) },
      { print() {}, log() {} },
    );
    let preemptions = 0;
    ids.forEach((id, slice) => {
      if (id !== ids[slice - 1] && machine.scheduler.runnable.some((thread) => thread.id === ids[slice - 1]))
        preemptions++;
      machine.runSlice();
    });
    if (machine.outcome) yield { ids: ids.join(), preemptions };
    else for (const { id } of machine.scheduler.runnable) yield* everySchedule(run, [...ids, id]);
  }

  it('runs each schedule within the bound once', () => {
    const run = runOf(
      'int x; void other() { x = 1; x = 2; } void main() { spawn(other); x = 3; x = 4; x = 5; }',
      SMALL,
    );
    const all = [...everySchedule(run)];
    const rounds = enumerate(run, Infinity, turnsOf);
    rounds.forEach((round, bound) =>
      expect(round.sort()).toEqual(
        all
          .filter(({ preemptions }) => preemptions <= bound)
          .map(({ ids }) => ids)
          .sort(),
      ),
    );
    expect([rounds.at(-1).length, all.length > 10]).toEqual([all.length, true]);
  });

  it('is split among shards and their workers with nothing lost, and only the first schedule shared', () => {
    const run = runOf(THREE, SMALL);
    const whole = enumerate(run, 2, turnsOf).at(-1);
    const parts = [0, 1, 2].flatMap((shard) =>
      [0, 1].map((index) =>
        enumerate(run, 2, turnsOf, {
          shares: [
            { index: shard, count: 3 },
            { index, count: 2 },
          ],
        }).at(-1),
      ),
    );
    expect(distinct(parts.flat())).toEqual(whole.sort());
    expect(parts.flat().length).toBe(whole.length + parts.length - 1);
  });
});
