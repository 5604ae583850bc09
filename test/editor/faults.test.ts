// One sitting, in order. The gallery comes first, so that nothing else has woken the extension.
import { expect, test } from 'vitest';
import { listFaults } from '../../core/options/faults';
import { eventually, shot, SHOTS, useWorkbench } from './suite';

let editor, gallery;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

const names = () => gallery.getByRole('heading', { level: 3 }).allInnerTexts();
const card = (name) => gallery.getByRole('article', { name });

async function showGallery() {
  await editor.runCommand('Tricolor: Show Gallery of Faults');
  gallery = await editor.webview('[data-panel=faults] main');
}

test('lists every fault with its source, with no run', async () => {
  await showGallery();
  await eventually(names).toEqual(listFaults().map(({ name }) => name));
  const source = card('size-rereads-header').getByRole('link', { name: 'JDK-8353849' });
  expect(await source.getAttribute('href')).toBe('https://github.com/openjdk/lilliput/pull/196');
  await shot('all');
});

test('filters by the starts of words', async () => {
  const filter = gallery.getByRole('textbox');
  await filter.fill('<b>zebra');
  await eventually(() => gallery.getByRole('status').innerText()).toMatch(/^0 of \d+ faults/);
  await filter.fill('MMTk-core Race');
  await eventually(names).toContain('forwarded-state-before-pointer');
  expect(await names()).not.toContain('weak-scan-before-closure');
  await filter.fill('poisoned');
  await eventually(names).toEqual(['no-poisoned-null-init', 'root-check-raw-load']);
});

test('opens an example from the keyboard', async () => {
  await card('root-check-raw-load').getByRole('button', { name: 'Open Example' }).press('Enter');
  await eventually(editor.activeTab).toContain('root-check-raw-load.gcs');
  expect(await card('root-check-raw-load').isVisible()).toBe(true);
  await shot('example');
});

test('debugs an example with its fault on, and stops at the violation', async () => {
  await card('no-poisoned-null-init').getByRole('button', { name: 'Debug with Fault' }).click();
  await eventually(editor.stoppedAt).toBe('while (tail.next == null) {');
  await eventually(() => editor.page.locator('.exception-widget').innerText()).toMatch(/is poisoned/);
  await editor.liveness();
  expect(await editor.page.locator('.editor-group-container').count()).toBe(3);
  await shot('violation');
  await editor.stopDebugging();
});

test('comes back with its filter', async () => {
  if (SHOTS) await editor.runCommand('Preferences: Toggle between Light/Dark Themes');
  await showGallery();
  await eventually(names).toEqual(['no-poisoned-null-init', 'root-check-raw-load']);
  await gallery.getByRole('textbox').fill('shenandoah');
  await eventually(names).toContain('keep-update-watermark');
  await shot('other-theme');
});

test('searches for a race, and stops where it does its damage', async () => {
  await card('evac-ignores-oom-flag').getByRole('button', { name: 'Search Interleavings' }).click();
  await eventually(editor.stoppedAt).toBe('cargo.value = 42;');
  const lanes = await editor.webview('[data-panel=lanes] .lanes');
  expect(await lanes.locator('.failure').innerText()).toContain('never uses a stale copy');
  await shot('search');
});
