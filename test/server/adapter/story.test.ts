import { describe, expect, test } from 'vitest';
import { COLLECTOR_NAMES } from '../../run';
import { launched, stoppedHere } from './driver';

const LIFE = `type Node { Node next; }
void main() {
  Node list = alloc(Node);
  list.next = alloc(Node); // born
  weakref watcher = weakRef(list.next);
  tracker lost = track(list.next);
  print("before");
  gc();
  list.next = null; // killed
  gc();
  Node heir = alloc(Node);
  print("after");
  gc(); // here
  print("end");
}`;

const story = (driver, object, more = {}) => driver.ask('tricolor/story', { object, ...more });

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  test('a freed object has its story, each entry can be gone to, and asking changes nothing', async () => {
    // Left to itself, Shenandoah does not evacuate a region for so little garbage.
    const driver = await stoppedHere(LIFE, {
      collector,
      ...(collector === 'shenandoah' && { heuristics: 'aggressive' }),
    });
    const digest = await driver.value('digest');
    const { moment } = await driver.ask('tricolor/position', {});
    expect(await driver.ask('tricolor/identify', { text: 'lost' })).toEqual({ object: '#2' });
    const { entries, standing, summary, death } = await story(driver, '#2');
    await driver.ask('tricolor/retainers', { object: '#1' });
    expect(await driver.value('digest')).toBe(digest);

    expect(standing).toBe('freed');
    expect(summary).toMatch(new RegExp(`^#2 Node died .* line ${driver.line('killed')}, .* a store to #1 Node.next`));
    expect(death.source.text).toMatch(/^list.next = null;/);
    expect(entries.map(({ kind }) => kind).join(' ')).toMatch(
      /^allocated( marked| moved)+ unreachable cleared freed( reused)?$/,
    );
    expect(entries[0].source.place.line).toBe(driver.line('born'));

    for (const [index, entry] of entries.entries()) {
      await driver.go('tricolor/jump', { moment: entry.moment });
      const there = await story(driver, '#2');
      const whens = entries.map((_, other) => (other < index ? 'past' : other > index ? 'future' : 'now'));
      expect(there.entries.map(({ when }) => when)).toEqual(whens);
      if (entry.kind !== 'unreachable') continue;
      expect([(await driver.top()).line, there.standing]).toEqual([driver.line('killed'), 'reachable']);
    }
    await driver.go('tricolor/jump', { clock: 0 });
    expect((await story(driver, '#2')).standing).toBe('not yet allocated');

    await driver.go('tricolor/jump', { moment });
    expect(await driver.value('digest')).toBe(digest);
    expect(await driver.go()).toEqual({ exitCode: 0 });
    expect(driver.written('stdout')).toBe('before\nafter\nend\n');
  });
});

test('the console tells a story, and what names no object is refused with the reason', async () => {
  const driver = await stoppedHere(LIFE, { collector: 'marksweep' });
  const lines = (await driver.value('story lost')).split('\n');
  expect(lines[0]).toMatch(/^#2 Node died/);
  expect(lines[2]).toMatch(/Marked from #1 Node.next \(.*collection 1/);
  await expect(driver.value('story')).rejects.toThrow('Say which object');
  await expect(driver.value('story list.next')).rejects.toThrow('it is null');
  await expect(story(driver, '#4000000000')).rejects.toThrow('No object #4000000000 has been allocated');
  await expect(story(driver, '#5')).rejects.toThrow('No object #5 has been allocated');
  for (const object of ['#0', '2', '#2x', 2]) await expect(story(driver, object)).rejects.toThrow(/object/);
  await expect(driver.ask('tricolor/retainers', { object: '#2' })).rejects.toThrow('#2 is not in the heap');
});

test('an object that is marked 10,000 times has every mark, a page at a time', async () => {
  const text = `void main() {
    object kept = alloc(0, 1);
    int i = 0;
    while (i < 10000) { gc(); i = i + 1; }
    kept = null;
    i = 0; // here
  }`;
  const driver = await stoppedHere(text, { collector: 'marksweep', heap: '4K' });
  const last = await story(driver, '#1');
  expect(last).toMatchObject({ total: 10_002, present: 10_002, start: 10_000, routineCount: 10_000 });
  const middle = await story(driver, '#1', { around: 5025 });
  const collections = middle.entries.map(({ during }) => Number(/\d+/.exec(during.replace(/(\d),(\d)/, '$1$2'))![0]));
  expect(collections).toEqual(Array.from({ length: 50 }, (_, index) => 5000 + index));
  await driver.go('tricolor/jump', { moment: middle.entries[7].moment });
  expect(await story(driver, '#1')).toMatchObject({ start: 5000, present: 5007 });
  const { entries } = await story(driver, '#1', { brief: true });
  expect(entries.map(({ kind }) => kind)).toEqual(['allocated', 'unreachable']);
  expect(await driver.value('story #1')).toMatch(/has 10,000 more marks and moves\.$/);
});

test('a long replay reports its progress, lets other requests in, and after a cancel gives the same story', async () => {
  const text = `void main() {
    object kept = alloc(0, 1);
    int i = 0;
    while (i < 300000000) { i = i + 1; }
    kept = null; // killed
    i = 0; // here
  }`;
  const driver = await launched(text, {}, [], { supportsProgressReporting: true });
  await driver.breakAt({ line: driver.line('here') });
  await driver.begin();
  const digest = await driver.value('digest');
  const started = driver.waitForEvent('progressStart');
  const refusal = story(driver, '#1', { job: 'mine' }).catch(({ message }) => message);
  expect((await started).body).toMatchObject({ progressId: 'mine', cancellable: true });
  const ended = driver.waitForEvent('progressEnd');
  expect(await driver.value('i')).toBe('300000000');
  await driver.ask('tricolor/cancelJob', { job: 'mine' });
  expect(await refusal).toBe('cancelled');
  await ended;
  const { entries, death } = await story(driver, '#1');
  expect(entries.map(({ kind }) => kind)).toEqual(['allocated', 'unreachable']);
  expect(death.source.place.line).toBe(driver.line('killed'));
  expect(await driver.value('digest')).toBe(digest);
});

test('an object is held by each root and slot, by the strongest kind of path that there is', async () => {
  const text = `type Node { Node left; Node right; }
  void main() {
    Node a = alloc(Node);
    Node b = alloc(Node);
    Node c = alloc(Node);
    a.left = c;
    b.right = c;
    c.left = alloc(Node);
    c.right = a;
    weakref w = weakRef(alloc(Node));
    c = alloc(Node);
    c = null;
    gc(); // here
  }`;
  const driver = await stoppedHere(text, { collector: 'marksweep' });
  const retainers = (object) => driver.ask('tricolor/retainers', { object });
  const shared = await retainers('#3');
  expect(shared).toMatchObject({ hold: 'strong', rootCount: 2, holderCount: 2 });
  expect(shared.paths.map((path) => path.map(({ via }) => via).join('')).sort()).toEqual([
    'a in main().left',
    'b in main().right',
  ]);
  expect(shared.retained).toEqual({ objects: 2, bytes: 2 * (await story(driver, '#3')).bytes });
  expect((await retainers('#5')).hold).toBe('weak');
  expect(await retainers('#7')).toMatchObject({ hold: 'none', paths: [] });
});
