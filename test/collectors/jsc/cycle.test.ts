import { describe, expect, it } from 'vitest';
import { AllocationLimits } from '../../../core/collectors/jsc/allocation-limits';
import type { Heap } from '../../../core/collectors/jsc/heap';
import { Store } from '../../../core/heap/store';
import { eventName } from '../../../core/machine/events';
import { boot, run } from '../../run';

const MB = 2 ** 20;
const LIBRARY = `
  destructible type File { int descriptor; }
  tracker garbage(int references) { return track(alloc(references, 0)); }
  tracker closedFile() { object file = alloc(File); return track(file); }
  object chain(int length) {
    object head = null;
    while (length > 0) { object node = alloc(2, 0); node.object[0] = head; head = node; length = length - 1; }
    return head;
  }
  void idle(int ticks) { while (ticks > 0) { ticks = ticks - 1; } }`;

function passes(body: string, options = {}) {
  const { failure, output } = run(`${LIBRARY} void main() { ${body} }`, { collector: 'jsc', verify: true, ...options });
  expect(failure).toBeUndefined();
  return output;
}

/** What `note` makes of each of the named events. */
function trace(body: string, events: string[], options = {}, note = (event, _heap: Heap): unknown => eventName(event)) {
  const notes: unknown[] = [];
  const observer = { event: (event) => void notes.push(note(event, machine.collector as Heap)) };
  const { machine } = boot(
    `${LIBRARY} void main() { ${body} }`,
    { collector: 'jsc', verify: true, ...options },
    { identities: true },
    observer,
  );
  machine.watch({ events: new Set(events), statements: new Set() });
  expect(machine.run().failure).toBeUndefined();
  return notes;
}

describe('phases', () => {
  const phases = (body, options = {}) => trace(body, ['phase'], options, ({ phase }) => phase.name).join(' ');

  it('stops the world for the whole of gc()', () => {
    expect(phases('object o = chain(3); gc();')).toBe('begin fixpoint end sweep');
  });

  it('loops through concurrent marking, unless that is switched off', () => {
    const body = 'object o = chain(300); gcConcurrent(); idle(100); gcWait();';
    expect(phases(body, { quantum: 5 })).toMatch(/^begin fixpoint (concurrent reloop fixpoint )+end sweep$/);
    expect(phases(body, { concurrent: false })).toBe('begin fixpoint end sweep');
  });

  it('advances the marking version at full collections, and the other at every one', () => {
    const versions = (options) =>
      trace('gcEden(); gc(); gcEden(); gc();', ['collection-end'], options, (_, { space }) => [
        space.state.markingVersion >>> 0,
        space.state.newlyAllocatedVersion >>> 0,
      ]);
    expect(versions({})).toEqual([
      [2, 3],
      [3, 4],
      [3, 5],
      [4, 6],
    ]);
    expect(versions({ firstVersion: 0xfffffffe })).toEqual([
      [0xfffffffe, 0xffffffff],
      [0xffffffff, 2],
      [0xffffffff, 3],
      [2, 4],
    ]);
  });

  it.each([0, 1, 2, 3, 4])('keeps the dead dead and the live live across a wrap %i collections away', (distance) => {
    const body = `
      object kept = chain(5); object doomed = alloc(40, 0); tracker t = track(doomed); int address = addressOf(doomed);
      gc(); gc(); doomed = null; gc(); assertDead(t);
      word stale = ambiguous(address);
      gc(); assertDead(t); gc(); assertDead(t); print(liveCount());`;
    expect(passes(body, { firstVersion: 0xffffffff - distance })).toEqual(['5']);
  });
});

describe('generations', () => {
  it('keeps old garbage through eden collections, and not young garbage', () => {
    passes(`object o = alloc(0, 0); tracker old = track(o); gcEden(); o = null; tracker young = garbage(0);
      gcEden(); assertLive(old); assertDead(young); gc(); assertDead(old);`);
  });

  it('remembers an old cell once, and finds the young one through it', () => {
    const body = `object old = alloc(2, 0); old.object[0] = old; gc();
      old.object[0] = null; old.object[0] = alloc(0, 0); old.object[1] = alloc(0, 0); gcEden(); assert(liveCount() == 3, "lost");`;
    const events = trace(body, ['barrier', 'mark', 'collection']);
    expect(events).toEqual(['collection', 'mark', 'barrier', 'collection', 'mark', 'mark']);
  });

  it('makes every collection full when generations are off', () => {
    passes('object o = alloc(0, 0); tracker t = track(o); gcEden(); o = null; gcEden(); assertDead(t);', {
      generational: false,
    });
  });

  it('grows the limit by 2, 1.5 or 1.24, and turns full when eden falls below a third of it', () => {
    const limits = new AllocationLimits(new Store(), 1000 * MB);
    const limitAfterFull = (survived) => (limits.update(true, survived * MB), limits.state.maxHeap / MB);
    expect([1, 300, 500, 100].map(limitAfterFull)).toEqual([32, 450, 620, 200]);
    limits.update(false, 33 * MB);
    expect(limits.state.shouldDoFull).toBe(false);
    limits.update(false, 23 * MB);
    expect(limits.state.shouldDoFull).toBe(true);
  });

  it('starts eden and full collections by itself as the heap grows', () => {
    const body =
      'object all = alloc(200, 0); int i = 0; while (i < 1000) { all.object[i % 200] = chain(100); i = i + 1; }';
    const cycles = trace(
      body,
      ['collection'],
      { heap: '2M' },
      (_, { host }) => `${host.cycles.cause} ${host.cycles.scope}`,
    );
    expect(cycles).toEqual(expect.arrayContaining(['heuristic eden', 'heuristic full']));
  });
});

