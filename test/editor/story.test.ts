// One sitting, in order: each test starts where the one before it stopped.
import { expect, test } from 'vitest';
import { chooseFromMenu, eventually, shot, SHOTS, useWorkbench } from './suite';

let editor, panel;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

const findPanel = async () => (panel = await editor.webview('[data-panel=story] main'));
const summary = () => panel.locator('.story-summary [role=status]').innerText();
const titles = () => panel.locator('.jump').allInnerTexts();
const present = () => panel.locator('[aria-current]').innerText();

async function runToFailure(script) {
  await editor.openScript(script);
  await editor.page.keyboard.press('F5');
  await editor.liveness();
  await eventually(editor.stoppedAt).toBeDefined();
  await editor.toggleFilter('phase');
  await editor.toolbarButton(/^Continue/).click();
  await eventually(editor.stoppedAt).toMatch(/^assert/);
}

async function ask(text) {
  await panel.getByRole('textbox').fill(text);
  await panel.getByRole('textbox').press('Enter');
}

const openFromVariables = (name) =>
  chooseFromMenu(editor.page.locator('.debug-variables .monaco-list-row', { hasText: name }), 'What Happened to This?');

test('with no object in hand the panel asks for one, and says what is wrong with an answer', async () => {
  await runToFailure('story.gcs');
  await editor.runCommand('Tricolor: What Happened to This?');
  await findPanel();
  await panel.getByText('When did it die, and what killed it?').waitFor();
  await shot('empty');
  await ask('round + ');
  await panel.getByRole('alert').waitFor();
  await ask('#999');
  await panel.getByText('No object #999 has been allocated so far.').waitFor();
});

test('a long-dead object has its killer at the top, and one click goes there', async () => {
  await ask('#3');
  await eventually(summary).toMatch(/^#3 Node died at clock \d+, on line 20, .* store to #1 Node.next, .* way of #2/);
  expect(await titles()).toEqual([
    'Allocated',
    'Marked',
    'Marked',
    'Made unreachable',
    'Cleared',
    'Freed',
    'Cell reused',
  ]);
  await shot('dead');
  await panel.getByRole('button', { name: 'Go There' }).click();
  await eventually(editor.stoppedAt).toBe('list.next = null;');
  await eventually(summary).toContain('is about to die');
  expect(await present()).toContain('Made unreachable');
  await eventually(() => panel.locator('.retainers li').allInnerTexts()).toEqual([
    'list in main() → #1 Node.next → #2 Node.next → #3 Node',
    'other in main() → #4 Node.next → #1 Node.next → #2 Node.next → #3 Node',
  ]);
  await shot('about-to-die');
});

test('the keyboard goes from entry to entry, and keeps its place across jumps', async () => {
  const { keyboard } = editor.page;
  await panel.getByRole('button', { name: /^Made unreachable/ }).focus();
  await keyboard.press('ArrowUp');
  await keyboard.press('Enter');
  await eventually(present).toMatch(/Marked from #2 Node.next.*collection 2/s);
  await eventually(editor.stoppedAt).toMatch(/^while \(round < 2\)/);
  await eventually(() => panel.evaluate(() => document.hasFocus())).toBe(true);
  await keyboard.press('End');
  await keyboard.press('Enter');
  await eventually(present).toContain('Cell reused');
});

test("the Variables view's menu opens a story, and a long one has pages", async () => {
  await editor.toolbarButton(/^Continue/).click();
  await eventually(editor.stoppedAt).toMatch(/^assert/);
  if (SHOTS) await editor.runCommand('Preferences: Toggle between Light/Dark Themes');
  await openFromVariables(/^list/);
  await eventually(summary).toContain('#1 Node has not died');
  await shot('alive');
  // The allocation, and a mark in each of 121 collections.
  await panel.getByText('entries 101 to 122 of 122').waitFor();
  await panel.getByRole('button', { name: 'First' }).click();
  await eventually(async () => (await titles())[0]).toBe('Allocated');
  await shot('first-page');
  await panel.getByRole('checkbox').click();
  await eventually(titles).toEqual(['Allocated']);
  await panel.getByRole('checkbox').click();
});

test("a hover, a path and another panel's button each lead to a story", async () => {
  const { x, y } = await editor.pointAt('tracker lost', 'lost');
  await editor.page.mouse.move(x - 10, y);
  await editor.page.mouse.move(x, y, { steps: 4 });
  await editor.page.locator('.monaco-hover:visible').getByText('When did it die?').click();
  await eventually(summary).toContain('#3 Node died');
  await shot('dead-other-theme');
  await panel.locator('.story-summary').getByRole('button', { name: '#1' }).click();
  await panel.locator('.retainers').getByRole('button', { name: '#4 Node' }).click();
  await eventually(summary).toContain('#4 Node has not died');
  await eventually(() => panel.locator('.retainers summary').innerText()).toContain('It retains 1 object');
  await openFromVariables(/^lost/);
  await eventually(summary).toContain('#3 Node died');
  await editor.toolbarButton(/Show Liveness/).click();
  const link = (await editor.liveness()).getByRole('button', { name: 'Why is it still alive?' });
  await link.waitFor();
  await shot('liveness');
  await link.click();
  await findPanel();
  await eventually(summary).toContain('#4 Node has not died');
});

test('a long replay shows its progress, can be cancelled, and goes on', async () => {
  await editor.stopDebugging();
  await editor.openScript('long-life.gcs');
  await editor.page.keyboard.press('F5');
  await eventually(editor.stoppedAt).toMatch(/^assert/);
  await editor.liveness();
  await editor.runCommand('Tricolor: What Happened to This?');
  await findPanel();
  // From within the page, so that the click does not race the replay.
  await panel.evaluate(() => {
    const observer = new MutationObserver(() => {
      const cancel = document.querySelector<HTMLElement>('.job-progress button');
      if (cancel) observer.disconnect();
      cancel?.click();
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  await panel.getByRole('button', { name: 'kept' }).click();
  await panel.getByRole('button', { name: 'Go on from where it stopped' }).click();
  if (SHOTS) await panel.getByRole('progressbar').waitFor();
  await shot('progress');
  await eventually(summary).toContain('#1 object has not died');
});
