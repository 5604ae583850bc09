import { describe, expect, it } from 'vitest';
import { Inspector } from '../../core/inspect/inspector';
import { runToEnd } from '../../core/machine/steps';
import { generateProgram } from '../../core/check/programs/generate';
import { randomSettings, seedsOf } from '../programs/settings';
import { boot, COLLECTOR_NAMES } from '../run';

/** The heap as `main` leaves it, and the cell whose address it printed. */
function atEnd(body: string, collector = 'jsc') {
  const text = `type Node { Node next; int value; } destructible type File { int fd; }\nvoid main() {\n${body}\n}`;
  const { machine, output } = boot(text, { collector }, { identities: true });
  expect(machine.run().failure).toBeUndefined();
  const inspector = new Inspector(machine, 'a.gcs');
  return { inspector, address: Number(output[0]), liveness: inspector.liveness(Number(output[0])) };
}

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  it('gives a shortest path, and the allocating line', () => {
    const body = `Node a = alloc(Node); Node b = alloc(Node);
      Node c = alloc(Node);
      object short = alloc(3, 0); a.next = b; b.next = c; short.object[2] = c; print(c); b = null; c = null;`;
    const { liveness } = atEnd(body, collector);
    expect(liveness.path.map(({ via, object }) => `${via} ${object}`)).toEqual([
      'short in main() #4 object',
      '.object[2] #3 Node',
    ]);
    expect(liveness).toMatchObject({
      reachable: true,
      verdict: { live: true },
      difference: undefined,
      allocatedAt: { line: 4 },
    });
  });

  it('shortens a path of 100,000 links', () => {
    const body = `Node head = alloc(Node); print(head); int n = 1;
      while (n < 100000) { Node node = alloc(Node); node.next = head; head = node; n = n + 1; }`;
    const { path } = atEnd(body, collector).liveness;
    expect(path.length).toBeLessThan(20);
    expect(path.reduce((links, { skipped = 0 }) => links + 1 + skipped, 0)).toBe(100000);
  });

  it.each([
    ['Floating garbage', ''],
    ['Weakly reachable', 'weakref w = weakRef(o);'],
    ['Softly reachable', 'softref w = softRef(o);'],
  ])('explains a live cell that is unreachable: %s', (title, keep) => {
    const { liveness } = atEnd(`object o = alloc(0, 0); print(o); ${keep} o = null;`, collector);
    expect(liveness).toMatchObject({ reachable: false, verdict: { live: true }, difference: { title } });
  });

  it('names the fields of each word', () => {
    const { inspector, address } = atEnd('Node n = alloc(Node); n.next = n; n.value = -2; print(n);', collector);
    const [, next, value] = inspector.cell(address).words;
    expect(next.fields.at(-1)).toMatchObject({ name: 'next', target: `0x${address.toString(16)}` });
    expect(next.fields.reduce((bits, { width }) => bits + width, 0)).toBe(64);
    expect([value.hex, value.fields]).toMatchObject([
      '00000000fffffffe',
      [{ name: 'value', width: 32, meaning: '-2' }],
    ]);
  });

  it('calls a collection full only if there are eden collections too', () => {
    const { status } = atEnd('object o = alloc(0, 0); gc(); print(o);', collector).inspector.overview();
    expect(status).toBe(`${collector} · after ${['jsc', 'gencopy'].includes(collector) ? 'full ' : ''}collection 1`);
  });

  it('says why an address is in no cell', () => {
    expect(() => atEnd('print(alloc(0, 0));', collector).inspector.liveness(12)).toThrow(/^0xc is not live\. \w/);
  });

  it('shows what changed since the heap was last shown', () => {
    const changes: string[][] = [];
    let shown;
    const statement = () => {
      const inspector = new Inspector(machine, 'a.gcs', shown);
      const blocks = inspector.overview().spaces.flatMap(({ id }) => inspector.blocks(id, 0, 9));
      const cells = blocks
        .flatMap(({ id }) => inspector.block(Number(id)).cells)
        .filter(({ was }) => was !== undefined);
      expect(blocks.reduce((sum, { changed }) => sum + changed, 0)).toBe(cells.length);
      changes.push(cells.map(({ object, was }) => `${object} was ${was}`));
      shown = inspector.shown;
    };
    const { machine } = boot(
      'void main() { object a = alloc(0, 0); a = alloc(0, 0); a = a; }',
      { collector },
      { identities: true },
      { statement },
    );
    machine.watch({ events: new Set(), statements: 'all' });
    machine.run();
    expect(changes).toEqual([[], ['#1 object was free'], ['#2 object was free'], []]);
  });

  it.each(seedsOf(collector, 3, 8))('tells the truth about every cell, at sampled stops of program %i', (seed) => {
    let [stops, checked] = [0, 0];
    const event = ({ kind }) => {
      if (++stops % (kind === 'phase' ? 11 : 701) !== 0) return;
      const inspector = new Inspector(machine, 'a.gcs');
      const { view } = inspector;
      for (const block of view
        .spaces()
        .flatMap(({ blocks }) => blocks.slice(0, 8))
        .map((at) => view.blockContaining(at)!)) {
        for (let index = 0; index < block.cellCount; index += 1 + (index >> 4)) {
          const { cell, verdict, reachable } = inspector.liveness(block.cellAddress(index));
          if (verdict.provisional) continue;
          checked++;
          if (reachable && !verdict.live) throw new Error(`${cell.id} is reachable, yet ${verdict.reason}`);
          if (verdict.live && cell.object === undefined) throw new Error(`${cell.id} is free, yet ${verdict.reason}`);
          if (verdict.live === ['free', 'dead', 'zapped'].includes(cell.state))
            throw new Error(`${cell.id} is drawn ${cell.state}`);
        }
      }
    };
    const { machine } = boot(
      generateProgram(seed).text,
      randomSettings(seed, collector),
      { identities: true },
      { event },
    );
    machine.watch({
      events: new Set(['phase', 'allocate', 'mark', 'sweep', 'free', 'destroy', 'barrier']),
      statements: new Set(),
    });
    machine.run();
    expect(checked).toBeGreaterThan(20);
  });
});

describe('on jsc', () => {
  it.each([
    ['Conservative root', 'word w = ambiguous(addressOf(o) + 9); o = null; gc();', 'marked'],
    ['Not yet swept', 'o = null; gc();', 'dead'],
    ['Destroyed, not yet reused', 'tracker t = track(o); o = null; gc(); sweep(t);', 'zapped'],
  ])('explains: %s', (title, rest, state) => {
    expect(atEnd(`object o = alloc(File); print(o); ${rest}`).liveness).toMatchObject({
      difference: { title },
      cell: { state },
    });
  });

  it('answers for a block that is being allocated from as its free list does, and says how', () => {
    const { inspector, address, liveness } = atEnd(
      'object a = alloc(0, 0); object b = alloc(0, 0); b = null; gc(); print(alloc(0, 0));',
    );
    expect(liveness.verdict.caveats).toEqual([expect.stringContaining('scratch copy')]);
    const cells = inspector.block(address).cells.map(({ id }) => Number(id));
    const live = cells.filter((cell) => inspector.liveness(cell).verdict.live);
    expect(live).toEqual([0x4000, address]);
    expect(cells.filter((cell) => runToEnd(inspector.machine.collector.isLive(cell)))).toEqual(live);
    expect(inspector.cell(address - 16).words[1].fields[0].target).toBe(`0x${(address - 32).toString(16)}`);
  });
});
