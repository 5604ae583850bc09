// One sitting, in order.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { eventually, isInSight, shot, useWorkbench } from './suite';

let editor, panel;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

const rowNames = () => panel.locator('.run-table tbody .run-label').allInnerTexts();
const trimmedNames = async () => (await rowNames()).map((name) => name.trim());
const status = () => panel.getByRole('status').textContent();
const field = (name) => panel.getByRole('textbox', { name });

test('opens from the lens, and says what is wrong with a heap size', async () => {
  await editor.openScript('pauses.gcs');
  await editor.script.locator('.codelens-decoration a', { hasText: 'Compare' }).click();
  panel = await editor.webview('[data-panel=compare] main');
  await field('Heaps').fill('<b>big');
  await field('Heaps').press('Enter');
  await eventually(() => panel.getByRole('alert').innerText()).toContain('not "<b>big"');
});

test('compares the chosen collectors and heaps, and sorts the table', async () => {
  for (const name of ['jsc', 'poisoned', 'shenandoah', 'immix', 'gencopy'])
    await panel.getByRole('checkbox', { name }).uncheck();
  await panel.getByRole('checkbox', { name: 'Find the smallest heap' }).uncheck();
  await field('Heaps').fill('4 KB 256K');
  await field('Heaps').press('Enter');
  await eventually(trimmedNames).toEqual(['marksweep', 'marksweep', 'semispace', 'semispace']);
  await eventually(status).toBe('The comparison is done.');
  expect(await panel.locator('.run-table .outcome').allInnerTexts()).toEqual(
    Array(2).fill(expect.stringMatching(/^out of memory/)),
  );
  await panel.locator('.run-table').getByRole('button', { name: 'copied' }).press('Enter');
  await eventually(trimmedNames).toEqual(['semispace', 'marksweep', 'marksweep', 'semispace']);
  await shot('compared');
});

test('exports CSV', async () => {
  await panel.getByRole('button', { name: 'Export CSV' }).click();
  const box = editor.page.locator('.quick-input-box input');
  await eventually(() => box.inputValue()).toMatch(/pauses-comparison\.csv$/);
  const file = await box.inputValue();
  await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await eventually(() => fs.existsSync(file) && fs.readFileSync(file, 'utf8')).toMatch(/\nsemispace,262144,done,3,3,/);
});

test('opens the debugger at a pause, with the options of its run', async () => {
  const lane = panel.getByRole('slider', { name: /pauses of semispace, in order of time/ });
  await lane.press('Home');
  await lane.press('ArrowRight');
  await eventually(() => lane.getAttribute('aria-valuetext')).toContain('collection 2');
  await lane.press('Enter');
  await eventually(() => editor.page.locator('.statusbar').innerText()).toMatch(/semispace[^]*collection 2/i);
  await eventually(editor.stoppedAt).toBe('gc();');
  // The comparison stays in sight, at the pauses, and goes on working.
  await editor.webview('[data-panel=compare] main');
  await eventually(() => isInSight(lane)).toBe(true);
  await shot('debugger');
  await lane.press('End');
  await lane.press('Enter');
  await eventually(() => editor.page.locator('.statusbar').innerText()).toMatch(/semispace[^]*collection 3/i);
});
