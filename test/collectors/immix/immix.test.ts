import { describe, expect, it } from 'vitest';
import { IMMIX } from '../../../core/collectors/immix';
import { Inspector } from '../../../core/inspect/inspector';
import { Machine } from '../../../core/machine/machine';
import { example, runOf, search } from '../../explore/searching';
import { boot, run } from '../../run';
import { brokenBy, runBody, statesShown } from '../watched';

const [LINE, BLOCK] = [256, 32768];
const OPTIONS = { collector: 'immix', heap: '1M' };
/** An object of this size, with its header. */
const sized = (bytes: number) => `alloc(0, ${(bytes - 8) / 4})`;
const show = (object: string) => `print(addressOf(${object}));`;

/** The printed addresses, from the start of the heap. */
function offsets(body: string, options = {}) {
  const { output, machine } = runBody(body, { ...OPTIONS, ...options });
  return output.map((line) => Number(line) - machine.heapStart);
}

/** Leaves survivors in lines 0, 2, 4 and so on of the first block, and so a hole after each. */
const comb = (teeth: number) => `object list = null; object o = null; int n = ${teeth};
  while (n > 0) { o = alloc(1, 0); o.object[0] = list; list = o; o = ${sized(240)}; o = ${sized(256)}; n = n - 1; }
  o = null; gc();`;

describe('allocation', () => {
  it('fills the holes in address order, and leaves alone the garbage in a marked line', () => {
    const body = `${comb(3)} ${show(sized(200))} ${show(sized(56))} ${show(sized(16))} ${show(sized(248))}`;
    expect(offsets(body)).toEqual([LINE, LINE + 200, 3 * LINE, 5 * LINE]);
  });

  it('sends an object of more than a line to an overflow block, and goes on in the same hole', () => {
    const body = `${comb(3)} ${show(sized(16))} ${show(sized(264))} ${show(sized(264))} ${show(sized(16))}`;
    expect(offsets(body)).toEqual([LINE, BLOCK, BLOCK + 264, LINE + 16]);
  });

  it('keeps every line that a survivor touches, and no more', () => {
    const body = `object o = ${sized(248)}; o = ${sized(272)}; gc(); ${show(sized(16))}`;
    expect(offsets(body)).toEqual([3 * LINE]);
  });

  it('sends only an object of more than half a block to the large-object space', () => {
    const [half, more] = offsets(`${show(sized(BLOCK / 2))} ${show(sized(BLOCK / 2 + 8))}`);
    expect([half, more]).toEqual([0, 2 ** 20]);
  });

  it('finds a hole again when the line marks have wrapped', () => {
    const again = `o = ${sized(16)}; ${show('o')} gc(); o = null; n = 0;
      while (n < 130) { gc(); ${show(sized(16))} n = n + 1; }`;
    expect(new Set(offsets(`${comb(1)} ${again}`))).toEqual(new Set([LINE]));
  });
});

describe('defragmentation', () => {
  const moves = (body: string, options = {}) => runBody(body, { ...OPTIONS, ...options }, ['forward']).heard.length;

  it.each([
    ['auto', 2, 0],
    ['auto', 3, 3],
    ['never', 3, 0],
    ['always', 2, 4],
  ])('with defrag %s, two collections of a block with %i holes move %i objects', (defrag, holes, expected) => {
    expect(moves(`${comb(holes)} gc();`, { defrag })).toBe(expected);
  });

  it('leaves a block that an allocator has taken since the sweep', () => {
    expect(moves(`${comb(5)} o = alloc(0, 0); gc();`)).toBe(0);
  });

  it('gives back an evacuated block', () => {
    const { machine } = runBody(`${comb(5)} gc();`, OPTIONS);
    expect(machine.collector.view().spaces()[0].blocks).toEqual([machine.heapStart + BLOCK]);
  });

  it('keeps an object in place until its last pin is undone', () => {
    const body = `object o = alloc(0, 0); tracker t = track(o); pin(o); pin(o); unpin(o); gc(); print(hasMoved(t));
      unpin(o); gc(); print(hasMoved(t));`;
    expect(runBody(body, { ...OPTIONS, defrag: 'always' }).output).toEqual(['false', 'true']);
  });

  it('does not pin a new object at the address of a dead one that was pinned', () => {
    const body = `object o = alloc(0, 0); int at = addressOf(o); pin(o); o = null; gc();
      o = alloc(0, 0); print(addressOf(o) == at); gc(); print(addressOf(o) == at);`;
    expect(runBody(body, { ...OPTIONS, defrag: 'always' }).output).toEqual(['true', 'false']);
  });

  it('leaves in place what finds no room', () => {
    const body = 'object a = alloc(1, 0); a.object[0] = alloc(0, 0); failEvacuation(); gc();';
    const { heard } = runBody(body, { ...OPTIONS, defrag: 'always' }, ['left-in-place', 'forward']);
    expect(heard).toEqual(['left-in-place', 'forward']);
  });

  it('as a last resort, recovers a heap that has a survivor in every line', () => {
    const text = `void main() { object list = null; int n = 6000;
      while (n > 0) { object o = alloc(1, 0); o.object[0] = list; list = o; o = ${sized(240)}; n = n - 1; } }`;
    expect(['auto', 'never'].map((defrag) => run(text, { ...OPTIONS, defrag }).failure?.kind)).toEqual([
      undefined,
      'out-of-memory',
    ]);
  });
});

