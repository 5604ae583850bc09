// Retakes the README's picture in a real editor: the first example, part-way through marking, with a cell selected.
import path from 'node:path';
import { openWorkbench } from '../test/editor/workbench.mjs';
import { ROOT } from './programs.mjs';

const editor = await openWorkbench(path.join(ROOT, 'examples'), { 'workbench.colorTheme': 'Dark Modern' });
try {
  const { page } = editor;
  await editor.openScript('01-first-collection.gcs');
  await page.keyboard.press('F5');
  const map = await editor.blockMap();
  const liveness = await editor.liveness();

  const marked = map.getByRole('option', { name: /: marked/ });
  await map.getByRole('option').first().waitFor();
  while ((await marked.count()) === 0) {
    await editor.toolbarButton(/Step to Next Phase/).click();
    await page.waitForTimeout(1500);
  }
  await marked.last().click();
  await liveness.locator('.cards').waitFor();
  await page.mouse.move(0, 500);
  await page.waitForTimeout(1500);
  await editor.screenshot(path.join(ROOT, 'docs/images/first-stop.png'));
} finally {
  await editor.close();
}
