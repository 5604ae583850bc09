// One sitting, in order: axe-core on the panels, two runs at once, and processes that die.
import { expect, test } from 'vitest';
import { ADAPTER, ANY_HELPER, EXTENSION_HOST, ourProcesses, stillRunning } from './processes.mjs';
import { expectAccessible } from './axe';
import { eventually, shot, useWorkbench } from './suite';

let editor;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

const notification = (text) => editor.page.locator('.notification-list-item', { hasText: text });
const statusBar = () => editor.page.locator('.statusbar').innerText();
const mapTab = () => editor.page.locator('.tab', { hasText: 'Block Map' }).innerText();
const selected = async () =>
  (await editor.blockMap())
    .getByRole('option', { selected: true })
    .all()
    .then((all) => Promise.all(all.map((each) => each.getAttribute('aria-label'))));

async function switchTo(name) {
  await editor.page.locator('.debug-call-stack .session', { hasText: name }).click();
  await eventually(mapTab).toContain(name);
}

test('the panels of a run pass axe-core', async () => {
  await editor.openScript('moves.gcs');
  await editor.page.keyboard.press('F5');
  await editor.forwarding();
  const map = await editor.blockMap();
  await map.getByRole('option', { name: /^#2 Node/ }).click();
  await expectAccessible(editor, 'blockMap', '[aria-selected=true]');
  await expectAccessible(editor, 'forwarding', '.cell-heading');
  for (const [command, kind, drawn] of [
    ['Show Weak Processing', 'weak', '.weak-phase'],
    ['Show Timeline', 'timeline', '[role=slider]'],
    ['Show Thread Lanes', 'lanes', '.notice'],
    ['Show Graph', 'graph', '.graph-legend'],
    ['Show Gallery of Faults', 'faults', '.fault'],
    ['Decode Header Words…', 'decode', 'option'],
    ['Show Liveness', 'liveness', '.card'],
  ]) {
    await editor.runCommand(`Tricolor: ${command}`);
    await expectAccessible(editor, kind, drawn);
  }
  await (await editor.liveness()).getByRole('button', { name: 'Life Story' }).press('Enter');
  await expectAccessible(editor, 'story', 'ol');
  await editor.runCommand('Tricolor: Show Block Map');
});

test('a second run leaves the panels and the status bar with the run that the toolbar steps', async () => {
  await editor.openScript('list.gcs');
  await editor.runCommand('Tricolor: Debug This Script');
  await notification('list.gcs has stopped').waitFor();
  await shot('second-run');
  await editor.runCommand('Notifications: Clear All Notifications');
  expect(await mapTab()).toContain('moves.gcs');
  expect(await selected()).toEqual([expect.stringMatching(/^#2 Node \(ring\)/)]);
  expect(await statusBar()).toContain('semispace');
  expect(await statusBar()).not.toContain('built');
  expect(await editor.labels()).toEqual([]);
});

test('each run has its own selection, verdicts and output', async () => {
  await switchTo('list.gcs');
  await eventually(statusBar).toMatch(/jsc.*built/s);
  await eventually(() => editor.labelOn('Node list')).toContain('#1');
  await (await editor.blockMap()).getByRole('option', { name: /^#1 Node \(list\)/ }).click();
  await shot('switched');
  await switchTo('moves.gcs');
  await eventually(selected).toEqual([expect.stringMatching(/^#2 Node \(ring\)/)]);
  await eventually(statusBar).not.toContain('built');
});

test('a killed adapter ends its own run, in words, and the other goes on', async () => {
  process.kill(ourProcesses(ADAPTER)[0], 'SIGKILL');
  await notification('The run of moves.gcs is over. The debug adapter was killed').waitFor();
  await eventually(selected).toEqual([expect.stringMatching(/^#1 Node \(list\)/)]);
  await eventually(mapTab).not.toContain('.gcs');
  await shot('killed');
});

test('a launch that is refused says why, and does not count as a run', async () => {
  await editor.runCommand('Notifications: Clear All Notifications');
  await editor.openScript('broken.gcs');
  await editor.runCommand('Tricolor: Debug This Script');
  const dialog = editor.page.locator('.monaco-dialog-box');
  expect(await dialog.innerText()).toMatch(/broken\.gcs cannot be started.*missing/s);
  expect(await dialog.innerText()).not.toContain('launch.json');
  await dialog.getByRole('button', { name: 'OK' }).click();
  expect(await editor.page.locator('.repl').isVisible()).toBe(false);
  await eventually(mapTab).not.toContain('.gcs');
  await editor.openScript('list.gcs');
});

test('runs that have ended leave no process or webview behind', async () => {
  const webviews = () => editor.page.locator('iframe.webview').count();
  const before = await webviews();
  await editor.stopDebugging();
  for (let run = 0; run < 2; run++) {
    await editor.page.keyboard.press('F5');
    await editor.webview('[data-panel=blockMap] .tile-grid');
    await editor.stopDebugging();
    await editor.webview('[data-panel=blockMap] .notice');
  }
  // The one that is kept ready.
  await eventually(() => ourProcesses(ADAPTER).length).toBe(1);
  expect(await webviews()).toBeLessThanOrEqual(before);
});

test('no process outlives an extension host that is killed', async () => {
  const helpers = ourProcesses(ANY_HELPER);
  expect(helpers.length).toBeGreaterThanOrEqual(2);
  for (const host of ourProcesses(EXTENSION_HOST)) process.kill(host, 'SIGKILL');
  await eventually(() => stillRunning(helpers)).toEqual([]);
});
