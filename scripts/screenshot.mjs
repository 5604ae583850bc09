// Retakes the pictures in docs/images, in a real editor. Name pictures on the command line to take only those.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { until } from '../test/editor/until.mjs';
import { openWorkbench } from '../test/editor/workbench.mjs';
import { ROOT } from './programs.mjs';

/** The first example, once its garbage has died, with a dead cell selected. */
async function firstStop() {
  const map = await start('01-first-collection.gcs');
  const liveness = await editor.liveness();
  const dead = map.getByRole('option', { name: /: dead/ });
  await stepUntil(dead);
  await dead.last().click();
  await map.getByRole('button', { name: /^Block/ }).click();
  await liveness.locator('.cards').waitFor();
}

/** The script's own thread has just lost a race to copy an object. */
async function forwarding() {
  await editor.toggleFilter('phase');
  await editor.toggleFilter('lost-race');
  await start('12-concurrent-evacuation.gcs');
  await (await editor.forwarding()).locator('.race .lost').waitFor();
}

/** The map of a leaking program's snapshot, with the array that holds the leak picked. */
async function heapDump() {
  const snapshot = path.join(scratch, 'server.heapsnapshot');
  execFileSync(process.execPath, [path.join(ROOT, 'test/dumps/leaky-program.cjs'), snapshot]);
  await editor.stopDebugging();
  await editor.runCommand('View: Close All Editor Groups');
  await editor.openDump(snapshot);
  const panel = await editor.webview('[data-panel=dump] main.dump');
  await panel.locator('header').getByRole('button', { name: 'Map' }).click();
  await panel.locator('.size-map canvas:visible').waitFor();
  for (const key of ['ArrowDown', 'ArrowDown', 'Space']) await panel.locator('.size-map').press(key, { delay: 200 });
  await panel.getByRole('button', { name: 'Find the Smallest Cut' }).click();
  await editor.runCommand('View: Toggle Primary Side Bar Visibility');
}

/** The leaking server of docs/live-node.md, paused once its heap has grown, with one watched object gone. */
async function liveNode() {
  const picker = page.locator('.quick-input-widget');
  const cursorTo = async (text, word) => page.mouse.click(...Object.values(await editor.pointAt(text, word)));
  await editor.stopDebugging();
  await editor.runCommand('View: Close All Editor Groups');
  await editor.openFile('leaky-server.mjs');
  await editor.runCommand('View: Toggle Minimap');
  await page.waitForTimeout(2000);
  await cursorTo('page.lines.', 'response');
  await page.keyboard.press('F9');
  await editor.runCommand('Debug: Start Debugging');
  await picker.locator('.label-name', { hasText: /^Node\.js$/ }).click();
  await until('the breakpoint', 30_000, editor.stoppedAt);
  if (await page.locator('.repl').isVisible()) await editor.runCommand('View: Toggle Panel Visibility');
  for (const name of ['Watch Section', 'Call Stack Section'])
    await page.getByRole('button', { name }).click({ position: { x: 10, y: 10 } });
  for (const name of ['page', 'session']) {
    await cursorTo(`const ${name}`, name);
    await editor.runCommand('Tricolor: Watch for Collection');
    await page.getByRole('tree', { name: 'Node Heap' }).getByText(name, { exact: true }).waitFor();
  }
  await cursorTo('page.lines.', 'response');
  await page.keyboard.press('F9');
  await editor.runCommand('Tricolor: Break on Node GC…');
  await picker.locator('.label-name', { hasText: 'heap is above' }).click();
  await picker.getByPlaceholder('Such as 200 MB').fill('30m');
  await page.keyboard.press('Enter');
  await page.getByRole('treeitem', { name: /above 30 MB/ }).waitFor();
  await editor.runCommand('Tricolor: Show Node Timeline');
  await editor.toolbarButton(/^Continue/).click();
  await page.locator('.statusbar').getByText('GC breakpoint').waitFor({ timeout: 90_000 });
  await editor.runCommand('Notifications: Clear All Notifications');
}

async function start(example) {
  await editor.stopDebugging();
  await editor.openScript(example);
  await page.keyboard.press('F5');
  const map = await editor.blockMap();
  await map.getByRole('option').first().waitFor();
  return map;
}

async function stepUntil(sight) {
  while ((await sight.count()) === 0) {
    await editor.toolbarButton(/Step to Next Phase/).click();
    await page.waitForTimeout(1500);
  }
}

const PICTURES = { 'first-stop': firstStop, forwarding, 'live-node': liveNode, 'heap-dump': heapDump };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-'));
const editor = await openWorkbench(path.join(ROOT, 'examples'), {
  'workbench.colorTheme': 'Dark Modern',
  'breadcrumbs.enabled': false,
});
const { page } = editor;
try {
  await page.setViewportSize({ width: 1680, height: 950 });
  for (const name of wanted) {
    await PICTURES[name]();
    await page.mouse.move(600, 850, { steps: 5 });
    await page.waitForTimeout(1500);
    await editor.screenshot(path.join(ROOT, `docs/images/${name}.png`));
  }
} finally {
  await editor.close();
  fs.rmSync(scratch, { recursive: true });
}
