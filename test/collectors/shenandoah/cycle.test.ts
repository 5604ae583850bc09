import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { regionBytesFor } from '../../../core/collectors/shenandoah/geometry';
import { chooseAdaptively } from '../../../core/collectors/shenandoah/heuristics';
import { State } from '../../../core/collectors/shenandoah/regions';
import { KB, MB } from '../../../core/heap/address';
import { Inspector } from '../../../core/inspect/inspector';
import { watch } from './watch';

const SMALL = { heap: '16K', regionSize: '1K', heuristics: 'aggressive' };
const example = (name: string) => fs.readFileSync(new URL(`../../../examples/${name}.gcs`, import.meta.url), 'utf8');

function passes(body: string, options = {}) {
  const watched = watch(`destructible type File { int fd; } void main() { ${body} }`, { ...SMALL, ...options });
  expect(watched.run()).toBeUndefined();
  return watched;
}

it.each([
  [64 * MB, 0, 256 * KB],
  [1024 * MB, 0, 512 * KB],
  [2560 * KB, 0, 256 * KB],
  [1 * MB, 0, 64 * KB],
  [1 * MB, 5000, 4 * KB],
  [1 * MB, 1 * MB, 64 * KB],
  [4 * KB, 1, 256],
])('a heap of %i bytes, asked for regions of %i, has regions of %i', (heap, asked, expected) => {
  expect(regionBytesFor(heap, asked)).toBe(expected);
});

it.each([
  [1000, 0, [100, 500]],
  [4000, 0, [100, 500, 700]],
  [4000, 2000, [100, 500, 700, 900]],
])('chooses the collection set for maxCset %i and minGarbage %i', (maxCset, minGarbage, expected) => {
  const candidates = [700, 100, 900, 500].map((live, region) => ({ region, live, garbage: 1024 - live }));
  expect(chooseAdaptively(candidates, 1024, maxCset, minGarbage).map(({ live }) => live)).toEqual(expected);
});

it('goes through the phases with the GC state of each, and stops the script only for the pauses', () => {
  const phases: string[] = [];
  const text = 'void main() { object o = alloc(1, 0); litter(2); gc(); }';
  watch(text, SMALL, (event, { gcState }, { scheduler }) => {
    if (event.kind === 'phase')
      phases.push(`${event.phase.name} ${gcState.bits}${scheduler.isWorldStopped ? '!' : ''}`);
  }).run();
  expect(phases.join(', ')).toBe(
    'init-mark 0!, mark 2, final-mark 2!, weak 0!, choose-cset 0!, early-cleanup 5, evacuate 5, ' +
      'init-update-refs 5!, update-refs 9, final-update-refs 9!, cleanup 0',
  );
});

describe.each([
  [true, false, 1],
  [true, true, 4],
  [false, true, 1],
  [false, false, 4],
])('with compact headers %s, poison %s and %i workers', (compactHeaders, poison, gcThreads) => {
  const options = { compactHeaders, poison, gcThreads };

  it('evacuates a mostly dead region and leaves a mostly live one, by default', () => {
    const body = `object a = alloc(0, 2); litter(240); object b = alloc(0, 220); litter(2);
      tracker ta = track(a); tracker tb = track(b); gc(); print(hasMoved(ta), " ", hasMoved(tb));`;
    expect(passes(body, { ...options, heuristics: 'adaptive' }).output).toEqual(['true false']);
  });

  it('calls the dead dead, all through later cycles, and destroys them once', () => {
    const body = `object kept = alloc(0, 200); tracker t = track(alloc(File)); gc(); gcConcurrent();
      while (gcCount() < 2) { assertDead(t); } gc(); print(destructorCount());`;
    const { output, seen } = passes(body, { ...options, heuristics: 'adaptive', quantum: 1 });
    expect([output, seen.includes('free')]).toEqual([['1'], false]);
  });

  it('holds a pinned region in place until its last pin is gone', () => {
    const body = `object a = alloc(0, 1); object b = alloc(0, 1); tracker t = track(b); litter(1);
      pin(a); pin(a); unpin(b); unpin(a); gc(); print(hasMoved(t)); unpin(a); gc(); print(hasMoved(t));`;
    expect(passes(body, options).output).toEqual(['false', 'true']);
  });

  it('never evacuates a humongous object, updates its slots, and reclaims it whole', () => {
    const body = `object big = alloc(300, 0); tracker t = track(big); big.object[299] = alloc(0, 1); litter(1);
      tracker small = track(big.object[299]); gc(); assertMoved(small); print(hasMoved(t)); big = null; gc();`;
    const { output, heap } = passes(body, options);
    expect([output, heap.regions.active()]).toEqual([['false'], []]);
  });

  it('slides objects down and humongous ones up to make room, hashes and pins intact', () => {
    const body = `object gap = alloc(0, 1000); object big = alloc(1, 508); object small = alloc(0, 2);
      big.object[0] = small; int h = hash(big); int g = hash(small); int oldBig = addressOf(big);
      int oldSmall = addressOf(small); gap = null; object huge = alloc(0, 2700);
      print(addressOf(big) > oldBig, addressOf(small) < oldSmall, hash(big) == h, hash(big.object[0]) == g);`;
    const { output, seen } = passes(body, { ...options, heuristics: 'adaptive' });
    expect([output, seen.includes('full-gc')]).toEqual([['truetruetruetrue'], true]);
  });

  it('loses nothing when the copies really do not fit, and ends in a clear error when the objects do not', () => {
    const text = `void main() { object head = null;
      while (true) { object o = alloc(1, 20); o.object[0] = head; head = o; hash(o); litter(0); } }`;
    const { run, seen, machine } = watch(text, { ...SMALL, ...options });
    expect(run()?.kind).toBe('out-of-memory');
    expect(seen).toContain('full-gc: or if there is no room for a copy even in the pause');
    expect(() => machine.verifier!.checkWholeHeap()).not.toThrow();
  });
});

