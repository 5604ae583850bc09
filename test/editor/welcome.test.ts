// A newcomer's first minutes, in order: a new profile, and a window with no folder.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually } from './suite';
import { openWorkbench } from './workbench.mjs';

let editor, page, tour;
beforeAll(async () => {
  editor = await openWorkbench(undefined, { 'workbench.startupEditor': 'welcomePage' });
  ({ page } = editor);
});
afterAll(() => editor?.close());

async function pick(command, filter) {
  const picker = page.locator('.quick-input-widget');
  await editor.runCommand(`Tricolor: ${command}…`);
  await picker.locator('.quick-input-title', { hasText: command }).waitFor();
  await picker.locator('.quick-input-box input').fill(filter);
  await eventually(() => picker.locator('.monaco-list-row').count()).toBe(1);
  await page.keyboard.press('Enter');
}

async function arrivalAt(title) {
  await tour.getByRole('heading', { name: title }).waitFor();
  await tour.locator('main[aria-busy=false]').waitFor();
}

const selected = async () => (await editor.liveness()).locator('.cell-heading h2').innerText();

test('three clicks lead to a paused collection with the map open', async () => {
  // A new profile opens on the editor's own walkthrough, which costs the first.
  await page.getByRole('button', { name: 'Welcome' }).click();
  await page.getByText('Getting Started with Tricolor').click();
  await page.getByRole('button', { name: 'Watch a First Collection' }).click();
  const map = await editor.blockMap();
  await eventually(() => map.locator('.phases [aria-current]').innerText()).toBe('begin');
  await eventually(editor.stoppedAt).toBe('gc();');
});

test("the picker finds an example by its description, and opens the user's copy", async () => {
  await pick('Open Example', 'Dead is not the same as freed');
  const tab = page.locator('.editor-group-container.active .tab.active', { hasText: '02-lazy-sweep.gcs' });
  expect(await tab.locator('.tab-label').getAttribute('aria-label')).toContain('globalStorage');
  // The first collection has been stopped, or F5 would continue that.
  await editor.toolbarButton(/^Stop/).waitFor({ state: 'hidden' });
});

test('a tour goes on and back from the keyboard, and defines its terms', async () => {
  await pick('Take a Guided Tour', 'marked blocks');
  tour = await editor.webview('[data-panel=tour] main');
  await arrivalAt('Four objects in a block');
  await page.keyboard.press('Enter');
  await arrivalAt('Garbage, not yet found');
  await eventually(selected).toContain('#3 File');

  await page.keyboard.press('Tab');
  await eventually(() => tour.getByRole('tooltip').innerText()).toMatch(/^root A reference/);
  await page.keyboard.press('Escape');
  await tour.getByRole('tooltip').waitFor({ state: 'detached' });

  await tour.getByRole('button', { name: 'Back' }).press('Enter');
  await arrivalAt('Four objects in a block');
  await eventually(selected).toContain('#1 File');
});

test('and starts again where it is asked to, after the run has been stopped', async () => {
  await editor.stopDebugging();
  await tour.getByText('The run has ended.').waitFor();
  await tour.getByRole('button', { name: 'Swept and zapped' }).click();
  await arrivalAt('Swept and zapped');
  await (await editor.blockMap()).getByText('zap reason').waitFor();
  await editor.script.getByText('2 live (48 B) · 2 dead (48 B)').waitFor();
});
