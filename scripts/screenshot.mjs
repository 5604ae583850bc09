// Retakes the pictures in docs/images, in a real editor. Name pictures on the command line to take only those.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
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

const PICTURES = { 'first-stop': firstStop, forwarding, 'heap-dump': heapDump };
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
