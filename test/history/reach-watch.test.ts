import { describe, expect, it } from 'vitest';
import { ReachWatch } from '../../core/history/reach-watch';
import { generateProgram } from '../../core/check/programs/generate';
import { randomSettings, seeds } from '../programs/settings';
import { boot, COLLECTOR_NAMES } from '../run';
import { reachableIds } from './reachable-ids';

const EVENTS = new Set(['allocate', 'mark', 'forward', 'free', 'phase', 'weak-clear', 'finalize', 'collection-end']);

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  it.each(seeds(1))('agrees with a full trace, at statements and within collections, for seed %i', (seed) => {
    const watches: ReachWatch[] = [];
    const answers = new Set();
    let points = 0;
    const check = (): void => {
      if (++points % Math.ceil(points / 60) !== 0) return;
      const reachable = reachableIds(machine);
      if (points % 7 === 0 && watches.length < 60)
        watches.push(new ReachWatch(machine, machine.counts.allocations + (points % 3)));
      for (const watch of watches) {
        const answer = watch.isReachable();
        answers.add(answer);
        if (answer !== reachable.has(watch.id)) throw new Error(`#${watch.id} at point ${points}: ${answer}`);
      }
    };
    const observer = { statement: check, event: check };
    const { machine } = boot(
      generateProgram(seed).text,
      randomSettings(seed, collector),
      { identities: true },
      observer,
    );
    machine.watch({ events: EVENTS, statements: 'all' });
    expect(machine.run().failure).toBeUndefined();
    expect(answers.size).toBe(2);
  });
});

it('looks at the path alone while it holds, and near the roots alone when it changes there', () => {
  const text = `
    type Node { Node left; Node right; }
    Node tree(int depth) {
      Node node = alloc(Node);
      if (depth > 0) { node.left = tree(depth - 1); node.right = tree(depth - 1); }
      return node;
    }
    void main() {
      Node a = tree(12);
      Node b;
      int i = 0;
      while (i < 1000) { b = a; a = null; a = b; b = null; i = i + 1; }
    }`;
  let statements = 0;
  const statement = (): void => {
    if (machine.counts.allocations === 8191) statements += Number(watch.isReachable());
  };
  const { machine } = boot(text, {}, { identities: true }, { statement });
  const watch = new ReachWatch(machine, 8191);
  machine.watch({ events: new Set(), statements: 'all' });
  machine.run();
  expect(statements).toBeGreaterThan(6000);
  expect(watch.work / statements).toBeLessThan(40);
});

it('starts afresh after a reset', () => {
  const { machine } = boot('void main() { object a = alloc(0, 0); gc(); a = null; gc(); }', {}, { identities: true });
  const watch = new ReachWatch(machine, 1);
  expect(watch.isReachable()).toBe(false);
  machine.runSlice();
  const checkpoint = machine.checkpoint();
  machine.run();
  expect(watch.isReachable()).toBe(false);
  machine.restore(checkpoint);
  watch.reset();
  expect(watch.isReachable()).toBe(true);
});
