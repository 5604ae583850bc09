// docs/live-node.md's worked example, in one sitting: each test starts where the one before it stopped.
import { expect, test } from 'vitest';
import { chooseFromMenu, eventually, shot, SHOTS, useWorkbench } from './suite';

let editor;
useWorkbench(new URL('../../examples/node', import.meta.url), (opened) => (editor = opened));

const picker = () => editor.page.locator('.quick-input-widget');
const variable = (name) => editor.page.locator('.debug-variables').getByRole('treeitem', { name });
const heapRow = (name) => editor.page.getByRole('tree', { name: 'Node Heap' }).getByRole('treeitem', { name });
const labels = async () => (await editor.labels()).join('\n');
/** On a busy machine the debugger can take long to bring a pause to the program's own code. */
const pausedWith = () => expect.poll(labels, { timeout: 60_000, interval: 100 });
const timeline = () => editor.webview('[data-panel=nodeTimeline] table');
const resume = () => editor.toolbarButton(/^Continue/).click();

/** The editor loses a click on a row that it is drawing anew, as it does just after a pause. */
async function toggle(name) {
  const box = heapRow(name).getByRole('checkbox');
  const was = await box.isChecked();
  await eventually(async () => {
    if ((await box.isChecked()) === was) await box.click();
    await editor.page.waitForTimeout(500);
    return box.isChecked();
  }).toBe(!was);
}

async function toggleBreakpoint() {
  await eventually(async () => {
    const { x, y } = await editor.pointAt('page.lines.', 'response');
    await editor.page.mouse.click(x, y);
    return editor.page.locator('.statusbar').innerText();
  }).toMatch(/^(?=.*JavaScript)(?=.*Ln 27,)/s);
  await editor.page.keyboard.press('F9');
}

test('debugging a Node program does not start the extension', async () => {
  await editor.openFile('leaky-server.mjs');
  await eventually(() => editor.labelOn('response.end')).toBe('');
  // F9 does nothing until VS Code has taken in its debuggers.
  const dot = editor.script.locator('.glyph-margin-widgets [class*=codicon-debug-breakpoint]').first();
  await eventually(async () => {
    if (!(await dot.isVisible())) await toggleBreakpoint();
    return dot.waitFor({ timeout: 5000 }).then(() => true);
  }).toBe(true);
  await editor.page.keyboard.press('F5');
  await picker()
    .locator('.label-name', { hasText: /^Node\.js$/ })
    .click();
  await eventually(editor.stoppedAt).toMatch(/^response\./);

  await editor.runCommand('Developer: Show Running Extensions');
  const running = editor.page.locator('.runtime-extensions-editor');
  await running.getByText('JavaScript Debugger', { exact: true }).waitFor();
  expect(await running.innerText()).not.toContain('Tricolor');
  await editor.runCommand('View: Close Editor');
  await editor.runCommand('View: Show Run and Debug');
  await editor.runCommand('View: Toggle Panel Visibility');
  if (SHOTS) await editor.runCommand('View: Toggle Minimap');
  for (const name of ['Watch Section', 'Call Stack Section'])
    await editor.page.getByRole('button', { name }).click({ position: { x: 10, y: 10 } });
});

test('retained sizes appear beside the variables, though the debugger holds them all', async () => {
  await editor.runCommand('Tricolor: Show Retained Sizes');
  // A thousand objects of two fields, at five words each, and their array.
  await eventually(() => editor.labelOn('const session')).toMatch(/^session retains (4\d|5\d)(\.\d)? KB$/);
  expect(await editor.labelOn('const page')).toMatch(/^page retains [\d.]+ KB$/);
  expect(await editor.page.locator('.statusbar').innerText()).toContain('session retains');
  await shot('sizes');

  // Makes room for all the view's rows.
  const { x, y } = await editor.page.getByRole('button', { name: 'Node Heap Section' }).boundingBox();
  await editor.page.mouse.move(x + 100, y);
  await editor.page.mouse.down();
  await editor.page.mouse.move(x + 100, y - 150, { steps: 3 });
  await editor.page.mouse.up();
});

test('of two watched objects, the one that does not leak is collected, and that pauses the program', async () => {
  for (const name of [/^page/, /^session/]) {
    await chooseFromMenu(variable(name).first(), 'Watch for Collection');
    await heapRow(name).waitFor();
  }
  // The debugger keeps what was evaluated for a hover, and the watch must see through that.
  const { x, y } = await editor.pointAt('const page', 'page');
  await editor.page.mouse.move(x, y, { steps: 4 });
  await editor.page.locator('.debug-hover-widget', { hasText: 'lines' }).waitFor();

  await editor.runCommand('Tricolor: Show Node Timeline');
  await timeline();
  await toggle(/watched object/);
  await toggleBreakpoint();
  await resume();
  await eventually(labels).not.toContain('retains');
  await editor.page.getByRole('button', { name: 'Node Heap Section' }).hover();
  await editor.page.getByRole('button', { name: 'Collect Node Garbage Now' }).click();

  await pausedWith().toContain('page was collected');
  await editor.runCommand('Notifications: Show Notifications');
  await editor.page.locator('.notifications-center').getByText('page (Page) was collected.').waitFor();
  await editor.page.keyboard.press('Escape');
  await eventually(() => heapRow(/^page/).innerText()).toContain('Page, collected');
  expect(await heapRow(/^session/).innerText()).toContain('Session, not yet collected');
  await shot('collected');
});

