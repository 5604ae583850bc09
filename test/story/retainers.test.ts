import { describe, expect, it } from 'vitest';
import { EdgeKind } from '../../core/graph/object-graph';
import { ObjectInfo } from '../../core/inspect/object-info';
import { Reachability } from '../../core/inspect/reachability';
import { finish } from '../../core/work';
import { reachableIds } from '../history/reachable-ids';
import { Dice } from '../../core/check/programs/dice';
import { generateProgram } from '../../core/check/programs/generate';
import { randomSettings, seeds } from '../programs/settings';
import { boot, COLLECTOR_NAMES } from '../run';

function check(machine, dice) {
  const reachability = new Reachability(machine, machine.collector.view());
  const reachable = [...reachableIds(machine)];
  const objectOf = (id) => ObjectInfo.at(machine, machine.identities.addressOf(id));
  const idAt = (address) => machine.identities.idAt(address);
  if (reachable.length === 0) return 0;
  const { id, address } = objectOf(dice.pick(reachable));

  const left = reachableIds(machine, id);
  const lost = reachable.filter((each) => !left.has(each));
  const bytes = lost.reduce((sum, each) => sum + objectOf(each).bytes, 0);
  const { paths, retained } = finish(reachability.retainersOf(address, 5));
  expect(retained).toEqual({ objects: lost.length, bytes });

  expect(paths.length).toBeGreaterThan(0);
  for (const { strength, root, objects, slotInto } of [...paths, reachability.pathTo(address)]) {
    const ids = [...objects].map(idAt);
    const pointed = [...objects.slice(0, -1)].map(
      (holder, index) => ObjectInfo.at(machine, holder).reference(slotInto(index + 1)).value,
    );
    expect([root.object, ...pointed].map(idAt)).toEqual(ids);
    expect([strength, ids.at(-1), new Set(ids).size]).toEqual([EdgeKind.Strong, id, ids.length]);
  }
  expect(paths[0].objects.length).toBe(reachability.pathTo(address).objects.length);
  return lost.length;
}

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  it.each(seeds(1))('retains what a trace without it loses, by paths that are there, for seed %i', (seed) => {
    const dice = new Dice(seed);
    const sizes: number[] = [];
    let [points, due] = [0, 1];
    // Ever more seldom, since each check traces the whole heap.
    const event = () => {
      if (++points < due) return;
      due *= 1.3;
      sizes.push(check(machine, dice));
    };
    const { machine } = boot(
      generateProgram(seed).text,
      randomSettings(seed, collector),
      { identities: true },
      { event },
    );
    machine.watch({ events: new Set(['phase', 'forward', 'mark']), statements: new Set() });
    expect(machine.run().failure).toBeUndefined();
    expect(Math.max(...sizes)).toBeGreaterThan(1);
  });
});

it('gives way often on a large heap, and its progress never goes back', () => {
  const [length, cut] = [100_000, 70_001];
  const text = `void main() {
    object list = null; int i = 0;
    while (i < ${length}) { object node = alloc(1, 0); node.object[0] = list; list = node; i = i + 1; }
  }`;
  const { machine } = boot(text, { collector: 'marksweep' }, { identities: true });
  machine.run();
  const work = new Reachability(machine, machine.collector.view()).retainersOf(machine.identities.addressOf(cut), 5);
  const fractions = [];
  let next;
  while (!(next = work.next()).done) fractions.push(next.value);
  expect(next.value.retained.objects).toBe(cut);
  // From `list`, and from `node`.
  expect(next.value.paths.map(({ objects }) => objects.length)).toEqual([length - cut + 1, length - cut + 1]);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  // The last third is the search of the finished graph.
  expect(fractions.filter((fraction) => fraction > 0.7 && fraction <= 1).length).toBeGreaterThan(10);
});
