import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Inspector } from '../../../core/inspect/inspector';
import { watched } from './harness';

const RACES = ['cas-retry', 'spin', 'lost-race'];
const EXAMPLE = fs.readFileSync(new URL('../../../examples/11-forwarding-race.gcs', import.meta.url), 'utf8');

const DIAMONDS = `
  void main() {
    object a = alloc(2, 1); object b = a; object c = alloc(2, 0); object large = alloc(1, 99); object same = large;
    a.object[0] = c; a.object[1] = c; c.object[0] = a; c.object[1] = alloc(0, 0); large.object[0] = c;
    int first = hash(a);
    gc(); gc();
    print(a == b && a.object[0] == c && a.object[1] == c && c.object[0] == a && same.object[0] == c && hash(b) == first);
  }`;

describe.each(['low', 'high', 'middle', 'side', 10])('with the GC byte at %s', (gcByte) => {
  it('takes every racing branch, and makes one copy of each object', () => {
    const taken = new Set<string>();
    for (let seed = 0; seed < 30; seed++) {
      const options = { gcByte, seed, heap: '16K', grain: 'atomic', gcThreads: 2 + (seed % 3), poison: seed % 2 === 0 };
      const { machine, output, heard } = watched(DIAMONDS, options, [...RACES, 'forward', 'mark']);
      expect([machine.run().failure, output]).toEqual([undefined, ['true']]);
      expect(['forward', 'mark'].map((name) => heard.filter((kind) => kind === name).length)).toEqual([6, 2]);
      for (const name of heard) taken.add(name);
    }
    expect([...taken]).toEqual(expect.arrayContaining(RACES));
  });

  it('is drawn truthfully between any two steps', () => {
    const { machine } = watched(DIAMONDS, { gcByte, heap: '16K', grain: 'atomic', gcThreads: 3 });
    const [states, briefs] = [new Set<string>(), new Set<string>()];
    while (machine.outcome === undefined) {
      machine.runSlice();
      if (!machine.cycles.isRunning) continue;
      const inspector = new Inspector(machine, 'a.gcs');
      const blocks = inspector.view.spaces().flatMap(({ blocks }) => blocks);
      for (const { id, object, state } of blocks.flatMap((block) => inspector.block(block).cells)) {
        const { verdict, reachable } = inspector.liveness(Number(id));
        inspector.cell(Number(id), 0, 5);
        // The script makes no garbage.
        if (!verdict.provisional) expect([reachable, verdict.live]).toEqual([object !== undefined, state !== 'free']);
        states.add(state);
        briefs.add(verdict.brief.replace(/0x\w+/, '0x'));
      }
    }
    expect([...states].sort()).toEqual(['allocated', 'being-forwarded', 'forwarded', 'free', 'grey', 'marked']);
    expect([...briefs]).toEqual(expect.arrayContaining(['stale copy: forwarded to 0x', 'copy in progress']));
  });

  it('gives two threads that race to hash an object the same number', () => {
    const text = `void take(object o) { print(hash(o)); gc(); print(hash(o)); }
      void main() { object o = alloc(0, 0); spawn(take, o); take(o); }`;
    for (let seed = 0; seed < 12; seed++) {
      const { machine, output } = watched(text, { gcByte, seed, grain: 'atomic' });
      expect([machine.run().failure, output.length, new Set(output).size]).toEqual([undefined, 4, 1]);
    }
  });
});

it("tells who won the example's race, and what became of the header", () => {
  const threads = {};
  const { machine, heard } = watched(EXAMPLE, {}, [...RACES, 'forward'], ({ kind }, { host }) => {
    threads[kind] = host.threadName(host.runningThread);
  });
  machine.run();
  expect(heard).toEqual(['cas-retry', 'lost-race', 'spin', 'forward']);
  expect(threads['forward']).not.toBe(threads['lost-race']);

  const { moves, cell, staleSlotCount } = new Inspector(machine, 'a.gcs').forwarding(machine.roots()[0].object);
  const rivals = [{ thread: threads['lost-race'], spun: true }];
  expect(moves).toMatchObject([{ collection: 1, to: cell, winner: threads['forward'], rivals }]);
  expect(staleSlotCount).toBe(0);
  const [{ before, after, copy }] = moves[0].words;
  expect([before, after, copy].map(({ fields }) => fields[0].meaning.slice(0, 2))).toEqual(['10', '11', '00']);
  expect(BigInt(`0x${after.hex}`)).toBe(BigInt(cell) | 3n);
});
