import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Search, SEARCH_SETTINGS } from '../../core/explore/search';
import { shrink } from '../../core/explore/shrink';
import { digest } from '../../core/machine/digest';
import { listFaults } from '../../core/options/faults';
import { prepare } from '../../core/prepare';
import { boot, COLLECTOR_NAMES } from '../run';
import { blameIn } from './blame';
import { replaceProtocol } from './sabotage';

/** From each bug's own account: the step that did the damage, and if the script took it, part of its line. */
const DAMAGE = {
  'islive-no-lock': [/collector .* #3 object look dead .*aboutToMarkSlow: "clear the marks"/],
  'stale-marks-live-in-eden': [/begin phase of collection 3 .* #1 Owner from dead to live .*marking begins/],
  'precise-flip-drops-liveness': [/begin phase of collection 2 .* #2 object from live to dead .*clear its mark/],
  'scribble-on-sweep-only': [/from 0x0 to 0xbadbeef0 .*scribble/, 'Destroys the file'],
  'barrier-before-store': [/stored #2 Gift in #1.gift/, 'box.gift = '],
  'no-barrier-after-shift': [/stored #3 object in #1.object\[0\]/, 'arrayCopy'],
  'ignore-interior-pointers': [/scanned the roots .* #1 .*conservative scan/],
  'no-poisoned-null-init': [/allocated #1/, 'alloc('],
  'forwarded-state-before-pointer': [/from 10 to 11/],
  'keep-side-forwarding-bits': [/collection 1 changed .* to 11/],
  'weak-scan-before-closure': [/ref-closure phase .* forwarded #3 softref/],
  'evac-ignores-oom-flag': [/forwarded #2 Box/],
  'keep-update-watermark': [/stored #2 Box in #4/],
  'size-rereads-header': [/install the forwardee/],
  'weak-load-no-keepalive': [/got #2 object from a weak slot/, 'getHandleReferent'],
};

describe.each(listFaults().filter(({ name }) => name in DAMAGE))('the cause of $name', ({ name, example, kind }) => {
  const text = fs.readFileSync(new URL(`../../${example}`, import.meta.url), 'utf8');
  const [sentence, line] = DAMAGE[name];
  const check = (run) => {
    const { blame, replay } = blameIn(run);
    expect(blame?.sentence).toMatch(sentence);
    if (line) expect(text.split('\n')[blame!.line! - 1]).toContain(line);
    const { clock, scheduler } = replay.player.machine;
    const there = replay.visit(blame!.moment, () => [clock.now, scheduler.running!.id]);
    expect(there).toEqual([blame!.clock, blame!.thread]);
  };

  if (kind === 'sequential' || text.includes('option seed'))
    it('is found in a plain run', () => check(prepare(text, new Map([['fault', name]])).run));

  if (kind === 'race')
    it('is found under the schedule that the search finds', () => {
      const run = prepare(text, new Map([...SEARCH_SETTINGS, ['fault', name]])).run!;
      const found = new Search(run, { strategy: 'both', preemptions: Infinity, shares: [] }, () => false).find();
      check({ ...run, schedule: shrink(found!) });
    });
});

it('finds a store that is many checkpoints before the violation, among others to the same object', () => {
  const text = `void main() {
    object old = alloc(2, 1); gc();
    old.object[0] = alloc(0, 1);
    int i = 0;
    while (i < 300000) { old.int[0] = i; old.object[1] = null; i = i + 1; }
    gcEden();
  }`;
  const { machine } = boot(text, { heap: '64K', verify: true });
  const { blame, replay } = blameIn(machine, ({ collector }) =>
    replaceProtocol(collector.barrier, 'slowPath', () => {}),
  );
  expect(replay.player.checkpoints.waypoints.length).toBeGreaterThan(2);
  expect(blame?.line).toBe(3);
});

it.each(COLLECTOR_NAMES)('on %s, blames a stray write and not the collections before it', (collector) => {
  const text = `void main() {
    object a = alloc(0, 1); a.int[0] = 7; gc();
    hash(a);
    int seen = a.int[0];
  }`;
  const { machine } = boot(text, { collector, heap: '256K', verify: true });
  const { blame } = blameIn(machine, ({ collector, memory, objects }) =>
    replaceProtocol(collector, 'hash', (object) => (memory.i32[objects.intSlot(object, 0) >> 2] = 9)),
  );
  expect(blame).toMatchObject({ line: 3, isViolation: false, sentence: expect.stringContaining('from 0x7 to 0x9') });
});

it('says so when the step that did the damage also found it', () => {
  const { machine } = boot('void main() { object a = alloc(0, 1); a.int[0] = 7; gc(); }', {
    collector: 'marksweep',
    heap: '64K',
    verify: true,
  });
  const { blame } = blameIn(machine, ({ verifier, memory }) => {
    const reached = verifier!.reached.bind(verifier);
    verifier!.reached = (boundary) => {
      if (boundary === 'collection-end') memory.i32[0x4008 >> 2] = 9;
      reached(boundary);
    };
  });
  expect(blame).toMatchObject({ isViolation: true, sentence: expect.stringContaining('from 0x7 to 0x9') });
});

it('blames the store that took an object out of the snapshot, not the later one that hid it', () => {
  const text = `void main() {
    object from = alloc(1, 0); from.object[0] = alloc(0, 1);
    gcConcurrent();
    object cargo = from.object[0];
    from.object[0] = null;
    object to = alloc(1, 0); to.object[0] = cargo; cargo = null;
    gcWait();
  }`;
  const lines = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => {
    const { machine } = boot(text, { collector: 'shenandoah', heap: '256K', verify: true, seed });
    return blameIn(machine, ({ collector, memory }) =>
      replaceProtocol(collector, 'writeReference', (_, slot, target) => memory.storeReference(slot, target)),
    ).blame?.line;
  });
  expect(new Set(lines.filter(Boolean))).toEqual(new Set([5]));
});

it.each(COLLECTOR_NAMES.flatMap((collector) => ['packet', 'atomic'].map((grain) => [collector, grain])))(
  'watching every step changes no run of %s at %s grain',
  (collector, grain) => {
    const text = `void main() {
      object list = null; int i = 0;
      while (i < 60) { object o = alloc(1, 1); o.object[0] = list; list = o; weakRef(o); i = i + 1; if (i % 25 == 0) { gcConcurrent(); } }
      gc();
    }`;
    const options = { collector, grain, heap: '256K' };
    let steps = 0;
    const plain = boot(text, options).machine;
    const watched = boot(text, options, {}, { event: () => steps++ }).machine;
    watched.watch({ events: new Set(['stepped']), statements: new Set() });
    expect([plain.run(), watched.run()]).toEqual([{ failure: undefined }, { failure: undefined }]);
    expect(digest(watched)).toBe(digest(plain));
    expect(steps).toBeGreaterThan(120);
  },
);
