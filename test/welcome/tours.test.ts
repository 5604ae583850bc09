import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listTours } from '../../extension/welcome/catalog';
import { PANEL_KINDS } from '../../protocol/webview';
import { ROOT } from '../../scripts/programs.mjs';
import { launched } from '../server/adapter/driver';
import { CLAIMS } from './claims';

const EXAMPLES = path.join(ROOT, 'examples');
const tours = await listTours(EXAMPLES);

/** What the panels would show at the stop. */
async function lookAround(driver, script, { select, text, look }) {
  const ask = (name, args = {}) => driver.ask(`tricolor/${name}`, args);
  const about = async (name, subject) => ask(name, await ask('find', { text: subject }));
  const table = async (phase) => ({
    ...(await ask('weakPhases')).phases.find(({ name }) => name === phase),
    ...(await ask('weakEntries', { phase, start: 0, count: 10 })),
  });
  return {
    driver,
    lines: fs.readFileSync(path.join(EXAMPLES, script), 'utf8').split('\n'),
    about,
    table,
    value: (expression) => driver.value(expression),
    overview: await ask('overview'),
    cell: await about('cell', select),
    block: await about('block', select),
    liveness: await about('liveness', select),
    says(words, fact) {
      expect([...text, look].join('\n')).toContain(words);
      return expect(fact, `${script}: ${words}`);
    },
  };
}

test('every stop has its claims checked', () => {
  expect(tours.flatMap(({ tour }) => tour.stops.map(({ title }) => title))).toEqual(Object.keys(CLAIMS));
});

test('each run is as its tour says, forwards and back, past any breakpoint', async () => {
  // One adapter serves them all, since starting it costs more than a tour.
  const driver = await launched('void main() {}', { stopOnEntry: true }, ['phase', 'mark', 'allocate']);
  await driver.breakOn({ name: 'gc:collection', hitCondition: '1' });
  await driver.begin();
  for (const { script, tour } of tours) {
    await driver.go('restart', { arguments: { program: path.join(EXAMPLES, script), stopOnEntry: true } });
    const { moments } = await driver.ask('tricolor/locate', { landmarks: tour.stops.map(({ at }) => at) });
    const indexes = [...tour.stops.keys()];
    for (const index of [...indexes, indexes.at(-2), 0]) {
      const stop = tour.stops[index];
      expect(PANEL_KINDS).toContain(stop.panel);
      expect(['heap', 'block', 'cell']).toContain(stop.zoom);
      await driver.go('tricolor/jump', { moment: moments[index] });
      await CLAIMS[stop.title](await lookAround(driver, script, stop));
    }
    expect((await driver.go()).hitBreakpointIds, `the breakpoints after ${script}`).toHaveLength(1);
  }
  expect(driver.written('console')).toBe('');
});

test('locating leaves the run where it is, and says what it cannot find', async () => {
  const driver = await launched('void main() {\r\n\tgc();\r\n\tgc();\r\n}', { stopOnEntry: true });
  await driver.begin();
  const before = await driver.value('digest');
  const locate = (...landmarks) => driver.ask('tricolor/locate', { landmarks });
  const collection = { event: 'collection' };

  const { moments } = await locate({ before: 'gc();' }, collection, collection);
  await expect(locate(collection, collection, collection)).rejects.toThrow('never comes to');
  await expect(locate({ event: 'collection', when: 'cylce == 1' })).rejects.toThrow('cylce');
  await expect(locate({ event: 'teatime' })).rejects.toThrow("no event 'teatime'");
  await expect(locate({ before: 'print' })).rejects.toThrow("starts with 'print'");
  expect(await driver.value('digest')).toBe(before);

  await driver.go('tricolor/jump', { moment: moments[2] });
  expect([await driver.value('cycle'), (await driver.top()).line]).toEqual(['2', 3]);
});
