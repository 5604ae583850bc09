// Expected figures are worked out from the scripts, the objects' layouts and the cost model in docs/compare.md.
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { COSTS } from '../../core/compare/costs';
import { MeasuredRun } from '../../core/compare/measure';
import { findSmallestHeap } from '../../core/compare/smallest-heap';
import { Player } from '../../core/history/player';
import { Replay } from '../../core/history/replay';
import { digest } from '../../core/machine/digest';
import { readSettings } from '../../core/options/table';
import { prepare } from '../../core/prepare';
import { COLLECTOR_NAMES, COPYING, run as runPlainly } from '../run';

function prepared(text, options) {
  const { run, diagnostics } = prepare(text, readSettings({ heap: '1M', ...options }));
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return run;
}

function measure(text, options) {
  const measured = new MeasuredRun(prepared(text, options), () => {});
  const measurement = measured.run();
  expect(measured.machine.outcome.failure).toBeUndefined();
  return { ...measurement, ...measurement.figures, pauses: measurement.pauses, machine: measured.machine };
}

const times = (count, body) => `if (true) { int i = 0; while (i < ${count}) { ${body} i = i + 1; } }`;
const script = (body) => `void main() { ${body} }`;
/** Each node has an 8-byte header and `slots` references. */
const list = (count, slots = 3) =>
  `object head = null; ${times(count, `object node = alloc(${slots}, 0); node.object[0] = head; head = node;`)}`;
const CHURN = script(
  `object kept = alloc(300, 0); ${times(4000, 'object o = alloc(3, 0); kept.object[i % 300] = o; o.object[0] = kept.object[0]; kept.object[0] = null;')}`,
);

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  it.each([{ gcThreads: 3 }, { grain: 'atomic', gcEvery: 40, seed: 5 }])(
    'measuring leaves the digest alone, with %o',
    (more) => {
      const options = { collector, heap: '96K', ...more };
      const text = more.grain ? CHURN.replace('4000', '100') : CHURN;
      const { machine, collections, pauses, pausedTime, elapsed, sweptBytes } = measure(text, options);
      expect(collections).toBeGreaterThan(0);
      // The copying collectors sweep their one large object.
      if (!more.grain) expect(sweptBytes > 0).toBe(collector !== 'shenandoah');
      expect(digest(machine)).toBe(digest(runPlainly(text, options).machine));
      expect(pauses.reduce((sum, { length }) => sum + length, 0)).toBe(pausedTime);
      const ends = [...pauses.slice(1).map(({ start }) => start), elapsed];
      expect(pauses.filter(({ start, length }, index) => start + length > ends[index])).toEqual([]);
    },
  );

  it('counts the bytes of the live objects once for each collection', () => {
    const { markedBytes, copiedBytes, allocatedBytes, floatingGarbageBytes } = measure(
      script(`${list(100)} gc(); gc();`),
      { collector },
    );
    expect(allocatedBytes).toBe(100 * 32);
    expect(COPYING.includes(collector) ? copiedBytes : markedBytes).toBe(2 * 100 * 32);
    expect(floatingGarbageBytes).toBe(0);
  });

  it('charges for each slot that it scans', () => {
    const [narrow, wide] = [1, 5].map((slots) => measure(script(`${list(100, slots)} gc();`), { collector }));
    // What else differs, such as copying, is more work for the wide ones. Sweeping fewer cells is less.
    const sweepSaved = ['marksweep', 'jsc', 'poisoned'].includes(collector) ? 256 : 0;
    expect(wide.collectorWork - narrow.collectorWork).toBeGreaterThanOrEqual(100 * 4 * COSTS.scannedSlot - sweepSaved);
  });

  it('charges the script the same, whether or not it is compiled', () => {
    const cost = (turns) =>
      measure(script(`object o = alloc(1, 0); ${times(turns, 'o.object[0] = o.object[0];')}`), { collector });
    const [short, long] = [cost(10), cost(3010)];
    expect(long.scriptTime - short.scriptTime).toBe(3000 * (COSTS.tick + 2 * COSTS.referenceAccess));
    const barriers = { jsc: 1, gencopy: 1, poisoned: 2, shenandoah: 2 }[collector];
    expect(long.barrierFastPaths).toBe(barriers ? 3010 * barriers : 'n/a');
    expect(long.barrierTime).toBe(barriers ? 3010 * barriers * COSTS.barrierTest : 'n/a');
  });

  it('charges nothing for a census of the heap', () => {
    const cost = (body) => measure(script(`${list(10)} ${body}`), { collector }).figures;
    expect(cost('int live = liveCount(); heapDump();')).toEqual(cost(''));
  });

  it('gives moments at which a replay finds the script held up by that collection', () => {
    const options = { collector, heap: '64K' };
    const { pauses } = measure(CHURN, options);
    const replay = new Replay(new Player(prepared(CHURN, options)));
    const { scheduler, cycles, clock } = replay.player.machine;
    const look = () => [clock.now, cycles.number, scheduler.runnable.some(({ kind }) => kind === 'script')];
    const some = pauses.slice(0, 8);
    expect(some.length).toBeGreaterThan(1);
    expect(some.map(({ moment }) => replay.visit(moment, look))).toEqual(
      some.map(({ moment, collection }) => [moment.clock, collection, false]),
    );
  });
});

