import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { COLLECTORS } from '../../../core/collectors/registry';
import { COLLECTOR_NAMES, VARIED } from '../../run';
import { CLI, initialized, launched } from './driver';
import { CHURN, LIST } from './scripts';

describe.each(COLLECTORS)('on $name', ({ name: collector, phases }) => {
  test('by default a run stops at each phase, in the script, and once at its end', async () => {
    const driver = await launched(LIST, { collector }, null);
    const stops = await driver.everyStop(async (stopped) => ({
      ...stopped,
      line: (await driver.top()).line,
      phase: (await driver.ask('tricolor/overview')).phase,
    }));
    expect(stops.pop()).toMatchObject({ reason: 'exit', line: driver.line('end') });
    expect(stops[0].phase).toBe(phases[0].name);
    // Phases that are declared after the usual ones, such as those of a full compaction, are not entered.
    expect(stops.at(-1).phase).toBe(collector === 'shenandoah' ? 'cleanup' : phases.at(-1)!.name);
    for (const stop of stops) {
      expect(stop).toMatchObject({ reason: 'phase', threadId: 1, allThreadsStopped: true, line: driver.line('here') });
      expect(stop.description).toContain(stop.phase);
    }
    expect(driver.stopped).toEqual({ exitCode: 0 });
    expect(driver.written('stdout')).toBe('done 4\n');
  });

  test.runIf(VARIED.includes(collector)).each([
    ['packet', CHURN],
    ['atomic', CHURN.replaceAll('0000)', '000)').replace('"1M";', '"1M"; option gcEvery "3000";')],
  ])('looking changes nothing at %s grain', async (grain, text) => {
    const driver = await launched(text, { collector, grain });
    const flags = ['--json', '--collector', collector, '--grain', grain];
    const plain = JSON.parse(execFileSync(process.execPath, [CLI, 'run', driver.program, ...flags]).toString());
    await driver.ask('setExceptionBreakpoints', { filters: ['phase', 'exit'] });
    await driver.breakAt(
      { line: driver.line('rare'), hitCondition: '% 7' },
      { line: driver.line('often'), condition: 'kept.next.value > 9' },
    );
    await driver.breakOn(...['mark', 'sweep', 'barrier'].map((name) => ({ name: `gc:${name}`, hitCondition: '2' })));

    const moves = ['next', 'continue', 'stepIn', 'continue', 'stepOut', 'continue'];
    let stops = 0;
    for (await driver.begin(); driver.stopped.reason !== 'exit'; await driver.go(moves[stops++ % moves.length])) {
      const { focus } = await driver.ask('tricolor/overview');
      // A heap that has given back its last block has nothing to focus on.
      if (focus) await driver.ask('tricolor/block', focus);
      for (const { cell } of (await driver.ask('tricolor/inlineVerdicts')).verdicts) await driver.value(`why ${cell}`);
      for (const { id } of await driver.threads()) await driver.stack(id);
      for (const name of ['Locals', 'Collector', 'Roots']) await driver.children(await driver.scope(name));
    }
    expect(plain.collections).toBeGreaterThan(1);
    expect(stops).toBeGreaterThan(10);
    expect(await driver.value('digest')).toBe(plain.digest);
    expect(driver.written('stdout')).toBe(`${plain.output.join('\n')}\n`);
  });
});

test('stopOnEntry stops before the first statement', async () => {
  const driver = await launched(LIST, { stopOnEntry: true });
  expect((await driver.begin()).reason).toBe('entry');
  expect(await driver.top()).toMatchObject({ name: 'main', line: driver.line('first'), column: 3 });
});

test('noDebug stops nowhere, not even at a failure', async () => {
  const text = 'void main() {\ngc(); assert(false, "no"); }';
  const driver = await launched(text, { noDebug: true, stopOnEntry: true }, null);
  expect((await driver.breakAt({ line: 2 }))[0].verified).toBe(false);
  expect(await driver.begin()).toEqual({ exitCode: 1 });
  expect(driver.written('stderr')).toContain('assertion failed: no');
});

test("the editor's own attributes are ignored, and a relative program is found from cwd", async () => {
  const driver = await initialized(LIST);
  const editors = { type: 'tricolor', request: 'launch', name: 'x', presentation: {}, preLaunchTask: 'y' };
  const hidden = { internalConsoleOptions: 'neverOpen', __sessionId: '1', __configurationTarget: 6 };
  await driver.ask('launch', { program: 'test.gcs', cwd: driver.folder, heap: '2M', ...editors, ...hidden });
  await driver.begin();
  expect((await driver.top()).source.path).toBe(driver.program);
  expect((await driver.children(await driver.scope('Collector'))).heap.value).toMatch(/of 2 MB$/);
});

test('breakpoints may come before the launch', async () => {
  const driver = await initialized(LIST);
  await driver.ask('setExceptionBreakpoints', { filters: [] });
  const [pending] = await driver.breakAt({ line: driver.line('blank') });
  expect(pending).toMatchObject({ verified: false, reason: 'pending' });
  await driver.ask('configurationDone');
  const changed = driver.waitForEvent('breakpoint');
  await driver.ask('launch', { program: driver.program });
  expect((await changed).body.breakpoint).toMatchObject({ id: pending.id, verified: true, line: driver.line('loop') });
  expect((await driver.halt()).hitBreakpointIds).toEqual([pending.id]);
});

test("the client's conventions for lines, columns and paths are kept", async () => {
  const driver = await initialized(LIST, { linesStartAt1: false, columnsStartAt1: false, pathFormat: 'uri' });
  const source = { path: pathToFileURL(driver.program).href };
  const place = { line: driver.line('link') - 1, column: 2 };
  await driver.ask('launch', { program: source.path });
  const { breakpoints } = await driver.ask('setBreakpoints', { source, breakpoints: [{ line: place.line }] });
  expect(breakpoints).toMatchObject([{ verified: true, ...place }]);
  expect(await driver.ask('breakpointLocations', { source, line: place.line })).toEqual({ breakpoints: [place] });
  await driver.begin();
  expect(await driver.top()).toMatchObject({ source, ...place });
});

test('warnings go to the console', async () => {
  const driver = await launched('void main() { print(10 - 3 - 2); }');
  await driver.begin();
  expect(driver.written('console')).toMatch(/test\.gcs:1:\d+: warning/);
  expect(driver.written('stdout')).toBe('9\n');
});

test('many prints arrive whole and in order, in few events', async () => {
  const driver = await launched('void main() { int i = 0; while (i < 50000) { print(i); i = i + 1; } }');
  await driver.begin();
  expect(driver.written('stdout')).toBe(Array.from({ length: 50000 }, (_, i) => `${i}\n`).join(''));
  expect(driver.outputs.length).toBeLessThan(500);
});

test('a refused launch says what would be right', async () => {
  const driver = await initialized('void main() {\n  int x = ;\n}');
  const launch = (args) => driver.ask('launch', { program: driver.program, ...args });
  await expect(launch({})).rejects.toThrow(/test\.gcs:2:11: error: .*\n {2}int x = ;\n {10}\^$/);
  await expect(launch({ colector: 'x' })).rejects.toThrow(/unknown option "colector".*collector, heap.*gcThreads/);
  await expect(launch({ collector: 'x' })).rejects.toThrow(COLLECTOR_NAMES.join(', '));
  await expect(launch({ program: `${driver.program}x` })).rejects.toThrow('there is no such file');
  await expect(launch({ program: undefined })).rejects.toThrow("needs the argument 'program'");
  await expect(launch({ stopOnEntry: 'yes' })).rejects.toThrow(/'stopOnEntry'.*expected boolean/);
});
