import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, beforeEach, expect } from 'vitest';
import { openWorkbench } from './workbench.mjs';

/** A folder for pictures to look at. When it is set, some tests also change the theme part of the way through. */
export const { SHOTS } = process.env;
let workbench;

export async function shot(name) {
  if (!SHOTS) return;
  await workbench.page.waitForTimeout(500);
  await workbench.screenshot(path.join(SHOTS, `${name}.png`));
}

/** One editor for a file's tests, on a copy of `folder`, since an editor saves what is typed. */
export function useWorkbench(folder: URL, adopt) {
  let copy;
  let hasFailed = false;
  beforeEach(({ task, onTestFailed, skip }) => {
    // Each test starts where the last ended, so the rest would only wait for their timeouts.
    if (hasFailed && process.env.CI) skip();
    onTestFailed(async () => {
      hasFailed = true;
      const file = path.join(os.tmpdir(), `tricolor-failure-${task.name.slice(0, 30).replace(/\W+/g, '-')}.png`);
      await workbench.screenshot(file);
      console.error(`The window at the failure: ${file}`);
    });
  });
  beforeAll(async () => {
    copy = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor é '));
    fs.cpSync(folder, copy, { recursive: true });
    workbench = await openWorkbench(copy);
    adopt(workbench);
  });
  afterAll(async () => {
    await workbench?.close();
    fs.rmSync(copy, { recursive: true, force: true });
  });
}

/** Expects something of the screen, as soon as it gets there. */
export function eventually(look) {
  return expect.poll(look, { timeout: 30_000, interval: 100 });
}

/** Whether the element's middle is within its panel, and under nothing else. */
export function isInSight(locator) {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  });
}

/** A stop that has only just come may take the focus, and so close the menu. */
export async function chooseFromMenu(row, name) {
  const { page } = workbench;
  const item = page.getByRole('menuitem', { name });
  await eventually(async () => {
    if (!(await item.isVisible())) await row.click({ button: 'right', timeout: 5000 });
    await item.hover({ timeout: 3000 });
    await page.waitForTimeout(300);
    return item.isVisible();
  }).toBe(true);
  await page.keyboard.press('Enter');
}