describe('a pause', () => {
  const oneRoot = COSTS.scannedObject + COSTS.scannedSlot;
  const scanOfNode = COSTS.scannedObject + 3 * COSTS.scannedSlot;
  const held = `object root; ${script(`fill(); gc();`)} void fill() { ${list(128)} root = head; }`;

  it('of mark-sweep is a stop, the roots, the marks, the scans and the sweep', () => {
    // 128 cells of 32 bytes fill one page.
    const { pauses, sweptBytes, fragmentation, copiedBytes } = measure(held, { collector: 'marksweep' });
    const length = COSTS.worldStop + oneRoot + 128 * (COSTS.markedObject + scanOfNode + COSTS.sweptEntry);
    expect(pauses).toMatchObject([{ length, collection: 1, stalled: false }]);
    expect([sweptBytes, fragmentation, copiedBytes]).toEqual([4096, 0, 'n/a']);
  });

  it('of a copying collector has copies instead', () => {
    const { pauses, sweptBytes, markedBytes } = measure(held, { collector: 'semispace' });
    const length = COSTS.worldStop + oneRoot + 128 * (COSTS.copiedObject + 4 * COSTS.copiedWord + scanOfNode);
    expect([pauses[0].length, sweptBytes, markedBytes]).toEqual([length, 'n/a', 'n/a']);
  });

  it('of a collector that marks, evacuates and then updates references pays for all three', () => {
    const text = held.replace('fill();', 'root = alloc(3, 0); fill();');
    const { copiedBytes, collectorWork } = measure(text, { collector: 'shenandoah', heuristics: 'aggressive' });
    const perNode = COSTS.markedObject + scanOfNode + COSTS.copiedObject + 4 * COSTS.copiedWord + scanOfNode;
    // Each of its four stops but the third goes through the roots.
    expect([copiedBytes, collectorWork]).toEqual([128 * 32, 4 * COSTS.worldStop + 3 * oneRoot + 128 * perNode]);
  });

  it('leaves out a lazy sweep, which the script pays for', () => {
    const lazy = measure(script(`${list(10)} gc(); object o = alloc(3, 0);`), { collector: 'poisoned' });
    expect(lazy.lazyTime).toBe((lazy.sweptBytes / 32) * COSTS.sweptEntry);
    expect(lazy.lazyTime).toBeGreaterThan(10);
    expect(lazy.collectorWork).toBe(lazy.lazyTime + lazy.pausedTime);
  });

  it('includes concurrent phases only while the script waits for them', () => {
    const waited = measure(held, { collector: 'shenandoah' });
    expect([waited.pauses.length, waited.pauses[0].stalled, waited.concurrentWork]).toEqual([1, true, 0]);
    const busy = measure(script(`${list(3000)} gcConcurrent(); ${times(50_000, '')}`), { collector: 'shenandoah' });
    expect(busy.concurrentWork).toBeGreaterThanOrEqual(3000 * scanOfNode);
    expect(busy.longestPause).toBeLessThan(2 * COSTS.worldStop);
  });

  it.each(['poisoned', 'semispace'])(
    'of %s is shorter with four workers for a wide heap, and not for a list',
    (collector) => {
      const speedup = (body) => {
        const [one, four] = [1, 4].map((gcThreads) =>
          measure(script(`${body} gc();`), { collector, gcThreads, quantum: 8 }),
        );
        expect(four.collectorWork).toBe(one.collectorWork);
        return one.longestPause / four.longestPause;
      };
      const wide = speedup(`object all = alloc(3000, 0); ${times(3000, 'all.object[i] = alloc(7, 0);')}`);
      expect(wide).toBeGreaterThan(1.5);
      expect(wide).toBeLessThanOrEqual(4);
      expect(speedup(list(3000))).toBeCloseTo(1, 1);
    },
  );
});

