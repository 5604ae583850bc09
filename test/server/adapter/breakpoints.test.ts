import { describe, expect, test } from 'vitest';
import { COLLECTORS } from '../../../core/collectors/registry';
import { COPYING, VARIED } from '../../run';
import { EVENT_KINDS } from '../../../core/machine/events';
import { Driver, launched } from './driver';
import { ENDLESS, LIST } from './scripts';

describe('line breakpoints', () => {
  test('move to the next statement, or say why they cannot be set', async () => {
    const driver = await launched(LIST);
    const breakpoints = await driver.breakAt(
      { line: driver.line('blank') },
      { line: 999 },
      { line: driver.line('call'), condition: 'lsit != null' },
      { line: driver.line('call'), hitCondition: 'often' },
      { line: driver.line('call'), logMessage: '{i +}' },
    );
    expect(breakpoints[0]).toMatchObject({ verified: true, line: driver.line('loop') });
    const problems = [/no statement/, /Did you mean 'list'/, /not a hit count/, /unfinished/];
    problems.forEach((problem, index) => {
      expect(breakpoints[index + 1]).toMatchObject({ verified: false, message: expect.stringMatching(problem) });
      expect(driver.written('console')).toMatch(problem);
    });
  });

  test("in another file are unverified, quietly, and leave the script's alone", async () => {
    const driver = await launched(LIST);
    await driver.breakAt({ line: driver.line('print') });
    const other = { source: { path: `${driver.program}2` }, breakpoints: [{ line: driver.line('first') }] };
    expect((await driver.ask('setBreakpoints', other)).breakpoints[0].verified).toBe(false);
    expect(await driver.everyStop(async () => (await driver.top()).line)).toEqual([driver.line('print')]);
    expect(driver.written('console')).toBe('');
  });

  test.each([
    [{}, '123'],
    [{ condition: 'list != null && list.value == 20' }, '3'],
    [{ hitCondition: '2' }, '2'],
    [{ hitCondition: '>= 2' }, '23'],
    [{ hitCondition: '< 3' }, '12'],
    [{ hitCondition: '%3' }, '3'],
    [{ condition: 'i > 1', hitCondition: '1' }, '2'],
  ])('with %j stop in rounds %s', async (options, rounds) => {
    const driver = await launched(LIST);
    await driver.breakAt({ line: driver.line('call'), ...options });
    expect((await driver.everyStop(() => driver.value('i'))).join('')).toBe(rounds);
  });

  test('keep their hit count when the file is sent again', async () => {
    const driver = await launched(LIST);
    const third = { line: driver.line('call'), hitCondition: '3' };
    await driver.breakAt(third, { line: driver.line('count') });
    await driver.begin();
    await driver.breakAt(third);
    await driver.go();
    expect(await driver.value('i')).toBe('3');
  });

  test('stop and explain when their condition fails', async () => {
    const driver = await launched(LIST);
    await driver.breakAt({ line: driver.line('call'), condition: 'list.value == 99' });
    expect(await driver.everyStop(() => driver.value('i'))).toEqual(['1']);
    expect(driver.written('console')).toContain("Cannot read 'value' of null");
  });

  test('log without stopping', async () => {
    const driver = await launched(LIST);
    await driver.breakAt({ line: driver.line('count'), condition: 'i != 2', logMessage: '{list} holds {list.value}' });
    expect(await driver.begin()).toEqual({ exitCode: 0 });
    expect(driver.written('console')).toBe('#1 Node holds 10\n#3 Node holds 30\n');
  });

  test('pick a statement by column', async () => {
    const driver = await launched('void main() { int a = 1; a = 2; a = 3; }');
    const { breakpoints } = await driver.ask('breakpointLocations', { source: { path: driver.program }, line: 1 });
    expect(breakpoints.map(({ column }) => column)).toEqual([15, 26, 33, 40]);
    await driver.breakAt({ line: 1, column: 33 });
    expect(await driver.everyStop(() => driver.value('a'))).toEqual(['2']);
  });

  test('can be set while a hot loop runs', async () => {
    const driver = await launched(ENDLESS);
    await Promise.all([driver.waitForEvent('output'), driver.ask('configurationDone')]);
    const [{ id }] = await driver.breakAt({ line: driver.line('spin'), condition: 'i % 1000 == 7' });
    expect(await driver.halt()).toMatchObject({ reason: 'breakpoint', hitBreakpointIds: [id] });
    expect(await driver.value('i % 1000')).toBe('7');
  });
});

