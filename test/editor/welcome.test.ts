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

test('the walkthrough leads to a paused collection with the map open', async () => {
  // A new profile opens on the editor's own walkthrough, whose title must not stay.
  await eventually(editor.activeTab).toContain('VS Code');
  await editor.runCommand('Tricolor: Getting Started');
  await page.getByRole('heading', { name: 'Getting Started with Tricolor', level: 2 }).waitFor();
  expect(await editor.activeTab()).not.toContain('VS Code');
  await page.getByRole('button', { name: 'Watch a First Collection' }).click();
  const map = await editor.blockMap();
  await eventually(() => map.locator('.phases [aria-current]').innerText()).toBe('begin');
  await eventually(editor.stoppedAt).toBe('gc();');
  await editor.liveness();
  await eventually(() => editor.labelOn('tracker third')).toContain('live');
  await eventually(editor.cutOffLabels).toEqual([]);
});

test("its boxes are as the script's comment says at each phase, and the details wait to be asked for", async () => {
  const map = await editor.blockMap();
  const count = (state) => map.getByRole('option', { name: new RegExp(`^#.*: ${state}`) }).count();
  expect(await map.locator('.summary').innerText()).not.toContain('version');
  await map.getByRole('button', { name: 'More' }).click();
  await map.locator('.summary', { hasText: 'version' }).waitFor();
  for (const [phase, ...counts] of [
    ['begin', 6, 0, 0],
    ['fixpoint', 6, 0, 0],
    ['end', 4, 2, 0],
    ['sweep', 0, 2, 4],
  ]) {
    if (phase !== 'begin') await editor.toolbarButton(/^Continue/).click();
    await eventually(() => map.locator('.phases [aria-current]').innerText()).toBe(phase);
    await eventually(() => Promise.all(['newly allocated', 'marked', 'dead'].map(count))).toEqual(counts);
  }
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
  // The editor hands the focus to a view a little after it is asked to.
  const hasFocus = (button) => button.ownerDocument.hasFocus() && button.ownerDocument.activeElement === button;
  await eventually(() => tour.getByRole('button', { name: 'Next' }).evaluate(hasFocus)).toBe(true);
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

test('a tour that ends takes its own panel with it, and leaves the side bar ready for a run', async () => {
  await pick('Take a Guided Tour', 'weak phases');
  await tour.getByText("HotSpot's weak phases").waitFor();
  await tour.getByRole('button', { name: 'Next' }).click();
  await editor.weak();
  await editor.runCommand('Tricolor: End the Tour');
  await page.locator('.tab', { hasText: /^Weak$/ }).waitFor({ state: 'detached' });
  await eventually(() => page.locator('.sidebar .title-label').textContent()).toMatch(/^Run and Debug/);
});