describe('remembered sets', () => {
  // Four stores: to two neighbouring slots of an old object, one of them twice, and to a slot 800 bytes further on.
  const stores = [0, 1, 1, 101].map((slot) => `old.object[${slot}] = young;`).join(' ');
  const text = script(`object old = alloc(120, 0); gc(); object young = alloc(1, 0); ${stores} gcEden();`);
  it.each([
    [{ collector: 'gencopy', barrier: 'object' }, [1, 'objects', 3, 1]],
    [{ collector: 'gencopy', barrier: 'field' }, [3, 'slots', 1, 3]],
    [{ collector: 'gencopy', barrier: 'card' }, [2, 'cards', 4, 'n/a']],
    [{ collector: 'jsc' }, [1, 'objects', 3, 1]],
    [{ collector: 'immix' }, ['n/a', undefined, 'n/a', 'n/a']],
  ])('%o', (options, expected) => {
    const { largestRememberedSet, rememberedUnit, barrierFastPaths, barrierSlowPaths } = measure(text, options);
    expect([largestRememberedSet, rememberedUnit, barrierFastPaths, barrierSlowPaths]).toEqual(expected);
  });

  it('are unmeasured, and not inapplicable, without an eden collection', () => {
    expect(measure(script('gc();'), { collector: 'gencopy' }).largestRememberedSet).toBeNull();
  });
});

it.each(['jsc', 'gencopy'])('takes the old dead for floating garbage in an eden collection of %s', (collector) => {
  const text = `object root; ${script('fill(); gc(); root = null; gcEden();')} void fill() { ${list(100)} root = head; }`;
  expect(measure(text, { collector })).toMatchObject({ heapSamples: 2, floatingGarbageBytes: (0 + 100 * 32) / 2 });
});

it('counts holes and rounding as fragmentation, and not the blocks that have nothing left', () => {
  // Objects of 72 bytes get cells of 80, and 51 of those a page. One survives.
  const text = `object root; ${script('fill(); gc();')} void fill() { ${times(200, 'root = alloc(8, 0);')} }`;
  expect(measure(text, { collector: 'marksweep' }).fragmentation).toBeCloseTo(1 - 72 / 4096, 3);
});

describe('the smallest heap', () => {
  const text = script(list(1000));
  it.each([
    ['marksweep', 1],
    ['semispace', 2],
  ])('of %s is about %i times what is live, from above or below', (collector, factor) => {
    for (const heap of ['1M', '8K']) {
      const { bytes } = findSmallestHeap(prepared(text, { collector, heap }));
      expect(bytes / (1000 * 32 * factor)).toBeGreaterThanOrEqual(1);
      expect(bytes / (1000 * 32 * factor)).toBeLessThan(1.5);
      expect(runPlainly(text, { collector, heap: bytes }).status).toBe(0);
      expect(runPlainly(text, { collector, heap: Math.floor(0.97 * bytes) }).failure.kind).toBe('out-of-memory');
    }
  });

  it('is not sought for a script that fails anyway', () => {
    const { message } = findSmallestHeap(prepared(script('object o = null; o.object[0] = o;'), {}));
    expect(message).toContain('null dereference');
  });
});

it('has its costs stated in the manual', () => {
  const page = fs.readFileSync(new URL('../../docs/compare.md', import.meta.url), 'utf8');
  const stated = [...page.matchAll(/^\| `(\w+)` *\| (\d+) *\|/gm)].map(([, name, cost]) => [name, Number(cost)]);
  expect(Object.fromEntries(stated)).toEqual(COSTS);
});
