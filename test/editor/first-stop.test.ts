// One sitting, in order: each test starts where the one before it stopped.
import { expect, test } from 'vitest';
import { chooseFromMenu, eventually, useWorkbench } from './suite';

let editor, map, liveness;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

const tile = (name) => map.getByRole('option', { name });
const selectedTile = () => map.getByRole('option', { selected: true }).getAttribute('aria-label');
const zoomLevel = () => map.locator('.breadcrumbs [aria-current]').innerText();
const phase = () => map.locator('.phases [aria-current]').innerText();
const subject = () => liveness.locator('.cell-heading h2').innerText();
const verdict = () => liveness.getByRole('region', { name: "The collector's verdict" });
const reachability = () => liveness.getByRole('region', { name: 'True reachability' });

test('F5 with no launch.json stops at a phase, and the panels open without taking the focus', async () => {
  await editor.openScript('list.gcs');
  await editor.page.keyboard.press('F5');
  await eventually(editor.stoppedAt).toBe('gc();');
  map = await editor.blockMap();
  liveness = await editor.liveness();
  await eventually(phase).toBe(await map.locator('.phases li').first().innerText());
  expect(await editor.activeTab()).toBe('list.gcs');
  expect(await editor.page.getByRole('tab', { name: /^Forwarding/ }).count()).toBe(0);
});

