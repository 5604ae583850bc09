import { expect, test } from 'vitest';
import { eventually, shot, SHOTS, useWorkbench } from './suite';

let editor;
useWorkbench(new URL('../../examples/', import.meta.url), (workbench) => (editor = workbench));

const widget = () => editor.page.locator('.exception-widget').allInnerTexts().then(String);
const lens = () => editor.page.locator('.codelens-decoration a', { hasText: 'Go to the step that caused it' });
const button = () => editor.toolbarButton(/^Go to the Step That Caused/);
const blockMap = async () => (await editor.blockMap()).innerText('main');

async function debugFromGallery(name) {
  await editor.runCommand('Tricolor: Show Gallery of Faults');
  const gallery = await editor.webview('[data-panel=faults] button');
  await gallery.getByRole('article', { name }).getByRole('button', { name: /Debug/ }).click();
}

test('a violation names its invariant, and one click goes to the store that caused it', async () => {
  await debugFromGallery('barrier-before-store');
  await eventually(editor.callStack).toMatch(/phase begin/i);
  expect(await button().count()).toBe(0);
  await editor.toggleFilter('phase');
  await editor.toolbarButton(/^Continue/).click();
  await eventually(widget).toMatch(/invariant: tricolour .*\s+found: .*\s+objects: #2 .*#1 .*\s+threads: collector/);
  await lens().waitFor();
  await (await editor.blockMap()).getByRole('option', { name: /^#2 Gift/ }).waitFor();
  await shot('violation');

  await lens().click();
  await eventually(editor.stoppedAt).toBe('box.gift = alloc(Gift);');
  await eventually(blockMap).toContain('stored #2 Gift in #1.gift');
  await eventually(() => lens().count()).toBe(0);
  expect(await button().count()).toBe(0);
  await shot('cause-in-script');
  await editor.stopDebugging();
});

test("the toolbar goes to a collector's step, in its listing", async () => {
  if (SHOTS) await editor.runCommand('Preferences: Toggle between Light/Dark Themes');
  await debugFromGallery('precise-flip-drops-liveness');
  await eventually(widget).toContain('live-never-dead');
  await button().waitFor();
  await shot('violation-other-theme');
  await button().click();
  await eventually(editor.stoppedAt).toContain('clear its mark');
  await eventually(blockMap).toContain('from live to dead');
  await shot('cause-in-listing');
});
