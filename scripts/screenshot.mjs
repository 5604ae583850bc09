// Retakes the README's picture in a real editor: the first example, once its garbage has died, with a dead cell selected.
import path from 'node:path';
import { openWorkbench } from '../test/editor/workbench.mjs';
import { ROOT } from './programs.mjs';

const editor = await openWorkbench(path.join(ROOT, 'examples'), { 'workbench.colorTheme': 'Dark Modern' });
try {
  const { page } = editor;
  await page.setViewportSize({ width: 1680, height: 950 });
  await editor.openScript('01-first-collection.gcs');
  await page.keyboard.press('F5');
  const map = await editor.blockMap();
  const liveness = await editor.liveness();

  const dead = map.getByRole('option', { name: /: dead/ });
  await map.getByRole('option').first().waitFor();
  while ((await dead.count()) === 0) {
    await editor.toolbarButton(/Step to Next Phase/).click();
    await page.waitForTimeout(1500);
  }
  await dead.last().click();
  await map.getByRole('button', { name: /^Block/ }).click();
  await liveness.locator('.cards').waitFor();
  await page.mouse.move(600, 850, { steps: 5 });
  await page.waitForTimeout(1500);
  await editor.screenshot(path.join(ROOT, 'docs/images/first-stop.png'));
} finally {
  await editor.close();
}
