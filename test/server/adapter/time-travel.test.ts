import { describe, expect, test } from 'vitest';
import { COLLECTOR_NAMES } from '../../run';
import { launched, stoppedHere } from './driver';

const SCRIPT = `type Node { Node next; int value; }
Node push(Node list, int value) {
  Node node = alloc(Node); // alloc
  node.next = list;
  node.value = value;
  return node; // return
}
void main() {
  Node list; // first
  int i = 0;
  while (i < 6) { // loop
    i = i + 1; // count
    list = push(list, i); // call
    print("round ", i); // print
    if (i % 2 == 0) { gc(); }
  }
  print("done"); // here
}`;
const PRINTED = `${[1, 2, 3, 4, 5, 6].map((i) => `round ${i}\n`).join('')}done\n`;

const where = async (driver) => [driver.stopped.description, await driver.value('digest')];

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  test('reverse continue makes the stops of continue, in reverse, for every kind of breakpoint', async () => {
    const driver = await launched(SCRIPT, { collector }, ['phase', 'exit']);
    await driver.breakAt(
      { line: driver.line('call'), condition: 'i > 4' },
      { line: driver.line('count'), hitCondition: '%2' },
      { line: driver.line('print'), logMessage: 'logged {i}' },
    );
    await driver.breakOn({ name: 'push', hitCondition: '3' }, { name: 'gc:allocate', condition: 'id == 4' });
    const forwards = [];
    for (await driver.begin(); driver.stopped.reason !== 'exit'; await driver.go()) forwards.push(await where(driver));
    const backwards = [];
    while ((await driver.go('reverseContinue')).reason !== 'entry') backwards.unshift(await where(driver));
    expect(forwards.length).toBeGreaterThan(2 + 3 + 1 + 1 + 3);
    expect(backwards).toEqual(forwards);
    expect((await driver.top()).line).toBe(driver.line('first'));
    expect(driver.written('console').match(/logged/g)).toHaveLength(6);

    while ((await driver.go()).reason);
    expect(driver.written('stdout')).toBe(PRINTED);
  });

  test('a step back by phase, event or collection undoes a step forwards', async () => {
    const driver = await launched(SCRIPT, { collector, stopOnEntry: true });
    await driver.begin();
    for (const to of ['phase', 'event', 'collection']) {
      await driver.go('tricolor/jump', { clock: 0 });
      const seen = [];
      while (seen.length < 3) seen.push((await driver.go('tricolor/step', { to }), await where(driver)));
      for (const expected of seen.reverse().slice(1)) {
        await driver.go('tricolor/step', { to, back: true });
        expect(await where(driver)).toEqual(expected);
      }
    }
  });
});

test('a stop tells the last line that had been printed by then, however the run came there', async () => {
  // Long enough for checkpoints, so that a replay begins after the line.
  const driver = await launched(`void main() {
    int round = 0;
    while (round < 3) {
      int i = 0;
      while (i < 600000) { i = i + 1; }
      round = round + 1; // here
      print("round ", round);
      print("");
    }
    assert(round == 0, "too many");
  }`);
  await driver.breakAt({ line: driver.line('here') });
  const last = ({ lastOutput }) => lastOutput.output;
  const lines = [last(await driver.begin())];
  for (const command of [
    ...Array(3).fill('continue'),
    ...Array(3).fill('reverseContinue'),
    ...Array(3).fill('continue'),
  ])
    lines.push(last(await driver.go(command)));
  const [one, two, error] = ['round 1', 'round 2', expect.stringContaining('error')];
  expect(lines).toEqual(['', one, two, error, two, one, '', one, two, error]);
});

