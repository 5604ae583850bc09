import fs from 'node:fs';
import { expect, test } from 'vitest';
import { eventually, useWorkbench } from './suite';

let editor;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

const SOURCE = fs.readFileSync(new URL('../../examples/collectors/mark-compact.ts', import.meta.url), 'utf8');
const PUSH = 'this.workList.push(object);';
const picker = () => editor.page.locator('.quick-input-widget');

async function goToLine(text: string) {
  await editor.page.keyboard.press('Control+g');
  await picker()
    .locator('input[type=text]')
    .fill(`:${SOURCE.split('\n').findIndex((line) => line.includes(text)) + 1}`);
  await editor.page.keyboard.press('Enter');
}

test('a new collector stops at a breakpoint in its own source, with its locals and the panels', async () => {
  const { page } = editor;
  await editor.runCommand('Tricolor: New Collector…');
  await picker().getByText('Mark-compact').click();
  await picker().getByText('A new folder in').waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.statusbar').getByText('collector.ts instead of jsc').waitFor();

  await editor.openFile('my-collector/collector.ts');
  await goToLine(PUSH);
  await page.keyboard.press('F9');
  await editor.openScript('my-collector/try.gcs');
  await page.keyboard.press('F5');
  await eventually(editor.stoppedAt).toBe('gc();');
  const map = await editor.blockMap();
  await eventually(() => map.locator('main').innerText()).toContain('mark-compact');

  await page.keyboard.press('F5');
  await eventually(editor.stoppedAt).toBe(PUSH);
  await eventually(editor.callStack).toMatch(/reach.*markRoots.*collect/s);
  const variables = () => page.locator('.debug-variables').innerText();
  await eventually(variables).toMatch(/object.*#8 Node/s);
  await page.keyboard.press('F10');
  await eventually(editor.stoppedAt).toBe('this.mark(object, from);');
  await editor.toolbarButton(/^Step Back/).click();
  await eventually(editor.stoppedAt).toBe(PUSH);
});

test('a moment asks before it runs the collector', async () => {
  const { page } = editor;
  await editor.runCommand('Tricolor: Save This Moment…');
  const box = picker().locator('input[type=text]');
  await eventually(() => box.inputValue()).toMatch(/\.moment$/);
  const name = (await box.inputValue()).split('/').at(-1);
  await page.keyboard.press('Enter');
  await page.locator('.statusbar').getByText(`Saved ${name}`).waitFor();
  await editor.stopDebugging();
  await editor.runCommand('View: Show Explorer');
  await page.locator('.explorer-folders-view').getByText(name).click();
  const dialog = page.locator('.monaco-dialog-box');
  expect(await dialog.innerText()).toContain('collector.ts');
  await dialog.getByRole('button', { name: 'Run It' }).click();
  await eventually(editor.stoppedAt).toBe(PUSH);
  await editor.stopDebugging();
});

test('Check Collector saves the first failing script, ready for F5', async () => {
  const { page } = editor;
  await editor.openFile('my-collector/collector.ts');
  await goToLine(PUSH);
  await page.keyboard.insertText('this.oops();');
  await editor.runCommand('Tricolor: Check Collector');
  // The terminal is drawn on a canvas, so the saved script stands for its report.
  await page.locator('.explorer-folders-view').getByText('check-failure.gcs').click();
  await eventually(() => editor.script.innerText()).toMatch(/Checks.that.locals/);
  await page.locator('.statusbar').getByText('collector.ts instead of jsc').waitFor();
});
