// One sitting, in order: each test starts where the one before it stopped.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, shot, useWorkbench } from './suite';

let editor, panel, firstPlaces;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

const node = (name) => panel.getByRole('option', { name });
const selected = () => panel.getByRole('option', { selected: true }).locator('title').textContent();
const heading = () => panel.locator('.where').innerText();
const places = () => Promise.all([/^head/, /^#1 /, /^#2 /].map((name) => node(name).locator('.ring').boundingBox()));

async function start(script) {
  await editor.stopDebugging();
  await editor.openScript(script);
  await editor.page.keyboard.press('F5');
  await eventually(editor.stoppedAt).toBe('gc();');
  await editor.webview('.invitation, .cell-heading');
}

async function stepToEvent() {
  const before = await heading();
  await editor.toolbarButton(/Step to Next GC Event/).click();
  await eventually(heading).not.toBe(before);
}

test('the graph has the roots, the objects and their pointers, all white at first', async () => {
  await start('graph.gcs');
  await editor.runCommand('Tricolor: Show Graph');
  panel = await editor.webview('[data-panel=graph] .graph-view');
  await node('head, in main(). It points to #1 Node.').waitFor();
  await node(/^#1 Node.*allocated \(white\)\. next points to #2 Node\.$/).waitFor();
  await node(/^#4 weakref.*referent points weakly to #3 Node\.$/).waitFor();
  await eventually(heading).toContain('prepare');
  firstPlaces = await places();
});

test('a move leaves a stale copy and puts the object on a work list, and nothing shifts', async () => {
  await stepToEvent();
  await eventually(() => panel.getByRole('region', { name: 'waiting slots' }).innerText()).toContain('root head');
  await stepToEvent();
  await eventually(selected).toMatch(/^#1 Node.*: grey, was at 0x4000\./);
  await node('head, in main(). It points to the stale copy of #1 Node.').waitFor();
  expect(await panel.getByRole('region', { name: 'to scan' }).getByRole('button').allInnerTexts()).toEqual(['#1']);
  expect(await places()).toEqual(firstPlaces);
  await shot('moved');
});

test('the mouse and the keyboard select, for every panel', async () => {
  await node(/^Stale copy of #1/).click();
  await eventually(selected).toMatch(/^Stale copy of #1/);
  await editor.page.keyboard.press('ArrowDown');
  await eventually(selected).toMatch(/^#1 Node/);
  await editor.page.keyboard.press('ArrowRight');
  await eventually(selected).toMatch(/^#2 Node/);
  const other = await editor.webview('.cell-heading');
  await eventually(() => other.locator('.cell-heading h2').innerText()).toBe('#2 Node');
  await panel.getByRole('button', { name: 'Life Story' }).waitFor();
});

test('the button saves the figure where the user says', async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-figure-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const picker = editor.page.locator('.quick-input-widget');
  await panel.getByRole('button', { name: 'Save Figure…' }).click();
  await picker.locator('.label-name', { hasText: /^Graph$/ }).click();
  const input = picker.locator('.quick-input-box input');
  await eventually(() => input.inputValue()).toMatch(/graph-graph-001\.svg$/);
  const file = path.join(folder, 'saved.svg');
  await input.fill(file);
  await picker.getByRole('button', { name: 'OK' }).click();
  await eventually(() => fs.existsSync(file) && fs.readFileSync(file, 'utf8')).toMatch(
    /<title>#1 Node has been forwarded.*<\/svg>/s,
  );
});

test('going back restores the earlier picture, in the same places', async () => {
  await editor.toolbarButton(/^Reverse/).click();
  await eventually(heading).toMatch(/enters its closure phase/);
  await node(/^#1 Node.* at 0x4000: allocated \(white\)/).waitFor();
  expect(await node(/, was /).count()).toBe(0);
  expect(await node(/^Stale copy/).count()).toBe(0);
  expect(await places()).toEqual(firstPlaces);
});

test('a large heap shows the neighbourhood of the selection, and says what it leaves out', async () => {
  await editor.runCommand('Preferences: Toggle between Light/Dark Themes');
  // The graph was left in front, and stays there.
  await start('forest.gcs');
  const extent = () => panel.locator('.extent').innerText();
  await eventually(extent).toMatch(/^20 of 4,095 objects, around the roots\. Left out: 4,075 objects/);
  const edge = node(/Not drawn: 2 pointers from it/).first();
  const [name] = (await edge.locator('title').textContent()).split(',');
  await edge.click();
  await eventually(extent).toContain(`around ${name}.`);
  await eventually(selected).toMatch(/left points to .* right points to /);
  await shot('neighbourhood');
});