describe('conservative roots', () => {
  it.each([
    [2, 0],
    [2, 31],
    [2000, 0],
    [2000, 9000],
  ])('keeps an object of %i slots for a word %i bytes in', (slots, offset) => {
    passes(`object o = alloc(${slots}, 0); tracker t = track(o); word w = ambiguous(addressOf(o) + ${offset}); o = null;
      gc(); assertLive(t); w = ambiguous(0); gc(); assertDead(t);`);
  });

  it('ignores words in footers, free cells and nowhere', () => {
    const words = ['16384 + 16080', '16384 + 320', '3', '2147483647', '(-16)'].map(
      (value, index) => `word w${index} = ambiguous(${value});`,
    );
    expect(passes(`tracker t = garbage(0); ${words.join(' ')} gc(); print(liveCount());`)).toEqual(['0']);
  });

  it('does not bring a dead cell back, in an eden or a full collection', () => {
    passes(`object o = alloc(0, 0); tracker t = track(o); int address = addressOf(o); gc(); o = null; gc();
      word w = ambiguous(address); gcEden(); assertDead(t); gc(); assertDead(t);`);
  });

  it('keeps a precise survivor live while a full collection has yet to reach it', () => {
    passes(`object holder = alloc(1, 0); holder.object[0] = alloc(2000, 0); tracker t = track(holder.object[0]);
      gc(); gcConcurrent(); assertLive(t);`);
  });
});

describe('lazy sweeping', () => {
  it.each([false, true])('runs a destructor at the sweep, and only once (scribble: %s)', (scribble) => {
    const body = `tracker t = closedFile(); gc(); print(destructorCount()); sweep(t); print(destructorCount());
      gc(); sweep(t); gc(); sweep(); print(destructorCount());`;
    expect(passes(body, { scribble })).toEqual(['0', '1', '1']);
  });

  it('sweeps when the allocator needs the block', () => {
    expect(passes('tracker t = closedFile(); gc(); t = closedFile(); print(destructorCount());')).toEqual(['1']);
  });

  it('sweeps the rest after the delay, and gives empty blocks back', () => {
    const body =
      'tracker t = closedFile(); gc(); idle(100); print(destructorCount()); idle(60000); print(destructorCount());';
    expect(passes(body, { sweepDelay: 30000 })).toEqual(['0', '1']);
    expect(trace(body, ['exit'], { sweepDelay: 30000 }, (_, { space }) => space.pages.allRuns())).toEqual([[]]);
  });

  it('runs the destructors of a block before another directory takes it', () => {
    const events = trace('tracker t = closedFile(); gc(); object o = alloc(9, 0);', ['destroy', 'steal', 'free']);
    expect(events).toEqual(['destroy', 'steal', 'free']);
  });
});

describe('at atomic grain', () => {
  it('takes every racing branch, and loses nothing', () => {
    // The chain is in a block that no root points into, so its first mark comes while the script runs.
    const text = `${LIBRARY} void main() {
      object holder = alloc(1, 0); holder.object[0] = chain(6); tracker file = closedFile();
      gc(); gcConcurrent();
      object node = holder.object[0];
      while (node != null) { assert(isLive(node), "called dead"); node.object[1] = holder; node = node.object[0]; }
      holder.object[0] = alloc(File); gcWait(); }`;
    const seen = new Set<string>();
    for (let seed = 0; seed < 300; seed++) {
      const options = {
        collector: 'jsc',
        heap: '128K',
        verify: true,
        grain: 'atomic',
        gcThreads: 1 + (seed % 3),
        seed,
      };
      const script = seed % 2 ? text : text.replace('isLive(node)', 'true');
      const { machine } = boot(script, options, {}, { event: (event) => void seen.add(eventName(event)) });
      machine.watch({ events: new Set(['locked-is-live']), statements: new Set() });
      while (machine.outcome === undefined) {
        machine.runSlice();
        seen.add(machine.scheduler.running?.nextStep?.step.text.trim() ?? '');
      }
      expect(machine.outcome.failure, `seed ${seed}`).toBeUndefined();
    }
    const branches = [
      /^locked-is-live/,
      /^otherwise wait for the holder/,
      /^CAS the state/,
      /^if so, store PossiblyBlack/,
      /^store PossiblyGrey, and push/,
    ];
    expect(branches.filter((branch) => ![...seen].some((text) => branch.test(text)))).toEqual([]);
  });
});