describe('with racing workers', () => {
  const RACING = { ...OPTIONS, heap: '8K', defrag: 'always', grain: 'atomic', gcThreads: 3 };
  const DIAMONDS = `object a = alloc(2, 1); object b = a; object c = alloc(2, 0); object d = c; object large = alloc(1, 99);
    a.object[0] = c; c.object[0] = a; large.object[0] = c; pin(c); int first = hash(a); gc(); failEvacuation(); gc();
    print(a == b && c == d && a.object[0] == c && c.object[0] == a && large.object[0] == c && hash(b) == first);`;

  it('agrees on one address for each object, moved or not', () => {
    const taken = new Set();
    for (let seed = 0; seed < 20; seed++) {
      const { output, heard } = runBody(DIAMONDS, { ...RACING, seed }, ['spin', 'forward', 'left-in-place']);
      expect([output, heard.filter((name) => name !== 'spin').length]).toEqual([['true'], 4]);
      for (const name of heard) taken.add(name);
    }
    expect(taken.size).toBe(3);
  });

  it('is drawn truthfully between any two steps', () => {
    const { machine } = boot(`void main() { ${DIAMONDS} }`, RACING, { identities: true });
    expect(statesShown(machine)).toEqual(['allocated', 'being-forwarded', 'forwarded', 'free', 'grey', 'marked']);
  });

  it("has no schedule that fails the fault's example, unless the fault is on", () => {
    const text = example('faults/spin-requires-forwarded');
    const { found, coverage } = search(runOf(text), { strategy: 'systematic' }, 20_000);
    expect([found, coverage.systematic.complete]).toEqual([undefined, true]);
    const faulty = search(runOf(text, { fault: 'spin-requires-forwarded' })).found!;
    expect(new Machine(faulty, { print() {}, log() {} }).run().failure?.violation?.invariant).toBe(
      'loser-gets-address',
    );
  });
});

it('draws each hole as a cell, with the line marks under it', () => {
  const { machine } = runBody(comb(2), OPTIONS);
  const { cells, bitmaps } = new Inspector(machine, 'a.gcs').block(machine.heapStart);
  expect(cells.map(({ bytes }) => bytes)).toEqual([16, 240, LINE, 16, 240, BLOCK - 3 * LINE]);
  expect(bitmaps.find(({ name }) => name === 'line')!.bits).toBe('110110');
});

describe('invariants', () => {
  const SABOTAGE = {
    'lines-marked': ({ space: { lines } }) => {
      const mark = lines.mark.bind(lines);
      lines.mark = (start) => mark(start, start + 1);
    },
    'pinned-stays': ({ space }) => (space.pins.isPinned = () => false),
    'claims-released': ({ copier }) => (copier.word.clearForwardingBits = function* () {}),
  };

  it.each(Object.keys(SABOTAGE))('%s can fail', (name) => {
    const body = `object o = ${sized(400)}; pin(o); gc();`;
    expect(brokenBy(body, { ...OPTIONS, defrag: 'always' }, SABOTAGE[name])).toBe(name);
  });

  it('are all seen to fail', () => {
    const broken = [...Object.keys(SABOTAGE), ...IMMIX.faults!.map(({ breaks }) => breaks)];
    expect(broken.sort()).toEqual(IMMIX.invariants!.map(({ name }) => name).sort());
  });
});
