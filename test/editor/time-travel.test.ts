import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { eventually, useWorkbench } from './suite';

let editor, timeline;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

const plot = () => timeline.getByRole('slider', { name: 'Logical clock' });
const present = () => plot().getAttribute('aria-valuetext');
const clock = async () => Number(await plot().getAttribute('aria-valuenow'));
const press = (name) => editor.toolbarButton(name).click();
const notification = () =>
  editor.page.locator('.notifications-toasts, .monaco-dialog-box').allInnerTexts().then(String);
/** The script makes one node in each round of its loop, and the clock ticks once for each round. */
const nodesInMap = async () => (await editor.blockMap()).getByRole('option', { name: /^#\d+ Node/ }).count();

async function showTimeline() {
  await editor.runCommand('Tricolor: Show Timeline');
  timeline = await editor.timeline();
}

/** Moves the pointer along a line of the plot until the tooltip matches. */
async function hoverUntil(y, pattern) {
  const box = await plot().boundingBox();
  for (let x = box.width - 8; x > 0; x -= 10) {
    await editor.page.mouse.move(box.x + x, box.y + y);
    if (pattern.test(String(await timeline.locator('.tip').allInnerTexts()))) return;
  }
  throw new Error(`Nothing in the timeline says ${pattern}.`);
}

async function openInExplorer(name) {
  await editor.runCommand('File: Focus on Files Explorer');
  await editor.page.locator('.explorer-folders-view').getByText(name, { exact: true }).click();
}

// Up to the saved moment, each test goes on from where the last left the run.
test('the toolbar and the commands go back by breakpoint, phase and line, and restart', async () => {
  await editor.openScript('rounds.gcs');
  await editor.page.keyboard.press('F5');
  await editor.liveness();
  await showTimeline();
  await eventually(present).toContain('collection 1, begin');
  for (const phase of ['fixpoint', 'end', 'sweep']) {
    await press(/^Continue/);
    await eventually(present).toContain(`collection 1, ${phase}`);
  }
  await press(/^Reverse/);
  await eventually(present).toContain('collection 1, end');
  await editor.runCommand('Tricolor: Step Back to Previous Phase');
  await eventually(present).toContain('collection 1, fixpoint');
  await press(/^Step Back/);
  await eventually(present).toContain('collection 1, begin');
  await press(/^Step Back/);
  await eventually(present).toContain('before any collection');
  await eventually(editor.stoppedAt).toBe('gc();');
  await press(/^Step Back/);
  await eventually(editor.stoppedAt).toBe('while (round < 12) {');

  const furthest = await plot().getAttribute('aria-valuemax');
  await press(/^Restart/);
  await eventually(present).toContain('collection 1, begin');
  expect(await plot().getAttribute('aria-valuemax')).toBe(furthest);
});

test('a typed clock value is checked, and gone to', async () => {
  const box = editor.page.locator('.quick-input-widget');
  await editor.runCommand('Tricolor: Jump to Clock Value…');
  await box.getByText('The run has been as far as').waitFor();
  await box.getByRole('textbox').fill('soon');
  await box.getByText('Type a whole number.').waitFor();
  await box.getByRole('textbox').fill('1,000');
  await box.getByText('The run has been as far as').waitFor();
  await editor.page.keyboard.press('Enter');
  await eventually(present).toContain('after collection 2');
  await eventually(editor.callStack).toMatch(/exit/i);
});

test('the commands go back by collection and by event', async () => {
  await editor.toggleFilter('phase');
  await editor.runCommand('Tricolor: Step Back to Previous Collection');
  await eventually(present).toContain('collection 2, world stopped');
  await eventually(editor.callStack).toMatch(/on collection$/im);
  await editor.runCommand('Tricolor: Step Back to Previous GC Event');
  await eventually(present).toContain('after collection 1');
  await eventually(editor.callStack).toMatch(/on collection-end/i);
  await editor.toggleFilter('phase');
});

test('during a drag, the block map and the editor follow', async () => {
  const { mouse } = editor.page;
  const { x, y, width } = await plot().boundingBox();
  await mouse.move(x + width - 20, y + 10);
  await mouse.down();
  await mouse.move(x + 10, y + 10, { steps: 20 });
  await eventually(clock).toBe(0);
  await eventually(editor.stoppedAt).toBe('Node list = null;');
  await eventually(nodesInMap).toBe(0);
  await mouse.move(x + 0.25 * width, y + 60, { steps: 5 });
  await eventually(async () => (await clock()) > 0 && (await nodesInMap()) === (await clock())).toBe(true);
  await mouse.up();
  await eventually(editor.stoppedAt).toBe('while (round < 12) {');
});

test('a click goes to a hit or to the start of a phase, and the keys keep the focus', async () => {
  const { mouse, keyboard } = editor.page;
  for (const [y, tip, status] of [
    [32, /Breakpoint hit: phase end/, 'collection 1, end'],
    [92, /Collection 2: fixpoint/, 'collection 2, fixpoint'],
  ]) {
    await hoverUntil(y, tip);
    await mouse.down();
    await mouse.up();
    await eventually(present).toContain(status);
    await eventually(editor.callStack).toMatch(new RegExp(`phase ${status.split(' ').at(-1)}`, 'i'));
  }

  await plot().focus();
  for (const [key, status] of [
    ['PageUp', 'collection 2, begin'],
    ['Shift+PageUp', 'collection 1, sweep'],
    ['Home', 'clock 0 of'],
    ['ArrowRight', 'clock 1 of'],
    ['PageDown', 'collection 1, begin'],
    ['PageDown', 'collection 1, fixpoint'],
  ]) {
    await keyboard.press(key);
    await eventually(present).toContain(status);
    await eventually(editor.stoppedAt).toBeDefined();
    await eventually(() => plot().evaluate((element) => document.hasFocus() && element.matches(':focus'))).toBe(true);
  }
  await keyboard.press('c');
  await timeline.getByText('As text').click();
  await eventually(() => timeline.getByRole('list', { name: 'Phases' }).innerText()).not.toContain('2: sweep');
  await timeline.getByRole('button', { name: 'Collection 1: end' }).click();
  await eventually(present).toContain('collection 1, end');
});

test('a saved moment opens by a click in the Explorer, and a damaged one is refused with the reason', async () => {
  const saved = await clock();
  const name = `rounds-at-${saved}.moment`;
  await timeline.getByRole('button', { name: 'Save Moment…' }).click();
  const input = editor.page.locator('.quick-input-widget input[type=text]');
  await eventually(() => input.inputValue()).toContain(name);
  const file = await input.inputValue();
  await input.press('Enter');
  await editor.page.locator('.statusbar').getByText(`Saved ${name}`).waitFor();
  const text = fs.readFileSync(file, 'utf8');
  const writeBeside = (other, contents) => fs.writeFileSync(path.join(path.dirname(file), other), contents);
  writeBeside('cut.moment', text.slice(0, 200));
  writeBeside('edited.moment', text.replace('node.next = list;', 'node.next = node;'));
  await editor.stopDebugging();

  await openInExplorer(name);
  await eventually(present).toBe(`clock ${saved} of ${saved}, collection 1, end, world stopped`);
  await eventually(editor.stoppedAt).toBe('gc();');
  await eventually(nodesInMap).toBe(12);
  await editor.stopDebugging();

  await openInExplorer('cut.moment');
  await eventually(notification).toMatch(/cut\.moment: it is damaged/);
  await editor.page.keyboard.press('Escape');
});

test('a moment that replays to another state says so', async () => {
  await openInExplorer('edited.moment');
  await eventually(notification).toContain('This is not the run that was saved');
  await eventually(editor.stoppedAt).toBe('gc();');
  await eventually(async () => (await editor.blockMap()).locator('main').innerText()).toContain(
    'not the run that was saved',
  );
  await editor.stopDebugging();
  await editor.runCommand('Notifications: Clear All Notifications');
});

test('a jump that would take days shows its progress, and stops where it is cancelled', async () => {
  await editor.openScript('endless.gcs');
  await editor.page.keyboard.press('F5');
  await eventually(present).toContain('collection 1, begin');
  await eventually(editor.stoppedAt).toBe('gc();');
  const start = await clock();
  await editor.runCommand('Tricolor: Jump to Clock Value…');
  const box = editor.page.locator('.quick-input-widget');
  await box.getByText('The run has been as far as').waitFor();
  await box.getByRole('textbox').fill('10,000,000,000,000');
  await editor.page.keyboard.press('Enter');
  await timeline.getByRole('progressbar', { name: /^Going to clock/ }).waitFor();
  await timeline.getByRole('button', { name: 'Cancel' }).click();
  await eventually(notification).toContain('cancelled part of the way');
  await eventually(editor.stoppedAt).toMatch(/while|junk/);
  await eventually(clock).toBeGreaterThan(start);
  await editor.stopDebugging();
  await editor.runCommand('Notifications: Clear All Notifications');
});

test('a collector thread is stepped alone through its listing, after a restart at atomic grain', async () => {
  const { page } = editor;
  await editor.openScript('moves.gcs');
  await page.keyboard.press('F5');
  await eventually(present).toContain('collection 1, prepare');
  await eventually(editor.stoppedAt).toBe('gc();');
  const coarse = await clock();
  await page.keyboard.press('Alt+F9');
  await page.getByRole('button', { name: 'Restart at Atomic Grain' }).click();
  // The script's own loads and stores now take a tick each.
  await eventually(clock).toBeGreaterThan(coarse);
  await eventually(editor.stoppedAt).toBe('gc();');
  await page.keyboard.press('Alt+F10');
  await eventually(present).toContain('collection 1, closure');

  await page.keyboard.press('Control+Shift+D');
  const worker = page.locator('.debug-call-stack .thread', { hasText: 'worker 0' });
  await worker.hover();
  await worker.getByRole('button', { name: /^Step This Thread Alone/ }).click();
  // Under the pointer, a thread's buttons take the place of its state.
  await editor.script.hover();
  await eventually(editor.callStack).toMatch(/after a step of/i);
  await eventually(editor.stoppedAt).toMatch(/^load +for each slot of the packet/);
  for (const step of [/^load +load the GC byte/, /^cas +compare and swap the bits from 00 to 10/]) {
    await page.keyboard.press('Alt+F9');
    await eventually(editor.stoppedAt).toMatch(step);
  }
  expect(await editor.activeTab()).toContain('attempt to forward');
  const claimed = (await editor.blockMap()).getByRole('option', { name: /being forwarded/ });
  expect(await claimed.count()).toBe(0);
  await page.keyboard.press('Alt+F9');
  await claimed.first().waitFor();
});
