import { describe, expect, test } from 'vitest';
import { Inspector } from '../../../core/inspect/inspector';
import { describeSites } from '../../../core/inspect/sites';
import { finish } from '../../../core/work';
import { digest } from '../../../core/machine/digest';
import { boot, COLLECTOR_NAMES } from '../../run';
import { launched, stoppedHere } from './driver';

const ROUNDS = 600;
/** Each round makes a Node and an array; every third Node and every fifth array is kept. */
const CHURN = `type Node { Node next; int value; }
Node nodes = null;
object arrays = null;
void round(int i) {
  Node node = alloc(Node); object array = alloc(1, 2 * (i % 7));
  if ((i % 3) == 0) { node.next = nodes; nodes = node; }
  if ((i % 5) == 0) { array.object[0] = arrays; arrays = array; }
  if (i < 0) { weakRef(node); }
}
void main() {
  int i = 0;
  while (i < ${ROUNDS}) { round(i); i = i + 1; }
  gc(); gc();
  print("collected"); // here
}`;

const sum = (sizes: number[]) => ({ count: sizes.length, bytes: sizes.reduce((a, b) => a + b, 0) });

/** The sizes that the script asks for, by site, from the collector's object model alone. */
function sizesOn(collector: string): number[][] {
  const { headerBytes, minimumBytes, alignment } = boot(CHURN, { collector }).machine.objects.model;
  const size = (ints) => Math.max(minimumBytes, Math.ceil((headerBytes + 8 + 4 * ints) / alignment) * alignment);
  return [() => size(1), (i) => size(2 * (i % 7))].map((of) => Array.from({ length: ROUNDS }, (_, i) => of(i)));
}

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  test('after a collection the counts are what the script kept and dropped, and the moves that were seen', async () => {
    const driver = await launched(CHURN, { collector, heap: '1M', gcEvery: 250, heuristics: 'aggressive' });
    await driver.breakAt({ line: driver.line('here') });
    await driver.begin();
    const { sites } = await driver.ask('tricolor/sites', {});
    expect(sites.map(({ type, place }) => `${type} ${place.line}:${place.column}`)).toEqual([
      'Node 5:15',
      'object 5:43',
      'weakref 8:16',
    ]);

    // A second run, in which only events are counted. Objects take turns, so an identity gives its site and round.
    const sizes = sizesOn(collector);
    const moves = [[], []];
    const event = ({ cell }) => {
      const made = machine.identities.idAt(cell) - 1;
      moves[made % 2].push(sizes[made % 2][made >> 1]);
    };
    const { machine } = boot(
      CHURN,
      { collector, heap: '1M', gcEvery: 250, heuristics: 'aggressive' },
      { identities: true },
      { event },
    );
    machine.watch({ events: new Set(['forward']), statements: new Set() });
    machine.run();
    // Sliding raises no event.
    for (let id = 1; id <= 2 * ROUNDS; id++) {
      for (const { kind } of machine.moveLog.entriesFor(id))
        if (kind === 'slid') moves[(id - 1) % 2].push(sizes[(id - 1) % 2][(id - 1) >> 1]);
    }

    [3, 5].forEach((every, site) => {
      expect(sites[site].live).toEqual(sum(sizes[site].filter((_, i) => i % every === 0)));
      expect(sites[site].dead).toEqual(sum(sizes[site].filter((_, i) => i % every !== 0)));
      expect(sites[site].moved).toEqual(machine.collector.headerWords && sum(moves[site]));
    });
    expect(sites[2]).toMatchObject({ summary: 'nothing allocated yet', line: '  if (i < 0) { weakRef(node); }' });
  });

  test("the lit cells are those whose objects came from the site's line", async () => {
    const driver = await stoppedHere(CHURN.replace(`< ${ROUNDS}`, '< 20'), { collector, heap: '1M' });
    const [{ id: site, live, unswept }] = (await driver.ask('tricolor/sites', {})).sites;
    let lit = 0;
    for (const { id: space, blockCount: count } of (await driver.ask('tricolor/overview', {})).spaces) {
      for (const { id: block } of (await driver.ask('tricolor/blocks', { space, start: 0, count })).blocks) {
        const { cells } = await driver.ask('tricolor/block', { block });
        const wanted = cells.map(({ object }) => Number(/Node/.test(object))).join('');
        expect((await driver.ask('tricolor/siteCells', { site, blocks: [block] })).cells).toEqual([
          wanted.includes('1') ? wanted : '',
        ]);
        lit += wanted.replaceAll('0', '').length;
      }
    }
    expect([live.count, lit]).toEqual([7, 7 + unswept]);
    await expect(driver.ask('tricolor/siteCells', { site: '3', blocks: [] })).rejects.toThrow('no allocation site 3');
  });

  test.each(['packet', 'atomic'])("between any two slices at %s grain, live is the collector's verdict", (grain) => {
    const options = { collector, grain, heap: '256K', gcEvery: 25, gcThreads: 2, quantum: 7, heuristics: 'aggressive' };
    const { machine } = boot(CHURN.replace(`< ${ROUNDS}`, '< 20'), options, { identities: true });
    const { identities } = machine;
    const sizes = sizesOn(collector);
    for (let slice = 0; machine.outcome === undefined; slice++) {
      machine.runSlice();
      if (slice % (grain === 'atomic' ? 11 : 2) !== 0) continue;
      const inspector = new Inspector(machine, '');
      const live = [[], []];
      for (const object of machine.host.objectsIn(machine.heapStart, machine.memory.u8.length)) {
        const made = identities.idAt(object) - 1;
        if (!identities.isStale(object) && inspector.view.explain(object).live)
          live[made % 2].push(sizes[made % 2][made >> 1]);
      }
      expect(
        finish(describeSites(inspector, '', CHURN))
          .slice(0, 2)
          .map((site) => site.live),
        `slice ${slice}`,
      ).toEqual(live.map(sum));
    }
  });

  test('a checkpoint restores the counts, which leave the digest alone', () => {
    const options = { collector, heap: '1M', gcEvery: 250, quantum: 100 };
    const { machine } = boot(CHURN, options, { identities: true });
    const look = () => finish(describeSites(new Inspector(machine, ''), '', CHURN));
    while (machine.counts.allocations < ROUNDS) machine.runSlice();
    const [checkpoint, halfWay] = [machine.checkpoint(), look()];
    machine.run();
    expect(look()).not.toEqual(halfWay);
    const plain = boot(CHURN, options).machine;
    plain.run();
    expect([plain.allocation.sites, digest(plain)]).toEqual([undefined, digest(machine)]);
    machine.restore(checkpoint);
    expect(look()).toEqual(halfWay);
  });
});