describe('function breakpoints', () => {
  test('stop on entry, with the parameters in reach', async () => {
    const driver = await launched(LIST);
    await driver.breakOn({ name: 'push', condition: 'value > 10' });
    const stops = await driver.everyStop(async ({ reason }) => `${reason} ${await driver.value('value')}`);
    expect(stops).toEqual(['function breakpoint 20', 'function breakpoint 30']);
  });

  test('stop once for each call of a function that starts with a loop', async () => {
    const driver = await launched(`void down(int n) { while (n > 0) { if (n == 5) { return; } n = n - 1; } }
      void main() { down(3); down(7); down(0); down(2); }`);
    await driver.breakOn({ name: 'down' });
    expect(await driver.everyStop(() => driver.value('n'))).toEqual(['3', '7', '0', '2']);
  });

  test.each([
    ['psuh', /Did you mean 'push'/],
    ['mark', /write gc:mark/],
    ['gc:marks', /no event 'marks'.*allocate, mark/],
    ['gc:phase #1', /not about an object/],
    ['gc:', /Write gc:NAME/],
  ])('%s is refused', async (name, message) => {
    const [breakpoint] = await (await launched(LIST)).breakOn({ name });
    expect(breakpoint).toMatchObject({ verified: false, message: expect.stringMatching(message) });
  });
});

test('the filters are the common events and violation', async () => {
  const { exceptionBreakpointFilters: filters } = await new Driver().ask('initialize', { adapterID: 'tricolor' });
  expect(filters.map(({ filter }) => filter)).toEqual([...EVENT_KINDS.map(({ name }) => name), 'violation']);
  expect(filters.filter((filter) => filter.default).map(({ filter }) => filter)).toEqual([
    'phase',
    'exit',
    'violation',
  ]);
});

const EVENTS = `type Node { Node next; int value; }
destructible type File { int handle; }
weakref weak;
void litter() {
  File file = alloc(File); // file
  weak = weakRef(file);
}
void main() {
  Node head = alloc(Node);
  head.next = alloc(Node);
  object big = alloc(0, 100);
  litter();
  gc(); // gc
  sweep();
}`;

