import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listFaults } from '../../../core/options/faults';
import { launched, stoppedHere } from './driver';

const example = (fault) => fs.readFileSync(new URL(`../../../examples/faults/${fault}.gcs`, import.meta.url), 'utf8');
const lineWith = (driver, text) => driver.text.split('\n').findIndex((line) => line.includes(text)) + 1;

async function atViolation(fault, text = example(fault), options = {}, conventions = {}) {
  const driver = await launched(text, { fault, ...options }, ['violation'], conventions);
  expect((await driver.begin()).reason).toBe('exception');
  return driver;
}

test.each([
  [{ filters: [] }, false],
  [{ filters: [], filterOptions: [{ filterId: 'violation', condition: 'id == 1' }] }, true],
  [{ filters: [], filterOptions: [{ filterId: 'violation', condition: 'id == 2' }] }, false],
])('a violation with the filters %j stops: %s', async (filters, stops) => {
  const fault = 'ignore-interior-pointers';
  const driver = await launched(example(fault), { fault }, null);
  await driver.ask('setExceptionBreakpoints', filters);
  if (stops) expect((await driver.begin()).reason).toBe('exception');
  expect(await (stops ? driver.go() : driver.begin())).toEqual({ exitCode: 3 });
  expect(driver.written('stderr')).toContain('invariant: tricolour');
});

test('the stop names the invariant, objects and threads, and leads to the store that caused it, and back', async () => {
  const driver = await atViolation('barrier-before-store');
  const { description } = await driver.ask('exceptionInfo', { threadId: driver.stopped.threadId });
  expect(description).toMatch(
    /^invariant: tricolour .*\nfound: slot 0 of #1 .*\nobjects: #2 at 0x\w+, #1 at 0x\w+\nthreads: collector$/m,
  );
  expect((await driver.ask('tricolor/violation', {})).violation).toMatchObject({
    invariant: 'tricolour',
    hasClues: true,
    place: { path: driver.program, line: lineWith(driver, 'gcWait') },
  });
  const broken = await driver.value('digest');

  expect(await driver.go('tricolor/goToCause', {})).toMatchObject({ reason: 'cause' });
  expect((await driver.top()).line).toBe(lineWith(driver, 'box.gift = '));
  expect(await driver.value('box.gift')).toContain('#2');
  expect(driver.written('console')).toContain('stored #2 Gift in #1.gift');
  expect(await driver.ask('tricolor/violation', {})).toEqual({});

  expect((await driver.go()).reason).toBe('exception');
  expect(await driver.value('digest')).toBe(broken);
});

test("`goto cause` shows a collector's step in its listing, with the damage done; the moment can be saved", async () => {
  const driver = await atViolation('stale-marks-live-in-eden');
  expect(await driver.value('goto  cause')).toContain('from dead to live');
  await driver.halt();
  const [step, phase] = await driver.stack();
  expect([step.name, phase.name]).toEqual([expect.stringContaining('marking begins'), 'phase begin']);
  const { stop, focus } = await driver.ask('tricolor/overview', {});
  expect(stop).toContain('#1 Owner');
  expect((await driver.ask('tricolor/liveness', { cell: focus.cell })).verdict.live).toBe(true);
  const [there, program] = [await driver.value('digest'), path.join(driver.folder, 'cause.moment')];
  await driver.ask('tricolor/saveMoment', { path: program });

  await driver.go('tricolor/step', { to: 'event', back: true });
  expect(driver.stopped.description).toContain('phase begin');
  expect((await driver.ask('tricolor/liveness', { cell: focus.cell })).verdict.live).toBe(false);

  const other = await launched('', { program });
  await other.begin();
  expect(await other.value('digest')).toBe(there);
  expect(other.written('important')).toBe('');
});

test('with no violation, or no clue, it says so and stays', async () => {
  const sound = await stoppedHere('void main() {\n gc(); // here\n}');
  await expect(sound.value('goto cause')).rejects.toThrow('not paused on a broken invariant');
  const driver = await atViolation('root-check-raw-load');
  expect(await driver.ask('tricolor/goToCause', {})).toMatchObject({ hasMoved: false });
  expect((await driver.ask('tricolor/violation', {})).violation.hasClues).toBe(false);
});

test('a long search shows progress, and cancelling it leaves the run at the violation', async () => {
  const text = `destructible type File { int fd; }
    void main() {
      object o = alloc(0, 1);
      tracker file = track(alloc(File));
      gc(); sweep(file);
      while (o.int[0] < 800000) { o.int[0] = o.int[0] + 1; }
      gc(); sweep(file);
    }`;
  const options = { verify: true, scribble: true, sweepDelay: 100_000_000 };
  const driver = await atViolation('scribble-on-sweep-only', text, options, { supportsProgressReporting: true });
  const started = driver.waitForEvent('progressStart');
  const search = driver.ask('tricolor/goToCause', {}).catch(({ message }) => message);
  const { progressId, cancellable } = (await started).body;
  expect(cancellable).toBe(true);
  await driver.ask('cancel', { progressId });
  expect(await search).toBe('cancelled');
  expect((await driver.ask('tricolor/violation', {})).violation.invariant).toBe('destructor-once');

  await driver.go('tricolor/goToCause', {});
  expect((await driver.top()).line).toBe(5);
});

test('for each fault, the panels can show the damaged heap at the violation and at its cause', async () => {
  const faults = listFaults().filter(
    ({ name, kind }) => kind === 'sequential' || example(name).includes('option seed'),
  );
  const driver = await atViolation(faults[0].name);
  const showAll = async () => {
    const { focus } = await driver.ask('tricolor/overview', {});
    for (const request of ['inlineVerdicts', 'graph', 'sites']) await driver.ask(`tricolor/${request}`, {});
    for (const { id } of await driver.threads()) await driver.stack(id);
    if (focus) await driver.ask('tricolor/block', focus);
    for (const request of focus?.cell ? ['cell', 'liveness'] : []) await driver.ask(`tricolor/${request}`, focus);
  };
  for (const { name: fault } of faults) {
    fs.writeFileSync(driver.program, example(fault));
    expect((await driver.go('restart', { arguments: { program: driver.program, fault } })).reason).toBe('exception');
    await showAll();
    if (!(await driver.ask('tricolor/goToCause', {})).hasMoved) continue;
    expect((await driver.halt()).reason).toBe('cause');
    await showAll();
  }
});
