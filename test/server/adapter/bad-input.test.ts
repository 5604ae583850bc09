import { describe, expect, test } from 'vitest';
import { VARIED } from '../../run';
import { Driver, initialized, launched, stoppedHere } from './driver';
import { ENDLESS, LIST } from './scripts';

describe.each(VARIED)('a failure on %s', (collector) => {
  test.each([
    ['Node none = kept.next; none.next = kept;', 'error', /null/],
    ['int i = 9999; while (true) { i = i - 1; i = i + (0 / i); }', 'error', /division by zero/],
    ['assert(kept == null, "oh");', 'assertion', /oh/],
    ['barrierWait("alone", 2);', 'deadlock', /"alone"/],
    ['Node a = null; while (true) { Node b = alloc(Node); b.next = a; a = b; }', 'out-of-memory', /no room/],
  ])('in %s stops on the line, with the heap open', async (statements, exceptionId, message) => {
    const text = `type Node { Node next; }\nvoid main() {\nNode kept = alloc(Node);\n${statements} // here\n}`;
    const driver = await launched(text, { collector, heap: '512K' });
    expect(await driver.begin()).toMatchObject({ reason: 'exception', text: expect.stringMatching(message) });
    expect((await driver.top()).line).toBe(driver.line('here'));
    expect(await driver.ask('exceptionInfo', { threadId: 1 })).toMatchObject({ exceptionId });
    expect(await driver.value('why kept')).toContain('Reachable: kept in main()');
    expect((await driver.ask('tricolor/overview')).focus).toBeDefined();
    expect(driver.written('stderr')).toMatch(/test\.gcs:4:\d+: error/);
    const terminated = driver.waitForEvent('terminated');
    expect(await driver.go()).toEqual({ exitCode: 1 });
    await terminated;
    await expect(driver.value('kept')).rejects.toThrow('The run is over.');
  });
});

test('runaway recursion stops, and its stack and roots can be paged to the bottom', async () => {
  const driver = await launched(`void down(object o, int n) {
      down(o, n + 1); // here
    }
    void main() { down(alloc(0, 1), 0); }`);
  expect((await driver.begin()).text).toMatch(/stack overflow/);
  const { stackFrames, totalFrames } = await driver.ask('stackTrace', { threadId: 1 });
  expect(stackFrames[0].line).toBe(driver.line('here'));
  expect(totalFrames).toBeGreaterThan(700_000);
  expect(await driver.value('n')).toBe(`${totalFrames - 2}`);
  const bottom = await driver.ask('stackTrace', { threadId: 1, startFrame: totalFrames - 2, levels: 20 });
  expect(bottom.stackFrames.map(({ name }) => name)).toEqual(['down', 'main']);
  expect((await driver.scope('Roots')).indexedVariables).toBeGreaterThan(700_000);
  expect((await driver.ask('tricolor/inlineVerdicts')).verdicts).toHaveLength(1);
});

test('a bad request gets a clear error, and the session goes on', async () => {
  const driver = await stoppedHere(LIST);
  const [frame, locals] = [await driver.top(), await driver.scope('Locals')];
  await driver.go('next');
  const cases: [command: string | number, args: unknown, message: RegExp][] = [
    ['frobnicate', {}, /does not support.*frobnicate/],
    ['constructor', {}, /does not support/],
    [7, {}, /needs a command/],
    ['initialize', {}, /already/],
    ['launch', { program: driver.program }, /already/],
    ['stackTrace', undefined, /needs the argument 'threadId'/],
    ['stackTrace', { threadId: '1' }, /'threadId'.*expected number/],
    ['stackTrace', { threadId: 1, startFrame: -1 }, /'startFrame'.*0 or more/],
    ['next', { threadId: 99 }, /no thread with the id 99/],
    ['scopes', { frameId: frame.id }, /earlier stop/],
    ['scopes', { frameId: 1.5 }, /whole number/],
    ['variables', { variablesReference: locals.variablesReference }, /earlier stop/],
    ['variables', { variablesReference: 0 }, /no variables reference 0/],
    ['source', { sourceReference: 99 }, /no source/],
    ['exceptionInfo', { threadId: 1 }, /has not failed/],
    ['setBreakpoints', { source: {}, breakpoints: [{}] }, /'breakpoints.0.line'/],
    ['setBreakpoints', { source: {}, breakpoints: [null] }, /'breakpoints.0'/],
    ['evaluate', { expression: 'list.' }, /unfinished/],
    ['evaluate', { expression: '#99' }, /No object #99/],
    ['evaluate', { expression: 'why' }, /which cell/],
    ['tricolor/step', { to: 'lunch' }, /"phase" \| "event"/],
    ['tricolor/cell', { cell: 'banana' }, /such as 0x4020/],
    ['tricolor/liveness', { cell: '0xffffffff' }, /not live/],
    ['tricolor/block', { block: '0x8' }, /no block/],
    ['tricolor/blocks', { space: 'x', start: 0, count: 1 }, /no space/],
    ['tricolor/find', { text: 'i > 0' }, /leads to no cell/],
  ];
  for (const [command, args, message] of cases) {
    const error = await driver.ask(command, args).catch((error) => error);
    expect(error.message, command).toMatch(message);
    expect(error.message).not.toMatch(/\n\s+at /);
  }
  expect(await driver.ask('evaluate', { expression: 'i', frameId: null })).toMatchObject({ result: '4' });
});

test('a request at the wrong time says what is missing', async () => {
  const driver = new Driver(ENDLESS);
  await expect(driver.threads()).rejects.toThrow("Send 'initialize'");
  await driver.ask('initialize', {});
  await expect(driver.ask('continue', { threadId: 1 })).rejects.toThrow('No script has been launched');
  await driver.ask('launch', { program: driver.program });
  await expect(driver.ask('tricolor/overview')).rejects.toThrow('has not started');
  await driver.ask('configurationDone');
  await expect(driver.ask('next', { threadId: 1 })).rejects.toThrow('Pause it first');
  expect((await driver.threads())[0]).toEqual({ id: 1, name: 'main' });
});

test('a frame that is not a JSON request is passed over', async () => {
  const driver = await initialized();
  for (const body of ['{"seq": 1,', 'null', '[]', '{"type":"request"}'])
    driver.child.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
  driver.child.stdin.write('Content-Length: many\r\n\r\n');
  expect(await driver.threads()).toEqual([]);
  expect(driver.written('console')).toContain('not a JSON object');
});

describe.each([
  ['running', ENDLESS],
  ['printing', ENDLESS.replace('// spin', 'print(i);')],
  ['paused', ENDLESS.replace('int i', 'gc(); int i')],
])('while %s', (_, text) => {
  async function started() {
    const driver = await launched(text, {}, null);
    await Promise.all([driver.waitForEvent('output'), driver.ask('configurationDone')]);
    return driver;
  }

  test('terminate ends the run, and disconnect the process', async () => {
    const driver = await started();
    await Promise.all([driver.waitForEvent('terminated'), driver.ask('terminate')]);
    await expect(driver.ask('pause', { threadId: 1 })).rejects.toThrow('The run is over.');
    await driver.ask('disconnect');
    expect(await driver.exited).toEqual([0, null]);
  });

  test('a closed input ends the process', async () => {
    const driver = await started();
    driver.child.stdin.end();
    expect(await driver.exited).toEqual([0, null]);
  });
});