test('the map and the graph mark changes since an earlier stop, and none since a later one', async () => {
  const driver = await launched(SCRIPT, { collector: 'marksweep' }, ['phase']);
  async function changes() {
    const { block } = (await driver.ask('tricolor/overview')).focus;
    const { cells } = await driver.ask('tricolor/block', { block });
    return [
      cells.some(({ was }) => was),
      /was (allocated|grey|marked)/.test(JSON.stringify(await driver.ask('tricolor/graph', {}))),
    ];
  }
  await driver.begin();
  await changes();
  const { moment: early } = await driver.ask('tricolor/position');
  await driver.go();
  expect(await changes()).toEqual([true, true]);
  const { moment: late } = await driver.ask('tricolor/position');
  for (const [command, args] of [['reverseContinue'], ['tricolor/jump', { moment: early }], ['restart', {}]]) {
    await driver.go(command, args);
    expect(await changes(), command).toEqual([false, false]);
    await driver.go('tricolor/jump', { moment: late });
    expect(await changes(), command).toEqual([true, true]);
  }
});

test('step back goes over calls, and out of a function at its start', async () => {
  const driver = await launched(SCRIPT);
  await driver.breakAt({ line: driver.line('alloc'), hitCondition: '2' });
  await driver.begin();
  const lines = [];
  while (lines.length < 6) lines.push((await driver.go('stepBack'), (await driver.top()).line));
  const [call, count, loop, print] = ['call', 'count', 'loop', 'print'].map((mark) => driver.line(mark));
  expect(lines).toEqual([call, count, loop, print + 1, print, call]);
  expect(await driver.value('i')).toBe('1');
});

test('a hit count that is set part of the way counts from the start', async () => {
  const driver = await launched(SCRIPT);
  await driver.breakAt({ line: driver.line('print'), condition: 'i == 3' });
  await driver.begin();
  await driver.breakAt({ line: driver.line('call'), hitCondition: '5' });
  await driver.go();
  expect(await driver.value('i')).toBe('5');
  await driver.breakAt({ line: driver.line('call'), hitCondition: '2' });
  await driver.go('reverseContinue');
  expect(await driver.value('i')).toBe('2');
});

test('a jump goes either way, and past the end stops at the end', async () => {
  const driver = await launched(SCRIPT, { stopOnEntry: true });
  await driver.begin();
  await driver.go('tricolor/jump', { clock: 3 });
  const first = await where(driver);
  expect(await driver.value('clock')).toBe('3');
  expect((await driver.go('tricolor/jump', { clock: 1e12 })).reason).toBe('exit');
  await driver.go('evaluate', { expression: 'goto 3', context: 'repl' });
  expect(await where(driver)).toEqual(first);
  await expect(driver.value('goto -5')).rejects.toThrow('Say where to');
  expect((await driver.go('evaluate', { expression: 'goto 1,000,000', context: 'repl' })).reason).toBe('exit');
  expect(driver.written('stdout')).toBe(PRINTED);
});

test('a failed run can be stepped back from, and fails again without saying so twice', async () => {
  const driver = await launched('void main() {\n int zero = 0;\n int i = 1 / zero;\n}');
  expect((await driver.begin()).reason).toBe('exception');
  await driver.go('stepBack');
  expect((await driver.top()).line).toBe(3);
  await driver.go('stepBack');
  expect((await driver.top()).line).toBe(2);
  expect((await driver.go()).reason).toBe('exception');
  expect(driver.written('stderr').match(/division by zero/g)).toHaveLength(1);
  expect(await driver.go()).toEqual({ exitCode: 1 });
});

test('restart replays the same run in silence, and runs a changed script afresh', async () => {
  const driver = await stoppedHere(SCRIPT);
  const before = await where(driver);
  await driver.go('restart', {});
  expect(await where(driver)).toEqual(before);
  expect(driver.written('stdout')).toBe(PRINTED.replace('done\n', ''));

  await driver.go('restart', { arguments: { program: driver.program, collector: 'marksweep' } });
  expect((await driver.top()).line).toBe(driver.line('here'));
  expect(await driver.value('digest')).not.toBe(before[1]);
  expect(driver.written('stdout').match(/round 1/g)).toHaveLength(2);
});

