import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { COLLECTOR_NAMES } from '../../run';
import { initialized, launched } from './driver';

const SCRIPT = `// Déjà vu
void main() {
  object kept = alloc(2, 0);
  kept.object[0] = alloc(0, 1);
  kept.object[1] = alloc(0, 2);
  gc();
  print("done");
}`;

const state = async (driver) => [driver.stopped.description, await driver.value('digest')];

async function saved(options = {}, prepare = async (_driver) => {}) {
  const driver = await launched(SCRIPT, options, ['phase']);
  await driver.begin();
  await driver.go('tricolor/step', { to: 'event' });
  await prepare(driver);
  const file = path.join(driver.folder, 'here.moment');
  await driver.ask('tricolor/saveMoment', { path: file });
  return { driver, file, text: fs.readFileSync(file, 'utf8') };
}

/** In a folder of its own, as if it had come by mail. */
async function opened(text: string) {
  const driver = await initialized();
  const program = path.join(driver.folder, 'sent.MOMENT');
  fs.writeFileSync(program, text);
  await driver.ask('launch', { program });
  await driver.begin();
  return driver;
}

test.each(COLLECTOR_NAMES)('a moment of %s opens elsewhere on the same state', async (collector) => {
  const { driver, text } = await saved({ collector, seed: 5, gcThreads: 2, heap: '2M' });
  const other = await opened(text);
  expect(await state(other)).toEqual(await state(driver));
  expect(other.written('important')).toBe('');
  const copy = (await other.top()).source.path;
  expect(fs.readFileSync(copy, 'utf8')).toBe(SCRIPT);
  fs.rmSync(path.dirname(copy), { recursive: true });
});

test('it keeps the steps taken by hand, survives CRLF and a byte-order mark, and uses the script beside it', async () => {
  const { driver, file, text } = await saved(
    { collector: 'semispace', grain: 'atomic', gcThreads: 2 },
    async (paused) => {
      for (const { id } of await paused.threads()) await paused.go('tricolor/stepThread', { threadId: id });
    },
  );
  expect(JSON.parse(text).schedule).not.toEqual([]);
  fs.writeFileSync(file, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  const other = await initialized();
  await other.ask('launch', { program: file });
  await other.begin();
  expect(await other.value('digest')).toBe(await driver.value('digest'));
  expect((await other.stack(1)).find(({ source }) => source?.path).source.path).toBe(driver.program);
});

test('saving into a folder that is not there says so', async () => {
  const { driver } = await saved();
  const file = path.join(driver.folder, 'gone', 'here.moment');
  await expect(driver.ask('tricolor/saveMoment', { path: file })).rejects.toThrow('there is no such folder');
});

test('a damaged, foreign or newer file is refused with the reason, and another run is not passed off as the same', async () => {
  const { driver, file, text } = await saved();
  const changed = (change) => JSON.stringify({ ...JSON.parse(text), ...change });
  const other = await initialized();
  for (const [contents, reason] of [
    ['', /it is empty/],
    [text.slice(0, 200), /damaged/],
    ['[1]', /not a saved moment/],
    [changed({ version: 2, moment: 'of another shape' }), /newer Tricolor.*format 2/],
    [changed({ digest: undefined }), /digest is missing/],
    [changed({ moment: { clock: -1 } }), /moment\.clock is not valid/],
    [changed({ options: { collector: 'none' } }), /collector must be/],
  ]) {
    fs.writeFileSync(file, contents);
    await expect(other.ask('launch', { program: file })).rejects.toThrow(reason);
  }

  for (const [change, reason] of [
    [{ options: { seed: 9 } }, /not the run that was saved: its digest is .*has been changed/],
    [{ model: 7, moment: { clock: 1, slice: 1e6, legs: [] } }, /never comes to that point.*version 7 of the model/],
  ]) {
    fs.writeFileSync(file, changed(change));
    const reader = await initialized();
    await reader.ask('launch', { program: file });
    expect((await reader.begin()).description).toMatch(/somewhere else/);
    expect(reader.written('important')).toMatch(reason);
  }

  const nowhere = path.join(driver.folder, 'missing', 'x.moment');
  await expect(driver.ask('tricolor/saveMoment', { path: nowhere })).rejects.toThrow(/cannot write .*x\.moment/);
  await expect(driver.ask('tricolor/saveMoment', { path: driver.program })).rejects.toThrow(/must end in \.moment/);
});
