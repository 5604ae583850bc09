// One sitting, in order: each test starts where the one before it stopped.
import { expect, test } from 'vitest';
import { eventually, shot, SHOTS, useWorkbench } from './suite';

let editor, map;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

const spaced = (text) => text.replace(/\s+/g, ' ').trim();
const lens = (text) => editor.script.locator('.codelens-decoration a', { hasText: text });
const lenses = async () => (await editor.script.locator('.codelens-decoration a').allInnerTexts()).map(spaced).sort();
const statusItem = () => editor.page.locator('[id="tricolor.tricolor.tricolor.collector"]');
const status = async () => spaced(await statusItem().innerText());
const litTiles = () => map.getByRole('option', { name: /lit$/ });

async function pickCollector(label) {
  await statusItem().click();
  const row = editor.page.locator('.quick-input-widget .label-name', { hasText: new RegExp(`^${label}$`) });
  await row.waitFor();
  await shot('picker');
  await row.click();
}

async function stepTo(phase) {
  for (let now = await status(); !now.endsWith(phase); now = await status()) {
    await editor.toolbarButton(/Step to Next Phase/).click();
    await eventually(status).toSatisfy((next) => next !== now && !next.endsWith('running'));
  }
}

test('Run, above main, runs the script without stopping', async () => {
  await editor.openScript('sites.gcs');
  await eventually(lenses).toEqual(['Compare', 'Debug', 'Run']);
  await eventually(status).toBe('marksweep');
  await lens('Run').click();
  await editor.page.locator('.repl').getByText('done with 4').waitFor();
  await editor.runCommand('View: Toggle Panel Visibility');
});

test('a dot brings the fields of the variable before it', async () => {
  const { x, y } = await editor.pointAt('kept = node;', 'node');
  await editor.page.mouse.click(x, y);
  await editor.page.keyboard.press('End');
  await editor.page.keyboard.type(' kept.');
  const suggestions = editor.page.locator('.suggest-widget .label-name');
  await eventually(() => suggestions.allInnerTexts()).toEqual(['next', 'value']);
  await shot('completion');
  await editor.page.keyboard.press('Escape');
});

test('a variable is renamed throughout while that line is still broken', async () => {
  const code = async () => spaced(await editor.script.locator('.view-lines').first().innerText());
  const rename = async (name) => {
    await editor.page.keyboard.press('F2');
    await editor.page.locator('.rename-box input:focus').fill(name);
    await editor.page.keyboard.press('Enter');
    await eventually(code).toContain(`Node ${name} = null;`);
  };
  for (let left = 2; left > 0; left--) await editor.page.keyboard.press('ArrowLeft');
  await rename('held');
  expect((await code()).match(/\b(held|kept)\b/g)).toEqual(['held', 'held', 'held', 'held']);
  await shot('rename');
  await rename('kept');
  await editor.page.keyboard.press('End');
  for (let left = ' kept.'.length; left > 0; left--) await editor.page.keyboard.press('Backspace');
});

test('each site counts its objects at every stop, and the code stays where it is', async () => {
  await lens('Debug').click();
  await eventually(lenses).toEqual(['4 live (96 B) · 0 dead', '4 live (96 B) · 0 dead', 'Compare', 'Debug', 'Run']);
  await eventually(status).toMatch(/^marksweep · collection 1 · \w/);
  map = await editor.blockMap();
  const before = await editor.pointAt('gc();', 'gc');
  await stepTo('sweep');
  await eventually(lenses).toContain('0 live · 4 dead (96 B)');
  expect((await editor.pointAt('gc();', 'gc')).y).toBe(before.y);
  expect(await lens('0 live').getAttribute('title')).toContain('0 freed, 4 still in the heap');
});

test('a built-in explains itself, even while paused', async () => {
  const hover = editor.page.locator('.monaco-hover:visible', { hasText: 'finished when it returns' });
  // A stop that is still being drawn closes the hover.
  await eventually(async () => {
    const { x, y } = await editor.pointAt('gc();', 'gc');
    await editor.page.mouse.move(x + 100, y);
    await editor.page.mouse.move(x, y, { steps: 4 });
    return hover.waitFor({ timeout: 5000 }).then(() => true);
  }).toBe(true);
  await shot('hover');
});

test('a click on a site lights its cells, at both levels of the map, until it is cleared', async () => {
  await lens('0 live').click();
  await eventually(() => litTiles().count()).toBe(4);
  expect(await litTiles().first().getAttribute('aria-label')).toMatch(/^#2 object .*dead/);
  expect(await map.locator('.lit-site').innerText()).toContain('object from line 21');
  await litTiles().first().click();
  await (await editor.liveness()).getByRole('button', { name: 'Life Story' }).waitFor();
  await shot('lit-heap');

  await map.locator('.block-name').first().click();
  await eventually(() => map.locator('.cell-actions button').allInnerTexts()).toEqual(['Break When…']);
  await eventually(() => litTiles().count()).toBe(4);
  await shot('lit-block');
  await map.getByRole('button', { name: 'Clear' }).click();
  await eventually(() => litTiles().count()).toBe(0);
});

test('the status bar restarts the run on another collector, and leads back to the script’s own', async () => {
  if (SHOTS) await editor.runCommand('Preferences: Toggle between Light/Dark Themes');
  await pickCollector('semispace');
  await eventually(status).toMatch(/^semispace · collection 1 · /);
  await stepTo('release');
  await eventually(lenses).toContainEqual(expect.stringMatching(/^4 live .* 0 dead · 4 moved/));
  await lens('4 moved').click();
  map = await editor.blockMap();
  // Each with its stale copy.
  await eventually(() => litTiles().count()).toBe(8);
  await litTiles().first().click();
  await (await editor.forwarding()).getByRole('button', { name: 'Life Story' }).waitFor();
  await shot('moved');

  await editor.stopDebugging();
  await eventually(status).toBe('semispace instead of marksweep');
  await eventually(lenses).toEqual(['Compare', 'Debug', 'Run']);
  await pickCollector("The script's own choice");
  await eventually(status).toBe('marksweep');
});

test('a collector picked between runs serves the next F5, and thumbnails show where a site’s cells are', async () => {
  await editor.openScript('many-sites.gcs');
  await eventually(status).toBe('jsc');
  await pickCollector('poisoned');
  await eventually(status).toBe('poisoned instead of jsc');
  await editor.page.keyboard.press('F5');
  await eventually(status).toMatch(/^poisoned · collection 1/);
  await lens('2,800 live').click();
  map = await editor.blockMap();
  const litCells = async () => {
    const labels = await litTiles().evaluateAll((tiles) => tiles.map((tile) => tile.ariaLabel));
    return labels.reduce((sum, label) => sum + Number(/([\d,]+) lit$/.exec(label)[1].replace(',', '')), 0);
  };
  await eventually(litCells).toBe(2800);
  await shot('mosaic');
  await editor.stopDebugging();
});
