import { describe, expect, test } from 'vitest';
import { VARIED } from '../../run';
import { type Driver, launched, stoppedHere } from './driver';
import { ENDLESS, LIST } from './scripts';

async function expectSteps(driver: Driver, steps: string[]) {
  for (const [command, mark] of steps.map((step) => step.split(' '))) {
    expect((await driver.go(command)).reason).toBe('step');
    expect((await driver.top()).line, `${command} to ${mark}`).toBe(driver.line(mark));
  }
}

test('in, over and out', async () => {
  const driver = await launched(LIST, { stopOnEntry: true });
  await driver.begin();
  await expectSteps(driver, ['next second', 'stepIn loop', 'next call', 'next count', 'next loop', 'next call']);
  await expectSteps(driver, ['stepIn alloc', 'next link', 'stepOut count']);
  expect(await driver.go('stepOut')).toEqual({ exitCode: 0 });
});

test('over a hot, recursive call comes back to the same frame', async () => {
  const driver = await launched(`int fib(int n) {
      if (n < 2) { return n; }
      int a = fib(n - 1); // call
      return a + fib(n - 2); // sum
    }
    int spin() { int i = 0; while (i < 5000000) { i = i + 1; } return i; }
    void main() {
      int spun = spin(); // spin
      print(fib(20)); // fib
    }`);
  await driver.breakAt({ line: driver.line('spin') }, { line: driver.line('call'), hitCondition: '1' });
  await driver.begin();
  await expectSteps(driver, ['next fib']);
  await driver.go();
  await expectSteps(driver, ['next sum']);
  expect([await driver.value('n'), await driver.value('a')]).toEqual(['20', '4181']);
});

test('a breakpoint on the way ends a step', async () => {
  const driver = await launched(LIST);
  await driver.breakAt({ line: driver.line('call') }, { line: driver.line('return') });
  await driver.begin();
  expect((await driver.go('next')).reason).toBe('breakpoint');
  expect((await driver.top()).name).toBe('push');
});

const THREADS = `void worker() {
  int a = 1; // start
  barrierWait("meet", 2); // meet
  gc(); // collect
} // leave
void main() {
  spawn(worker);
  barrierWait("meet", 2);
  barrierWait("never", 2);
}`;

test('a step stays on its thread, and stops on another once that has ended', async () => {
  const driver = await launched(THREADS.replace('barrierWait("never", 2);', 'while (true) {}'));
  await driver.breakAt({ line: driver.line('start') });
  expect((await driver.begin()).threadId).toBe(2);
  await expectSteps(driver, ['next meet', 'stepIn collect', 'next leave']);
  expect(await driver.go('next')).toMatchObject({ reason: 'step', threadId: 1 });
});

test('a thread that has not begun steps past its first statement', async () => {
  const driver = await stoppedHere(THREADS.replace('spawn(worker);', 'spawn(worker);\nint b = 0; // here'));
  expect((await driver.stack(2))[0].line).toBe(driver.line('start'));
  expect((await driver.go('next', { threadId: 2 })).threadId).toBe(2);
  expect((await driver.top()).line).toBe(driver.line('meet'));
});

const FIRST_COLLECTOR_THREAD = /^(collector|control|worker 0)$/;

describe.each(VARIED)('on %s', (collector) => {
  test('a phase stop is on the thread that started the cycle, and names say what threads wait for', async () => {
    const driver = await launched(
      THREADS.replace('gc();', 'int i = 0; while (i < 9999) { i = i + 1; } gc();'),
      { collector },
      ['phase'],
    );
    expect((await driver.begin()).threadId).toBe(2);
    const names = (await driver.threads()).map(({ name }) => name);
    expect(names.slice(0, 3)).toEqual([
      'main (waiting at barrier "never")',
      'thread 1 (waiting for collection 1)',
      expect.stringMatching(FIRST_COLLECTOR_THREAD),
    ]);
  });

  test('a step over gc() stops at its phases only if they are on', async () => {
    const driver = await stoppedHere(LIST, { collector });
    await driver.ask('setExceptionBreakpoints', { filters: ['phase'] });
    expect((await driver.go('next')).reason).toBe('phase');
    await driver.ask('setExceptionBreakpoints', { filters: [] });
    await expectSteps(driver, ['next print']);
  });

  test('tricolor/step goes to the next event or phase', async () => {
    const driver = await stoppedHere(LIST, { collector });
    const continued = driver.waitForEvent('continued');
    expect((await driver.go('tricolor/step', { to: 'event' })).reason).toBe('event');
    expect((await continued).body.allThreadsContinued).toBe(true);
    const first = await driver.go('tricolor/step', { to: 'phase' });
    const second = await driver.go('tricolor/step', { to: 'phase' });
    expect([first.reason, second.reason]).toEqual(['phase', 'phase']);
    expect(second.description).not.toBe(first.description);
  });

  test('a step on a collector thread goes from event to event, and stays there', async () => {
    const driver = await stoppedHere(LIST, { collector });
    const { id: threadId } = (await driver.threads()).find(({ name }) => FIRST_COLLECTOR_THREAD.test(name));
    const marked: string[] = [];
    for (
      await driver.go('next', { threadId });
      !/collection-end/.test(driver.stopped.description);
      await driver.go('next')
    ) {
      expect(driver.stopped.threadId).toBe(threadId);
      marked.push(...(/ (?:mark|forward): (#\d)/.exec(driver.stopped.description)?.slice(1) ?? []));
    }
    expect(marked.sort()).toEqual(['#2', '#3']);
  });

  test('pause stops a run that does little but collect', async () => {
    const driver = await launched(
      `type Node { Node next; }
      void main() {
        Node list = null; int i = 0;
        while (i < 100000) { Node node = alloc(Node); node.next = list; list = node; i = i + 1; }
        print("built");
        while (true) { gc(); }
      }`,
      { collector },
    );
    await Promise.all([driver.waitForEvent('output'), driver.ask('configurationDone')]);
    expect((await driver.go('pause', { threadId: 1 })).reason).toBe('pause');
    expect(await driver.value('list')).toMatch(/^#100000 Node · live/);
  });
});

test.each([
  ['an endless loop', ENDLESS],
  ['an endless print loop', ENDLESS.replace('// spin', 'print(i);')],
])('pause stops %s, again and again', async (_, text) => {
  const driver = await launched(text);
  await Promise.all([driver.waitForEvent('output'), driver.ask('configurationDone')]);
  for (let round = 0; round < 3; round++) {
    expect((await driver.go('pause', { threadId: 1 })).reason).toBe('pause');
    expect((await driver.top()).line).toBeGreaterThan(3);
    await driver.ask('continue', { threadId: 1 });
  }
});
