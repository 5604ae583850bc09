// One sitting, in order, on snapshots that Node writes. Nothing but the double click wakes the extension.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { scratchFiles } from '../dumps/v8/snapshots';
import { ourProcesses } from './processes.mjs';
import { eventually, shot, SHOTS, useWorkbench } from './suite';

const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';
const file = scratchFiles();
beforeAll(() => {
  const program = fileURLToPath(new URL('../dumps/leaky-program.cjs', import.meta.url));
  execFileSync(process.execPath, [program, file('heap-1.heapsnapshot'), file('heap-2.heapsnapshot')]);
  const earlier = fs.readFileSync(file('heap-1.heapsnapshot'));
  file('short.heapsnapshot.gz', gzipSync(earlier.subarray(0, 100_000)));
  file('settings.json', '{"theme": "dark"}');
});

let editor, panel;
useWorkbench(pathToFileURL(path.dirname(file('any'))), (opened) => (editor = opened));

const button = (name, within = panel) => within.getByRole('button', { name, exact: true }).first();
const view = () => panel.locator('.view-pane');
const details = () => panel.locator('.details-pane');
const textOf = (locator) => async () => (await locator.innerText()).replace(/\s+/g, ' ');
const column = (at) => view().locator(`tbody td:nth-child(${at})`).allInnerTexts();
const picker = () => editor.page.locator('.quick-input-widget');

const holders = () => ourProcesses(/dump-holder\.js$/);

async function doubleClick(name, shows = 'main.dump') {
  await editor.page.locator('.explorer-folders-view').getByText(name, { exact: true }).dblclick();
  await eventually(editor.activeTab).toContain(name);
  if (shows) panel = await editor.webview(`[data-panel=dump] ${shows}`);
}

test('opens on a double click, with the caveats in view, and sorts and pages the classes', async () => {
  // In a new profile's first seconds, VS Code knows of no extension's editors, and opens any file as text.
  const [text, webview] = ['.editor-instance .monaco-editor', 'iframe.webview'].map((css) => editor.page.locator(css));
  await eventually(async () => {
    await doubleClick('heap-2.heapsnapshot', null);
    await text.or(webview).first().waitFor();
    if ((await webview.count()) > 0) return true;
    await editor.runCommand('View: Close All Editors');
    await text.waitFor({ state: 'hidden' });
    return false;
  }).toBe(true);
  panel = await editor.webview('[data-panel=dump] main.dump');
  expect(await panel.locator('header').innerText()).toMatch(/V8 heap snapshot.*no mark bits/s);
  const counts = async () => (await column(2)).map((text) => Number(text.replaceAll(',', '')));
  const isSorted = (numbers) => numbers.length > 1 && numbers.every((each, at) => at === 0 || each <= numbers[at - 1]);
  await button('Objects').click();
  await eventually(async () => isSorted(await counts())).toBe(true);
  const firstPage = await counts();
  await button('Next').click();
  await eventually(counts).not.toEqual(firstPage);
  expect(isSorted([...firstPage, ...(await counts())])).toBe(true);
  await button('Retained').click();
});

test('says what holds a class, and what would free it', async () => {
  await button('LeakedSession').click();
  await eventually(textOf(details())).toMatch(/200 objects .* global → .sessionListeners → \[\*\] → variable session/);
  await button('Find the Smallest Cut').click();
  // Each session has an array of 2,000 words.
  await eventually(textOf(details())).toMatch(/1 reference frees the 200 instances of LeakedSession: 3\.\d MB/);
  expect(await details().innerText()).toContain('Clear the property sessionListeners of global');
  await shot('classes');
});

test('goes from an instance to its retainers, and back', async () => {
  await button('LeakedSession', panel.locator('.instances-section')).press('Enter');
  await eventually(textOf(details())).toContain('onBroadcast() holds LeakedSession in the captured variable session');
  await eventually(textOf(panel.locator('.references-section'))).toMatch(/\.history Array/);
  await eventually(textOf(panel.locator('.retainers-section'))).toContain('variable session');
  await button('Back').click();
  await eventually(textOf(details())).toContain('instances200');
});

test('zooms the map from the keyboard', async () => {
  await button('Map', panel.locator('header')).click();
  const map = panel.getByRole('application');
  const status = textOf(panel.locator('.map-status'));
  await map.locator('canvas:visible').waitFor();
  await map.press('ArrowDown');
  await eventually(status).toMatch(/^global retains/);
  await map.press('ArrowDown');
  await eventually(status).toMatch(/^sessionListeners: Array retains 3\.\d MB/);
  await map.press('Space');
  await eventually(textOf(details())).toContain('global holds Array in its property sessionListeners');
  await shot('map');
  await map.press('Enter');
  await eventually(textOf(panel.locator('.map-trail'))).toMatch(/global › sessionListeners: Array$/);
  await map.press('Backspace');
  await eventually(textOf(panel.locator('.map-trail'))).toMatch(/› global$/);
});

