import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { eventually, isInSight, shot, SHOTS, useWorkbench } from './suite';

let editor;
useWorkbench(new URL('../../examples/', import.meta.url), (workbench) => (editor = workbench));

const lanes = () => editor.webview('[data-panel=lanes] .lanes');
const notification = (text) => editor.page.locator('.notification-list-item', { hasText: text });
const ACTS = [/check newly allocated\s+main/, /about-to-mark\s+collector/, /check marks\s+main/].map((act) =>
  expect.stringMatching(act),
);

test('a search from the gallery ends in the debugger, with the race as three steps beside the block map', async () => {
  await editor.runCommand('Tricolor: Show Gallery of Faults');
  const gallery = await editor.webview('[data-panel=faults] button');
  await gallery
    .getByRole('article', { name: 'islive-no-lock' })
    .getByRole('button', { name: /Search/ })
    .click();

  const panel = await lanes();
  await editor.blockMap();
  expect(await panel.locator('.acts button').allInnerTexts()).toEqual(ACTS);
  expect(await panel.locator('.failure').innerText()).toContain('no reachable object is called dead');
  await eventually(editor.stoppedAt).toContain('isLive(a)');
  await eventually(() => isInSight(panel.locator('.step[aria-current]'))).toBe(true);
  await shot('finding');
});

test('a click on a step goes there', async () => {
  const panel = await lanes();
  const step = panel.locator('.step', { hasText: 'clear the marks' });
  await step.click();
  await eventually(() => step.getAttribute('aria-current')).toBe('step');
  expect(await panel.locator('.acts [aria-current]').innerText()).toContain('about-to-mark');
  await eventually(editor.callStack).toMatch(/paused at clock/i);
  await eventually(editor.stoppedAt).toContain('isLive(a)');
  await shot('step');

  await panel.getByText('Show 4 earlier turns').click();
  await eventually(() => panel.locator('.turn').count()).toBe(7);

  await panel.locator('.acts button').first().click();
  await eventually(() => isInSight(panel.locator('.turn.racing').first().locator('[aria-current]'))).toBe(true);

  await panel.locator('.failure').click();
  await eventually(editor.callStack).toMatch(/paused on violation/i);
  await editor.stopDebugging();
});

test('a search that finds nothing says what it covered, and can be cancelled', async () => {
  await editor.openScript('12-concurrent-evacuation.gcs');
  await editor.runCommand('Tricolor: Search Interleavings');
  await notification(/schedules? in \d+ s/)
    .getByRole('button', { name: 'Cancel' })
    .click();
  await notification(/Cancelled\. Nothing found.*sequential consistency/).waitFor();
  await shot('nothing');
  await editor.runCommand('Notifications: Clear All Notifications');
});

test('a finding is saved beside its script, and opening that file replays it', async () => {
  const folder = new URL(editor.page.url()).searchParams.get('folder');
  const example = fs.readFileSync(path.join(folder, 'faults/islive-no-lock.gcs'), 'utf8');
  fs.writeFileSync(path.join(folder, 'mine.gcs'), `option fault "islive-no-lock";\n${example}`);
  await editor.openScript('mine.gcs');
  await editor.runCommand('Tricolor: Search Interleavings');
  await eventually(editor.stoppedAt).toContain('isLive(a)');
  await (await lanes()).locator('.acts').waitFor();
  await editor.stopDebugging();

  if (SHOTS) await editor.runCommand('Preferences: Toggle between Light/Dark Themes');
  await editor.runCommand('View: Show Explorer');
  await editor.page.locator('.explorer-folders-view').getByText('mine.gcschedule').click();
  await eventually(editor.stoppedAt).toContain('isLive(a)');
  expect(await (await lanes()).locator('.acts button').allInnerTexts()).toEqual(ACTS);
  await editor.blockMap();
  await shot('opened');
});
