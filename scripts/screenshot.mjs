// Retakes the pictures in docs/images, in a real editor.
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

const editor = await openWorkbench(path.join(ROOT, 'examples'), { 'workbench.colorTheme': 'Dark Modern' });
const { page } = editor;
try {
  await page.setViewportSize({ width: 1680, height: 950 });
  for (const [name, arrange] of Object.entries({ 'first-stop': firstStop, forwarding })) {
    await arrange();
    await page.mouse.move(600, 850, { steps: 5 });
    await page.waitForTimeout(1500);
    await editor.screenshot(path.join(ROOT, `docs/images/${name}.png`));
  }
} finally {
  await editor.close();
}