test('the block map shows the three objects, with the free cells folded', async () => {
  await eventually(() => tile(/^#\d Node/).count()).toBe(3);
  expect(await tile(/^#1 Node \(list\)/).count()).toBe(1);
  expect(await tile(/^\d+ cells from .*: free/).count()).toBe(1);
  expect(await map.locator('.legend').innerText()).toMatch(/free\s+\d{3}/);
});

test('what the script printed is in the status bar, as text', async () => {
  await eventually(() => editor.page.locator('.statusbar').innerText()).toContain('<b>built</b> $(bug)');
});

test('clicking a cell says why it is live, and what reaches it', async () => {
  await tile(/^#2 Node/).click();
  await eventually(subject).toBe('#2 Node');
  expect(await verdict().locator('h3').innerText()).toBe('The collector says live');
  expect(await liveness.locator('.tests li').count()).toBeGreaterThan(0);
  expect(await reachability().innerText()).toMatch(/list in main\(\)\s+→\s+#1 Node\s+\.next\s+→\s+#2 Node/);
});

test('a link in the path selects its cell in the map', async () => {
  await reachability().getByRole('button', { name: '#1 Node' }).click();
  await eventually(selectedTile).toMatch(/^#1 Node/);
  await eventually(subject).toBe('#1 Node');
});

test('the same verdict is inline, and on hover over the label and over the name', async () => {
  const reason = await verdict().locator('.reason').innerText();
  const [, brief] = /^#1 Node: (.*); reachable$/.exec(await liveness.locator('p.spoken').textContent());
  expect(await editor.labelOn('Node list')).toContain(`#1 ${brief}`);
  expect(await editor.hover('Node list')).toContain(reason);
  expect(await editor.hover('list.next', 'list')).toContain(reason);
});

test('the ask box finds garbage that still counts as live, and says what it cannot find', async () => {
  const box = liveness.getByRole('textbox');
  await box.fill('nothing');
  await box.press('Enter');
  await eventually(() => liveness.getByRole('alert').innerText()).toContain('nothing');
  await box.fill('#3');
  await box.press('Enter');
  await eventually(subject).toBe('#3 Node');
  expect(await reachability().locator('h3').innerText()).toBe('In truth unreachable');
  expect(await liveness.locator('.difference').innerText()).toContain('Floating garbage');
});

test('a link leads to the allocating line', async () => {
  await liveness.getByRole('button', { name: 'allocated at line 9' }).click();
  await eventually(() => editor.page.locator('.statusbar').innerText()).toContain('Ln 9,');
});

test('clicking a variable in the script selects its cell', async () => {
  const { x, y } = await editor.pointAt('list.next', 'list');
  await editor.page.mouse.click(x, y);
  await eventually(selectedTile).toMatch(/^#1 Node/);
});

test('the keyboard moves among cells and zooms to the bits and back', async () => {
  const { keyboard } = editor.page;
  await tile(/^#1 Node/).click();
  await keyboard.press('ArrowRight');
  await eventually(subject).toBe('#2 Node');
  await keyboard.press('Enter');
  await eventually(zoomLevel).toBe('#2 Node');
  await eventually(() => map.getByRole('list', { name: 'Words' }).innerText()).toMatch(/\+0\s+[\da-f]{8} [\da-f]{8}/);
  await keyboard.press('Escape');
  await eventually(zoomLevel).toMatch(/^Block 0x/);
  await eventually(() => map.locator('.flags li').count()).toBe(9);
  expect(await map.locator('.facts').innerText()).toMatch(/version/i);
  await keyboard.press('ArrowLeft');
  await eventually(subject).toBe('#1 Node');
});

test('a hidden panel comes back as it was', async () => {
  // In one group, each panel covers the other.
  await liveness.getByRole('textbox').click();
  await editor.page.locator('.editor-group-container.active .tab.active', { hasText: 'Liveness' }).waitFor();
  await editor.runCommand('View: Move Editor into Group Above');
  await eventually(() => map.isDetached()).toBe(true);
  await editor.runCommand('Tricolor: Show Block Map');
  await eventually(() => liveness.isDetached()).toBe(true);
  await editor.runCommand('Tricolor: Show Liveness');
  await editor.liveness();
  await editor.runCommand('View: Move Editor into Group Below');
  map = await editor.blockMap();
  liveness = await editor.liveness();
  await eventually(zoomLevel).toMatch(/^Block 0x/);
  await eventually(selectedTile).toMatch(/^#1 Node/);
  expect(await liveness.getByRole('textbox').inputValue()).toBe('#3');
});

test('stepping to the last phase marks the list and kills the junk, and the selection stays', async () => {
  const last = await map.locator('.phases li').last().innerText();
  for (let current = await phase(); current !== last; current = await phase()) {
    await editor.toolbarButton(/Step to Next Phase/).click();
    await eventually(phase).not.toBe(current);
  }
  await eventually(selectedTile).toMatch(/^#1 Node .*: marked/);
  await eventually(() => tile(/^#3 Node/).getAttribute('aria-label')).toContain('dead, unswept, was');
  await eventually(() => editor.labelOn('Node list')).toMatch(/^● #1 live/);
});

test("Why Is This Live? works from the Variables view's context menu", async () => {
  await tile(/^#3 Node/).click();
  await eventually(subject).toBe('#3 Node');
  await chooseFromMenu(
    editor.page
      .locator('.debug-variables')
      .getByText(/^list\b/)
      .first(),
    'Why Is This Live?',
  );
  await eventually(subject).toBe('#1 Node');
});

test("verdicts stay in the script while a collector's frame has the focus", async () => {
  const stack = editor.page.locator('.debug-call-stack');
  const rows = stack.locator('.monaco-list-row');
  await rows
    .filter({ hasText: /^collector/ })
    .locator('.monaco-tl-twistie')
    .click();
  await stack.locator('.stack-frame').filter({ hasNotText: 'list.gcs' }).first().click();
  const scriptGroup = editor.page.locator('.editor-group-container').first();
  await eventually(() => scriptGroup.locator('.tab.active').innerText()).not.toBe('list.gcs');
  await editor.openScript('list.gcs');
  await eventually(() => editor.labelOn('Node list')).toMatch(/^● #1 live/);
  expect(await editor.hover('Node list')).toContain('list is #1 Node');
});

test('when the run ends the labels go, and a panel can start the next', async () => {
  await editor.stopDebugging();
  await eventually(editor.labels).toEqual([]);
  await map.getByText('The run has ended').waitFor();
  await map.getByRole('button', { name: 'Debug the Script' }).click();
  await eventually(editor.stoppedAt).toBe('gc();');
  await eventually(zoomLevel).toBe('Heap');
});
