import { describe, expect, it } from 'vitest';
import { lanesOf } from '../../core/explore/lanes';
import { Machine } from '../../core/machine/machine';
import { listFaults } from '../../core/options/faults';
import { enumerate, example, runOf, search } from './searching';

const SMALL = { heap: '16K', collector: 'semispace' };
const replay = (run) => new Machine(run, { print() {}, log() {} }).run().failure;

describe.each(listFaults())('the example of $name', ({ name, kind }) => {
  const text = example(`faults/${name}`);

  it('fails with the fault, under a schedule that replays', () => {
    const { found } = search(runOf(text, { fault: name }));
    expect(replay(found).kind).toBe('violation');
  });

  it.runIf(kind === 'race')('passes without it', () => expect(search(runOf(text), {}, 100).found).toBeUndefined());
});

describe('islive-no-lock', () => {
  const run = runOf(example('faults/islive-no-lock'), { fault: 'islive-no-lock' });
  const fewest = Math.min(
    ...enumerate(run, 3, (driver) => (driver.hasFailed ? driver.schedule().turns.length - 1 : Infinity)).at(-1),
  );

  it.each([['systematic', 0], ...[1, 2, 3, 4].map((seed) => ['pct', seed])])(
    'found by %s with seed %i shrinks to the fewest switches, and reads as three steps',
    (strategy, seed) => {
      const { found } = search({ ...run, settings: new Map([...run.settings, ['seed', seed]]) }, { strategy });
      const { turns, switches } = lanesOf(found);
      expect(switches).toBe(fewest);
      expect(turns.filter(({ act }) => act).map(({ thread, headline }) => `${thread}: ${headline}`)).toEqual([
        'main: check newly allocated',
        'collector: about-to-mark',
        'main: check marks',
      ]);
    },
  );
});

describe('threads that wait', () => {
  const LOCKS = `void lock(object l) { while (!cas(l, 0, null, l)) {} }
    void both(object a, object b) { lock(a); lock(b); b.object[0] = null; a.object[0] = null; }`;

  it('for a flag or a lock are no finding, and do not keep the search from its end', () => {
    const flag = 'int go; void other() { go = 1; } void main() { spawn(other); while (go == 0) {} }';
    const chain = `int turn; void wait(int own) { while (turn != own) {} turn = own + 1; }
      void main() { spawn(wait, 2); spawn(wait, 1); spawn(wait, 0); wait(3); }`;
    const ordered = `${LOCKS} void main() { object a = alloc(1, 0); object b = alloc(1, 0); spawn(both, a, b); both(a, b); }`;
    for (const [text, preemptions] of [
      [flag, 3],
      [chain, 0],
      [ordered, 2],
    ]) {
      const { found, coverage } = search(runOf(text, SMALL), { strategy: 'systematic', preemptions }, 20_000);
      expect([found, coverage.systematic.complete || coverage.systematic.preemptions === preemptions]).toEqual([
        undefined,
        true,
      ]);
      expect(search(runOf(text, SMALL), { strategy: 'pct' }, 200).found).toBeUndefined();
    }
  });

  it("for jsc's sweeper, which a timer starts, are no finding", () => {
    const text = `destructible type File { int fd; }
      void main() { File f = alloc(File); f = null; gc(); while (destructorCount() == 0) {} }`;
    expect(search(runOf(text, { heap: '64K' }), { strategy: 'systematic' }, 1).found).toBeUndefined();
  });

  it('for locks taken in opposite orders are a livelock, and its replay ends', () => {
    const text = `${LOCKS} void main() { object a = alloc(1, 0); object b = alloc(1, 0); spawn(both, b, a); both(a, b); }`;
    const { found } = search(runOf(text, SMALL));
    expect(replay(found)).toMatchObject({
      kind: 'stall',
      message: expect.stringMatching(/^livelock.*main at line 1; thread 1 at line 1/),
    });
    expect(lanesOf(found).preemptions).toBe(1);
    expect(found.schedule.stall.slice).toBeLessThan(100);
  });

  it('at a barrier that a race leaves half empty are a deadlock', () => {
    const text = `int n; void other() { n = 1; barrierWait("b", 2); }
      void main() { n = 0; spawn(other); n = 2; if (n == 2) { barrierWait("b", 2); } }`;
    expect(replay(search(runOf(text, SMALL)).found).kind).toBe('deadlock');
  });

  it('in spin steps of a collector are a deadlock', () => {
    // Without the invariant that would name it first.
    const run = runOf(example('11-forwarding-race'));
    const create = (host) => {
      const collector = run.definition.create(host);
      collector.forwarding.setForwardingPointer = function* () {};
      return collector;
    };
    const { found } = search({ ...run, definition: { ...run.definition, create } });
    expect(replay(found).message).toMatch(/^deadlock.*worker \d in spin and get forwarded object/);
  });
});

it('takes no long loop for a livelock', () => {
  const text = 'void main() { int i = 0; while (i < 310000) { i = i + 1; } }';
  expect(search(runOf(text, SMALL))).toMatchObject({ found: undefined, coverage: { systematic: { complete: true } } });
});

it('samples a race that lies too deep for the systematic search, the same way for the same seed', () => {
  const text = `int x; int noise;
    void work() { int i = 0; while (i < 30) { noise = i; i = i + 1; } }
    void other() { work(); x = 1; work(); x = 2; }
    void main() { spawn(work); spawn(other); work(); int first = x; work(); assert(!(first == 1 && x == 2), "torn"); }`;
  const [one, again] = [0, 1].map(() => search(runOf(text, { ...SMALL, seed: 7 }), { strategy: 'pct' }));
  expect(replay(one.found).kind).toBe('assertion');
  expect(again.found.schedule).toEqual(one.found.schedule);
  // main starts them, thread 2 stores 1, main reads, thread 2 stores 2, main reads.
  expect(lanesOf(one.found).switches).toBe(4);
});