describe('after a failed evacuation', () => {
  const failure = example('13-evacuation-failure');

  it('the script uses the original, and a degenerated cycle finishes the work', () => {
    const { run, seen } = watch(failure);
    expect(run()).toBeUndefined();
    expect(seen).toEqual(expect.arrayContaining(['evacuation-failure by script', 'degenerate at evacuation']));
    expect(seen).not.toContain('full-gc');
  });

  it('a stale address in a new object would survive if the watermarks stayed', () => {
    const { run } = watch(failure, {}, (event, { regions }) => {
      if (event.kind === 'own' && event.name === 'degenerate') regions.raiseWatermarks = () => {};
    });
    expect(run()?.kind).toBe('violation');
  });

  it('pinning the original forces a full collection, which leaves it in place', () => {
    const text = failure.replace('cargo.value = 42;', 'cargo.value = 42; pin(cargo); tracker t = track(cargo);');
    const { run, seen, heap, output } = watch(text.replace('gcWait();', 'gcWait(); print(hasMoved(t));'));
    expect([run(), output[0], heap.regions.inState(State.Pinned).length]).toEqual([undefined, 'false', 1]);
    expect(seen).toContain('full-gc: or if a region of the collection set has been pinned');
  });
});

it('collects fully after four degenerated cycles in a row', () => {
  const survivors = [0, 1, 2].map((slot) => `litter(200); o.object[${slot}] = alloc(0, 0);`).join(' ');
  const round = `${survivors} failEvacuation(); gc();`;
  const { seen } = passes(`object o = alloc(3, 0); ${round.repeat(5)}`, { heap: '64K' });
  expect(seen.filter((name) => name === 'degenerate' || name.startsWith('full-gc:'))).toEqual([
    ...Array(4).fill('degenerate'),
    'full-gc: collect fully instead: after too many degenerated cycles in a row',
  ]);
});

it('would lose a referent that is loaded during marking, but for the weak barrier', () => {
  const text = `void main() { weakref w = weakRef(alloc(0, 1)); gcConcurrent();
    object o = getWeakReferent(w); gcWait(); print(o != null); }`;
  const outcomes = (sabotage: boolean) =>
    [1, 2, 3, 4, 5, 6].map((seed) => {
      const { heap, run } = watch(text, { ...SMALL, quantum: 1, seed });
      if (sabotage) heap.resolveWeak = undefined as never;
      return run()?.kind;
    });
  expect(new Set(outcomes(false))).toEqual(new Set([undefined]));
  expect(outcomes(true)).toContain('violation');
});

it('shows a healed slot, a lost race and a rollback in the example of concurrent evacuation', () => {
  const { run, seen } = watch(example('12-concurrent-evacuation'));
  expect(run()).toBeUndefined();
  expect(seen).toEqual(expect.arrayContaining(['heal', 'lost-race', 'rollback']));
});

it('shows the hash transition, once, in the example of a growing object', () => {
  const moves: [tag: number, before: number, after: number][] = [];
  watch(example('14-a-hash-that-grows'), {}, (event, { forwarding }) => {
    if (event.kind === 'forward')
      moves.push([forwarding.markOf(event.from) & 7, forwarding.size(event.from), forwarding.size(event.cell)]);
  }).run();
  const first = [
    [0b011, 16, 16],
    [0b111, 16, 16],
    [0b111, 16, 24],
  ];
  expect(moves).toEqual([...first, [0b011, 16, 16], [0b011, 16, 16], [0b011, 24, 24]]);
});

it('shows a crowded region in slices that cover it', () => {
  const { machine } = passes('int n = 0; while (n < 10000) { litter(0); n = n + 1; }', { heap: '64M', regionSize: 0 });
  const blocks = new Inspector(machine, 'a.gcs').blocks('Regular regions', 0, 9);
  const perPart = (64 * KB) / 8;
  expect(blocks.map(({ states }) => states.length)).toEqual([perPart, 10000 - perPart + 1]);
  expect(blocks.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(256 * KB);
});