test('shows a class, a property and a string that look like markup as text', async () => {
  const expectOnlyText = async (text) => {
    await eventually(textOf(panel.locator('main'))).toContain(text);
    expect(await panel.locator('img, b').count()).toBe(0);
  };
  await button('Search').click();
  await view().getByRole('textbox').fill('no such <b>thing');
  await expectOnlyText('Nothing matches “no such <b>thing”');
  await view().getByRole('textbox').fill('<IMG');
  await button('<img>', panel.locator('.found-classes')).click();
  await expectOnlyText('<img> class');
  await view()
    .locator('tbody')
    .getByRole('button', { name: /^"<img.* and a/ })
    .click();
  await expectOnlyText(`holds ${MARKUP} in its property`);
  expect(await panel.locator('.string-text').innerText()).toBe(`${MARKUP} and a needle`);
  await button('Find the Smallest Cut').click();
  await expectOnlyText('Clearing 1 reference');
  await button('Show on the map').click();
  await expectOnlyText(`› note: "${MARKUP}`);
  await button('Search').click();
});

test('says what is wrong with a file, and returns to where it was in the other', async () => {
  await doubleClick('short.heapsnapshot.gz', '[role=alert]');
  expect(await panel.locator('main').innerText()).toMatch(/short\.heapsnapshot\.gz cannot be read\s+\S/);
  await shot('refused');
  if (SHOTS) await editor.runCommand('Preferences: Toggle between Light/Dark Themes');
  await doubleClick('heap-2.heapsnapshot');
  await eventually(textOf(details())).toMatch(/and a needle.*Clearing 1 reference/);
  expect(await view().getByRole('textbox').inputValue()).toBe('<IMG');
  await shot('search');
});

test('leaves JSON to the text editor, until it is asked to open it as a dump', async () => {
  await doubleClick('settings.json', null);
  await editor.page.locator('.editor-instance .monaco-editor', { hasText: 'theme' }).waitFor();
  await editor.runCommand('View: Reopen Editor With...');
  await picker().getByText('Tricolor Heap Dump').click();
  panel = await editor.webview('[data-panel=dump] [role=alert]');
  expect(await panel.getByRole('alert').innerText()).toMatch(/^This is not .*"theme"/);
});

test('compares two dumps in the later one’s editor, and names the path along which a class grew', async () => {
  // The workspace is a copy, made in the order of the names.
  await doubleClick('heap-1.heapsnapshot');
  await button('Compare').click();
  await button('Choose Dumps…').click();
  await picker().getByText('heap-2.heapsnapshot').click();
  await picker().getByRole('button', { name: 'OK' }).click();
  await eventually(editor.activeTab).toContain('heap-2.heapsnapshot');
  panel = await editor.webview('[data-panel=dump] .leaders-section');
  await eventually(textOf(view())).toContain('+100 by global → .sessionListeners → [*] → variable session');
  expect(await textOf(view())()).toContain('LeakedSession 100 → 200 +100');
  await button('LeakedSession', view()).click();
  await eventually(textOf(panel.locator('.growth-section'))).toMatch(/100 objects .* → variable session/);
  await shot('comparison');
  if (SHOTS) await button('Map', panel.locator('header')).click();
  if (SHOTS) await button('(roots)').click();
  await shot('other-theme');
});

test('reverses a comparison into an editor that it has to open', async () => {
  await editor.page.locator('.tab', { hasText: 'heap-1.heapsnapshot' }).click({ button: 'middle' });
  await button('Compare').click();
  await button('Reverse the order').click();
  await eventually(editor.activeTab).toContain('heap-1.heapsnapshot');
  panel = await editor.webview('[data-panel=dump] td:text-is("200 → 100")');
  expect(await textOf(view())()).toContain('LeakedSession 200 → 100 −100');
});

test('ends each process with its editor, and says so if one dies', async () => {
  expect(holders()).toHaveLength(2);
  await editor.runCommand('View: Close All Editors');
  await eventually(holders).toEqual([]);
  await doubleClick('heap-1.heapsnapshot');
  await button('LeakedSession').click();
  process.kill(holders()[0], 'SIGKILL');
  await eventually(textOf(panel.locator('main'))).toContain('heap-1.heapsnapshot is no longer open');
  await button('Open Again').click();
  await eventually(textOf(details())).toContain('instances100');
});