describe.each(COLLECTORS.filter(({ name }) => VARIED.includes(name)))(
  'event breakpoints on $name',
  ({ name: collector, events, phases }) => {
    const marks = !COPYING.includes(collector);
    const ofMarking = [
      ['mark', 'from != null && from.next == object', 'id * 10 + (address - object)', ['20']],
      ['mark', 'from == #1 || id == #3', 'id', ['2', '3']],
    ] as const;

    test.each([
      ['allocate', 'size > 64 && type == "object"', 'id', ['3']],
      ['allocate', 'type == "Node" || line == 5', 'id', ['1', '2', '4']],
      ...(marks ? ofMarking : [['forward', 'type == "Node"', 'id', ['1', '2']] as const]),
      ['weak-clear', 'from == weak', 'id', ['4']],
      ['destroy', '', 'type', ['"File"']],
      ['free', 'cycle == 1 && address >= block', 'id', ['4']],
      ['phase', `phase == "${phases[0].name}"`, 'phase', [`"${phases[0].name}"`]],
      ['phase', 'phase == "weakrefs"', 'phase', ['"weakrefs"']],
      ['collection', 'scope == "full" && thread < 0', 'cause', ['"script"']],
      ['collection-end', 'cycle > 1', 'cycle', []],
    ])('%s with %j', async (event, condition, shown, expected) => {
      const driver = await launched(EVENTS, { collector });
      expect((await driver.filter(event, condition)).verified).toBe(true);
      expect((await driver.everyStop(() => driver.value(shown))).sort()).toEqual(expected);
    });

    const refused = [
      ['phase', 'phase == "rest"', new RegExp(`never "rest".*${phases[0].name}.*jni`)],
      ['phase', 'size > 64', /Unknown name 'size'.*phase, cycle/],
      ['allocate', 'type == "Nod"', /Node, File/],
      ['allocate', 'size = 64', /Write '=='/],
      ['nonsense', '', /no event 'nonsense'/],
    ] as const;
    test('bad conditions are refused', async () => {
      const driver = await launched(EVENTS, { collector });
      for (const [event, condition, message] of refused) {
        expect(await driver.filter(event, condition)).toMatchObject({
          verified: false,
          message: expect.stringMatching(message),
        });
        expect(driver.written('console')).toMatch(message);
      }
    });

    test.runIf(marks)(
      'one object can be followed, while the script keeps the focus and a listing shows the step',
      async () => {
        const driver = await launched(EVENTS, { collector });
        await driver.breakOn({ name: 'gc:mark #2' });
        expect(await driver.begin()).toMatchObject({ threadId: 1, description: expect.stringContaining('#2 Node') });
        expect((await driver.stack())[0].line).toBe(driver.line('gc'));
        const { focus, stop } = await driver.ask('tricolor/overview');
        expect(focus).toEqual(await driver.ask('tricolor/find', { text: 'head.next' }));
        expect(stop).toMatch(/#2 Node .*marked.* #1 Node/);

        const stacks = await Promise.all((await driver.threads()).slice(1).map(({ id }) => driver.stack(id)));
        const [step, phase, collection] = stacks.find((stack) => stack.length === 3);
        const lineOf = async ({ source, line }) =>
          (await driver.ask('source', { source })).content.split('\n')[line - 1];
        expect(await lineOf(step)).toContain(step.name.replace(/^.*?: /, ''));
        expect(`phase ${await lineOf(phase)}`).toContain(phase.name);
        expect(collection.name).toMatch(/^(full )?collection 1$/);
        expect(await driver.go()).toEqual({ exitCode: 0 });
      },
    );

    test.runIf(collector === 'jsc')('an event that the script raises has a subtle frame above its own', async () => {
      const driver = await launched(EVENTS, { collector }, ['sweep']);
      const stops = await driver.everyStop(async () => [await driver.value('thread'), await driver.stack()] as const);
      expect(stops.length).toBeGreaterThan(0);
      for (const [thread, stack] of stops) {
        expect(stack[0].presentationHint).toBe(thread === '0' ? 'subtle' : undefined);
        expect(stack.at(-1).name).toBe('main');
      }
    });

    test("the collector's own events are listed and can be broken on", async () => {
      const driver = await launched(EVENTS, { collector });
      const listed = (await driver.ask('tricolor/events')).events.map(({ name }) => name);
      expect(listed).toEqual([...EVENT_KINDS, { name: 'violation' }, ...events].map(({ name }) => name));
      await driver.breakOn(...events.map(({ name }) => ({ name: `gc:${name}`, hitCondition: '1' })));
      const stops = await driver.everyStop(({ description }) => description);
      // These, and all of shenandoah's, take a race, a pin, a running script or a lack of room.
      const usual = events.filter(({ name }) => !['cas-retry', 'spin', 'left-in-place'].includes(name));
      expect(stops.length > 0).toBe(usual.length > 0 && collector !== 'shenandoah');
      for (const description of stops) expect(events.some(({ name }) => description.includes(name))).toBe(true);
    });
  },
);
