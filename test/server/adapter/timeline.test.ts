import { expect, test } from 'vitest';
import { launched } from './driver';

const SCRIPT = `void main() {
  int i = 0;
  while (i < 3) {
    i = i + 1; // count
    gc();
  }
}`;

test('each stop at a breakpoint is marked, leads back there, and knows the hits beside it', async () => {
  const driver = await launched(SCRIPT, {}, ['collection', 'exit']);
  await driver.breakAt({ line: driver.line('count') });
  const where = async () => [await driver.value('i'), await driver.value('digest')];
  const stops = [];
  for (await driver.begin(); driver.stopped.reason !== 'exit'; await driver.go()) stops.push(await where());
  const look = () => driver.ask('tricolor/timeline', { columns: 500 });
  const { hits } = await look();
  const round = [`line ${driver.line('count')}`, 'collection'];
  expect(hits.map(({ label }) => label)).toEqual([...round, ...round, ...round, 'exit']);
  for (const [index, stop] of stops.entries()) {
    await driver.go('tricolor/jump', { moment: hits[index].moment });
    expect(await where()).toEqual(stop);
    expect((await look()).nearHits).toEqual({ previous: hits[index - 1]?.moment, next: hits[index + 1].moment });
  }
});

test('it is answered while the run goes on, and refuses an empty range or too many columns', async () => {
  const driver = await launched('void main() { while (true) { gc(); } }');
  await driver.ask('configurationDone');
  const ask = (args) => driver.ask('tricolor/timeline', args);
  await expect
    .poll(async () => (await ask({ columns: 9 })).collections.at(-1)?.last, { timeout: 30_000 })
    .toBeGreaterThan(50);
  await expect(ask({ columns: 9, range: { from: 5, to: 5 } })).rejects.toThrow(/ends after it starts/);
  await expect(ask({ columns: 1e9 })).rejects.toThrow(/columns/);
});