test('the heap passing a size, and a major collection, each pause it, and are on the timeline', async () => {
  await editor.runCommand('Tricolor: Break on Node GC…');
  await picker().locator('.label-name', { hasText: 'heap is above' }).click();
  await picker()
    .getByPlaceholder('Such as 200 MB')
    .fill(SHOTS ? '30m' : '8m');
  await editor.page.keyboard.press('Enter');
  await heapRow(/above \d+ MB/).waitFor();
  await resume();
  await pausedWith().toMatch(/the heap reached [\d.]+ MB, above \d+ MB/);

  await toggle(/major collection/);
  await resume();
  await editor.runCommand('Tricolor: Collect Node Garbage Now');
  await pausedWith().toContain('a major collection ran');
  const panel = (await timeline()).locator('main');
  await eventually(() => panel.innerText()).toMatch(
    /[1-9]\d* major collections.*old_space.*page was collected.*reached/s,
  );
  expect(await editor.page.locator('.statusbar').innerText()).toContain('GC breakpoint: a major collection ran');
  await shot('timeline');
});

test('the watched object that stays is held by the listener, and not by the debugger', async () => {
  await heapRow(/^session/).hover();
  await heapRow(/^session/)
    .getByRole('button', { name: 'Why Is This Alive?' })
    .click();
  const panel = (await editor.webview('[data-panel=dump] main')).locator('body');
  await eventually(() => panel.innerText()).toMatch(/settings.*onChange.*session/s);
  expect(await panel.innerText()).not.toContain('DevTools console');
  await shot('why');
  await editor.runCommand('View: Focus First Editor Group');
});

test('sizes can follow every stop, and go when that is switched off', async () => {
  await toggle(/major collection/);
  await toggleBreakpoint();
  await resume();
  await eventually(editor.stoppedAt).toMatch(/^response\./);
  await toggle(/every stop/);
  await eventually(labels).toContain('session retains');
  const user = await variable(/^session/).innerText();
  await resume();
  await eventually(() => variable(/^session/).innerText()).not.toBe(user);
  await eventually(labels).toContain('session retains');
  await editor.runCommand('View: Focus First Editor Group');
  await eventually(async () => {
    await editor.page.keyboard.press('Control+Home');
    return editor.page.locator('.statusbar').innerText();
  }).toContain('Ln 1,');
  await eventually(() => editor.labelOn('const settings')).toMatch(/^settings retains [\d.]+ [KM]B$/);
  if (SHOTS) {
    await editor.runCommand('Preferences: Toggle between Light/Dark Themes');
    await shot('dark');
  }
  await toggle(/every stop/);
  await eventually(labels).not.toContain('retains');
});

test('the name at the cursor can be watched, and following can stop while the program goes on', async () => {
  const { x, y } = await editor.pointAt('function handle', 'request');
  await editor.page.mouse.click(x, y);
  await editor.runCommand('Tricolor: Watch for Collection');
  await eventually(() => heapRow(/^request/).innerText()).toContain('IncomingMessage');
  await editor.runCommand('Tricolor: Stop Following the Node Heap');
  await editor.page.getByRole('button', { name: 'Node Heap Section' }).waitFor({ state: 'hidden' });
  expect(await editor.stoppedAt()).toMatch(/^response\./);
});

test('a program that has never paused can be put on the timeline', async () => {
  await toggleBreakpoint();
  await editor.stopDebugging();
  await editor.runCommand('Debug Console: Focus on Debug Console View');
  const listening = editor.page.locator('.repl').getByText('Listening at');
  const earlier = await listening.innerText();
  await editor.runCommand('View: Focus First Editor Group');
  await editor.page.keyboard.press('F5');
  await eventually(async () => (await listening.allInnerTexts()).some((text) => text !== earlier)).toBe(true);
  await editor.runCommand('Tricolor: Show Node Timeline');
  const panel = (await timeline()).locator('main');
  await eventually(() => panel.innerText()).toMatch(/running.*[1-9]\d* minor collection/s);
  await shot('running');
  await editor.runCommand('Tricolor: Why Is This Alive?');
  await editor.page.locator('.notification-list-item', { hasText: 'needs a paused program' }).waitFor();
  await editor.stopDebugging();
  await eventually(() => panel.innerText()).toContain('ended');
  await editor.page.getByRole('button', { name: 'Node Heap Section' }).waitFor({ state: 'hidden' });
});
