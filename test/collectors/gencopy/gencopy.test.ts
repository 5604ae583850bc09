import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { GENCOPY } from '../../../core/collectors/gencopy';
import { boot } from '../../run';
import { brokenBy, runBody, statesShown } from '../watched';

const OPTIONS = { collector: 'gencopy', heap: '4M' };
/** The first object of the mature space, and so at the start of a card. Slot 62 is the last in that card. */
const OLD = 'object old = alloc(200, 0); gcEden();';

describe.each(['object', 'field', 'card'])('the %s barrier', (barrier) => {
  const options = { ...OPTIONS, barrier };

  it('takes under 40 lines', () => {
    const file = new URL(`../../../core/collectors/gencopy/barriers/${barrier}-barrier.ts`, import.meta.url);
    expect(fs.readFileSync(file, 'utf8').trimEnd().split('\n').length).toBeLessThan(40);
  });

  it('remembers what its design says, once, and nothing of a young object', () => {
    const body = `${OLD} object young = alloc(1, 0); young.object[0] = old;
      old.object[1] = young; old.object[1] = young; old.object[62] = young; old.object[63] = young;`;
    const { machine, heard } = runBody(body, options, ['barrier']);
    const slots = machine.collector.view().workLists!().at(-1)!.length;
    expect([heard.length, slots]).toEqual({ object: [1, 200], field: [3, 3], card: [2, 63 + 64] }[barrier]);
  });

  const WRITES = {
    store: 'old.object[150] = young.object[1];',
    CAS: 'cas(old, 150, null, young.object[1]);',
    'array copy': 'arrayCopy(young, 0, old, 149, 2);',
    'copy across cards':
      'object wide = alloc(151, 0); wide.object[150] = young.object[1]; arrayCopy(wide, 0, old, 0, 151);',
  };
  const through = (write: string, old = OLD) => `${old} object young = alloc(2, 0); young.object[1] = alloc(0, 1);
    tracker t = track(young.object[1]); ${write} young = null; gcEden(); print(hasMoved(t), " ", isLive(t));`;

  it.each(Object.keys(WRITES))('sees a %s, into a mature object or a large one', (kind) => {
    for (const old of [OLD, 'object old = alloc(5000, 0);'])
      expect(runBody(through(WRITES[kind], old), options).output).toEqual(['true true']);
  });

  it('is caught by remembered-set if it does nothing', () => {
    const sabotage = (plan) => Object.assign(plan.barrier, { *before() {}, after() {} });
    expect(brokenBy(through(WRITES.store), options, sabotage)).toBe('remembered-set');
  });

  it('is caught by barrier-reset if it forgets nothing', () => {
    expect(brokenBy(through(WRITES.store), options, (plan) => (plan.barrier.forget = () => {}))).toBe('barrier-reset');
  });

  it('loses no store of racing threads', () => {
    const text = `void fill(object old) { int n = 0; while (n < 12) { old.object[n % 3] = alloc(0, 1); n = n + 1; } }
      void main() { object old = alloc(3, 0); gcEden(); spawn(fill, old); fill(old); }`;
    for (let seed = 0; seed < 8; seed++) {
      const racing = { ...options, heap: '16K', seed, grain: 'atomic', gcEvery: 5, gcThreads: 2, verify: true };
      expect(boot(text, racing).machine.run().failure).toBeUndefined();
    }
  });
});

it('lets a dead old object keep a young one until a full collection', () => {
  const body = `${OLD} old.object[0] = alloc(0, 0); tracker t = track(old.object[0]); old = null;
    gcEden(); print(isLive(t)); gc(); print(isLive(t));`;
  expect(runBody(body, OPTIONS).output).toEqual(['true', 'false']);
});

/** The scopes of the collections that 2 MB of objects of 1 KB cause, if each is kept for so many allocations. */
function scopes(lifetime: number, options) {
  const seen: string[] = [];
  const body = `object ring = alloc(${lifetime}, 0); int n = 0;
    while (n < 2048) { ring.object[n % ${lifetime}] = alloc(0, 254); n = n + 1; }`;
  runBody(body, { ...OPTIONS, ...options }, ['collection'], (_, { cycles }) => seen.push(cycles.scope));
  return seen;
}

it('collects the nursery alone each time that it fills', () => {
  expect(scopes(1, {})).toEqual(Array(4).fill('eden'));
  expect(scopes(1, { nursery: '256K' })).toEqual(Array(8).fill('eden'));
});

it('turns to a full collection when promoted garbage has used up the room, and then back', () => {
  expect(scopes(150, { heap: '1M' }).join(' ')).toMatch(/^(eden )+full eden/);
});

it('is drawn truthfully between any two steps', () => {
  const text = `void main() { object a = alloc(2, 1); object b = a; object large = alloc(1, 99); hash(a); gcEden();
    object c = alloc(1, 0); a.object[0] = c; large.object[0] = c; gcEden(); gc(); }`;
  const { machine } = boot(text, { ...OPTIONS, heap: '16K', grain: 'atomic', gcThreads: 3 }, { identities: true });
  expect(statesShown(machine)).toEqual(['allocated', 'being-forwarded', 'forwarded', 'free', 'grey', 'marked']);
});

it('is caught by copy-reserve if nothing is reserved', () => {
  const sabotage = ({ heap }) => Object.assign(heap.reserve, { blocksWith: () => -Infinity, add() {} });
  const body = `expect(OutOfMemory); object list = null;
    while (true) { object o = alloc(1, 0); o.object[0] = list; list = o; }`;
  expect(brokenBy(body, { ...OPTIONS, heap: '8K' }, sabotage)).toBe('copy-reserve');
});

it('states no invariant but those seen to fail here', () => {
  expect(GENCOPY.invariants!.map(({ name }) => name)).toEqual(['remembered-set', 'barrier-reset', 'copy-reserve']);
});