test('a long jump shows progress, and can be cancelled or replaced', async () => {
  const driver = await launched('void main() { int i = 0; while (true) { i = i + 1; } }', { stopOnEntry: true }, [], {
    supportsProgressReporting: true,
  });
  await driver.begin();
  const started = driver.waitForEvent('progressStart');
  await driver.ask('tricolor/jump', { clock: 1e14 });
  const { progressId, cancellable } = (await started).body;
  const ended = driver.waitForEvent('progressEnd');
  expect(cancellable).toBe(true);
  await driver.go('cancel', { progressId });
  expect((await ended).body).toEqual({ progressId });
  expect(driver.written('important')).toContain('cancelled');

  await driver.ask('tricolor/jump', { clock: 1e14 });
  await driver.go('tricolor/jump', { clock: 70_000 });
  expect(await driver.value('i')).toBe('70000');
});

describe('stepping one thread', () => {
  const RACE = `type Box { int n; }
    void add(Box box) { barrierWait("go", 2); box.n = box.n + 1; barrierWait("end", 2); }
    void main() {
      Box box = alloc(Box);
      spawn(add, box);
      add(box);
      print(box.n); // here
    }`;
  const nextStep = async (driver, threadId) => (await driver.stack(threadId))[0].name;
  const stepUntil = async (driver, threadId, pattern) => {
    while (!pattern.test(await nextStep(driver, threadId)))
      expect((await driver.go('tricolor/stepThread', { threadId })).description).toMatch(/after a step/);
  };

  test.each([
    ['loses an update', ['load', 'store'], '1'],
    ['keeps both', ['store'], '2'],
  ])('%s, whatever the seed, and the past keeps what was done by hand', async (_, acts, sum) => {
    for (const seed of [1, 2]) {
      const driver = await launched(RACE, { collector: 'shenandoah', grain: 'atomic', seed });
      await driver.breakOn({ name: 'add', hitCondition: '1' });
      await driver.begin();
      await driver.breakOn();
      const [main, other] = (await driver.threads()).map(({ id }) => id);
      // Each has to wait at the barrier for the other.
      for (const threadId of [main, other, main]) {
        while (!/load an int/.test(await nextStep(driver, threadId)))
          if (/waiting at barrier "go"/.test((await driver.go('tricolor/stepThread', { threadId })).description)) break;
      }
      await stepUntil(driver, other, /load an int/);
      if (acts.includes('load'))
        for (const threadId of [main, other]) await stepUntil(driver, threadId, /store to an int/);
      else await stepUntil(driver, main, /store to an int/);
      await driver.go('tricolor/stepThread', { threadId: main });
      await driver.breakAt({ line: driver.line('here') });
      await driver.go();
      expect(await driver.value('box.n')).toBe(sum);
      const end = await where(driver);
      await driver.go('reverseContinue');
      await driver.go();
      expect(await where(driver)).toEqual(end);
    }
  });

  test('says why a thread cannot run, and that it needs atomic grain', async () => {
    const driver = await stoppedHere(SCRIPT, { grain: 'atomic', collector: 'marksweep' });
    const collector = (await driver.threads()).find(({ name }) => name.includes('collector'));
    const waiting = await launched(SCRIPT, { grain: 'atomic', collector: 'marksweep', stopOnEntry: true });
    await waiting.begin();
    expect((await waiting.go('tricolor/stepThread', { threadId: collector.id })).description).toMatch(/nothing to do/);
    const coarse = await stoppedHere(SCRIPT);
    await expect(coarse.ask('tricolor/stepThread', { threadId: 1 })).rejects.toThrow(/atomic grain/);
  });
});

test("a long run knows an object's moves, at its end and after going back", async () => {
  const text = `void main() {
    object list = null;
    int i = 0;
    while (i < 4000) { object node = alloc(1, 0); node.object[0] = list; list = node; i = i + 1; }
    while (gcCount() < 9) { gc(); }
    gc();
    print("end"); // here
  }`;
  const driver = await stoppedHere(text, { collector: 'semispace' });
  const collections = async () => {
    const { cell } = await driver.ask('tricolor/find', { text: 'list' });
    return (await driver.ask('tricolor/forwarding', { cell })).moves.map(({ collection }) => collection);
  };
  expect(await collections()).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  await driver.go('stepBack');
  expect(await collections()).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
});
