// One sitting, in order: each test starts where the one before it stopped.
import { expect, test } from 'vitest';
import { chooseFromMenu, eventually, shot, SHOTS, useWorkbench } from './suite';

let editor;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

const press = (name) => editor.toolbarButton(name).click();
const picker = () => editor.page.locator('.quick-input-widget');
const rows = () => picker().locator('.monaco-list-row .label-name').allInnerTexts();
const pick = (label) => picker().locator('.label-name', { hasText: label }).click();
const conditionBox = () => picker().getByPlaceholder(/^A condition/);
const variable = (name) => editor.page.locator('.debug-variables').getByRole('treeitem', { name });
/** The block map's sentence on why the run has stopped. */
const reason = async () => (await editor.blockMap()).locator('main').innerText();

/** The editor may fold a variable again at a new stop. */
async function fieldOfKept(name) {
  await eventually(async () => {
    if ((await variable(/^kept/).getAttribute('aria-expanded')) === 'false') await variable(/^kept/).click();
    return variable(name).isVisible();
  }).toBe(true);
  return variable(name);
}

async function stopEveryTime(label) {
  await pick(label);
  await pick('Stop every time');
}

test('a field in the Variables view takes a data breakpoint, which follows its object there and back', async () => {
  await editor.openScript('things.gcs');
  await editor.page.keyboard.press('F5');
  await editor.forwarding();
  await editor.runCommand('View: Show Run and Debug');
  await editor.toggleFilter('phase');
  await chooseFromMenu(await fieldOfKept(/^value/), 'Break on Value Change');

  await press(/^Continue/);
  await eventually(reason).toContain('#1 Node.value has been set to 1 by main on line 9. It was 0.');
  await eventually(editor.stoppedAt).toBe('kept.value = 1;');
  await shot('written');
  await press(/^Continue/);
  await eventually(editor.stoppedAt).toBe('kept.value = 2;');
  await press(/^Reverse/);
  await eventually(editor.stoppedAt).toBe('kept.value = 1;');
  await editor.runCommand('Remove All Breakpoints');
});

test("a variable's menu waits for the store that makes its object unreachable", async () => {
  await chooseFromMenu(await fieldOfKept(/^next/), 'Break When…');
  await eventually(rows).toContain('#2 Node is freed');
  await shot('choices');
  await stopEveryTime('#2 Node is made unreachable');
  await press(/^Continue/);
  await eventually(reason).toContain('#2 Node has been made unreachable by main on line 11.');
  await shot('unreachable');
});

test("a panel's button takes a condition, which is completed and checked as it is typed", async () => {
  if (SHOTS) await editor.runCommand('Preferences: Toggle between Light/Dark Themes');
  await (await editor.blockMap()).getByRole('option', { name: /^#1 Node/ }).click();
  const forwarding = await editor.forwarding();
  await forwarding.locator('header', { hasText: '#1 Node' }).getByText('Break When…').click();
  await pick('#1 Node is moved');
  await conditionBox().fill('cylce == 3');
  await eventually(() => picker().innerText()).toMatch(/▸cylce◂ == 3 — .*'cycle'/);
  await editor.page.keyboard.press('Enter');
  await shot('wrong-condition');
  await conditionBox().fill('c');
  await eventually(async () => (await rows()).sort()).toEqual(['cause', 'clock', 'cycle']);
  await shot('completions');
  await editor.page.keyboard.type('y');
  await eventually(rows).toEqual(['cycle']);
  await editor.page.keyboard.press('Enter');
  await eventually(() => conditionBox().inputValue()).toBe('cycle');
  await editor.page.keyboard.type(' == 3');
  await editor.page.keyboard.press('Enter');
  await picker().waitFor({ state: 'hidden' });

  await press(/^Continue/);
  await eventually(reason).toMatch(/#1 Node has been copied from .* of collection 3\./);
  await shot('moved-thing');
});

test('with the cursor on no object, the command is about the selection, and a block can be waited for', async () => {
  await (await editor.blockMap()).getByRole('option', { name: /^#1 Node.* at 0x4000:/ }).click();
  await editor.runCommand('Tricolor: Break When…');
  await stopEveryTime(/^Block 0x4000 is emptied/);
  await press(/^Continue/);
  await eventually(reason).toMatch(/Block 0x4000 has been emptied by .* of collection 3\./);
  await shot('emptied');
});

test("the editor's own box for an address sets a breakpoint on its bytes", async () => {
  const kept = () => variable(/^kept/).getAttribute('aria-label');
  await eventually(kept).toMatch(/at 0x(?!4000\b)/);
  const [, address] = /at (0x\w+)/.exec(await kept());
  await editor.runCommand('Add Data Breakpoint at Address');
  // After a header of 8 bytes and one reference.
  await picker()
    .getByPlaceholder(/range/)
    .fill(`0x${(Number(address) + 16).toString(16)} + 4`);
  await editor.page.keyboard.press('Enter');
  await press(/^Continue/);
  await eventually(reason).toContain('(#1 Node.value) has been changed from 0x2 to 0x3 by main on line 14.');
  await shot('address');
});

test("the console completes an object's fields", async () => {
  await editor.page.keyboard.press('Control+Shift+Y');
  await editor.page.locator('.repl-input-wrapper').click();
  await editor.page.keyboard.type('kept.va');
  await eventually(() => editor.page.locator('.suggest-widget .label-name').allInnerTexts()).toEqual(['value']);
  await editor.page.keyboard.press('Tab');
  await editor.page.keyboard.type(' * 111');
  await editor.page.keyboard.press('Enter');
  await editor.page.locator('.repl').getByText('333', { exact: true }).waitFor();
  await shot('console');
  await editor.stopDebugging();
  expect(await editor.page.locator('.notifications-toasts').allInnerTexts()).not.toContainEqual(
    expect.stringMatching(/\w/),
  );
});
