import { beforeEach, expect, test } from 'vitest';
import { eventually, shot, useWorkbench } from './suite';

let editor;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));
beforeEach(() => editor.stopDebugging());

test('a GC-event breakpoint stops only where its condition holds, with that cell selected', async () => {
  await editor.openScript('list.gcs');
  await editor.breakOn('allocate', 'size > 64 && size < 256');
  await editor.page.keyboard.press('F5');
  await eventually(editor.stoppedAt).toBe('gc();');
  await editor.liveness();
  // Phase stops stay off for the tests below.
  await editor.toggleFilter('phase');
  await editor.page.keyboard.press('F5');
  await eventually(editor.stoppedAt).toBe('object large = alloc(20, 0);');
  const liveness = await editor.liveness();
  await eventually(() => liveness.locator('.cell-heading').innerText()).toMatch(/^#5 .*allocated at line 14/s);
});

test('a script error stops on its line, with the heap still open', async () => {
  await editor.openScript('null.gcs');
  await editor.page.keyboard.press('F5');
  await eventually(editor.stoppedAt).toBe('second.next = list;');
  await eventually(() => editor.page.locator('.exception-widget').innerText()).toMatch(/null/i);
  await (await editor.blockMap()).getByRole('option', { name: /^#1 Node/ }).click();
  const liveness = await editor.liveness();
  await eventually(() => liveness.locator('.cards').innerText()).toMatch(/says live.*list in main/s);
});

test("a tracker whose object is gone is not taken for its cell's next occupant", async () => {
  await editor.openScript('reuse.gcs');
  await editor.page.keyboard.press('F5');
  await eventually(editor.stoppedAt).toBe('assert(false, "stop here");');
  await eventually(() => editor.labelOn('tracker gone')).toContain('#2 dead: freed');
  const hover = await editor.hover('tracker gone');
  expect(hover).toContain('gone is tracking #2, which has been freed.');
  expect(hover).not.toContain('#3');
  const liveness = await editor.liveness();
  await liveness.getByRole('textbox').fill('gone');
  await liveness.getByRole('textbox').press('Enter');
  await eventually(() => liveness.getByRole('alert').innerText()).toContain('its cell now holds #3');
});

test('a run that does not stop can be paused, and a large heap is drawn only where it is in sight', async () => {
  const { keyboard } = editor.page;
  await editor.openScript('crowd.gcs');
  await keyboard.press('F5');
  const map = await editor.blockMap();
  await map.getByText('Running.').waitFor();
  await editor.page.locator('.statusbar').getByText('filled').waitFor();
  expect(await editor.labels()).toEqual([]);
  await keyboard.press('F6');

  const blocks = map.getByRole('option');
  const grid = map.getByRole('listbox').first();
  await grid.locator('canvas').first().waitFor();
  // In the third tile of the first row, which has no element until the pointer is on it.
  await grid.click({ position: { x: 60, y: 10 } });
  const picked = map.getByRole('option', { name: /^Block 0x/, selected: true });
  await eventually(() => picked.getAttribute('aria-posinset')).toBe('3');
  const total = Number(await picked.getAttribute('aria-setsize'));
  expect(await blocks.count()).toBe(1);
  await grid.hover({ position: { x: 35, y: 10 } });
  expect(await map.locator('[aria-posinset="2"]').getAttribute('title')).toMatch(/^Block 0x.*: \d+ /);
  await shot('large-heap');
  // Over a term, the pointer would open its definition, which takes the first Escape.
  await editor.page.mouse.move(0, 0);
  await keyboard.press('End');
  const last = map.locator(`[aria-selected=true][aria-posinset="${total}"]`);
  await eventually(() => last.getAttribute('aria-label')).toMatch(/^Block 0x/);
  await keyboard.press('Enter');
  await eventually(() => map.getByRole('option', { name: /^#\d+/ }).count()).toBeGreaterThan(0);
  await keyboard.press('Escape');
  await eventually(() => last.getAttribute('aria-label')).toMatch(/^Block 0x/);
  await last.dblclick();
  await map.locator('.block-heading').waitFor();
  expect(await map.evaluate('getSelection().toString()')).toBe('');
});

test('a script has colour, and diagnostics as it is typed', async () => {
  const { keyboard } = editor.page;
  await editor.openScript('null.gcs');
  const colourOf = (word) =>
    editor.script
      .getByText(word, { exact: true })
      .first()
      .evaluate((token) => getComputedStyle(token).color);
  await eventually(async () => new Set(await Promise.all(['void', 'main', 'alloc'].map(colourOf))).size).toBe(3);

  const squiggles = () => editor.script.locator('.squiggly-error').count();
  await keyboard.press('Control+End');
  await keyboard.insertText('void broken() { int count = missing; }');
  await eventually(squiggles).toBeGreaterThan(0);
  await keyboard.press('F8');
  await eventually(() => editor.page.locator('.marker-widget').innerText()).toContain('missing');
  await editor.runCommand('File: Revert File');
});
