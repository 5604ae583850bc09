// One sitting, in order. The paste box comes first, so that nothing else has woken the extension.
import { describe, expect, test } from 'vitest';
import { eventually, useWorkbench } from './suite';

let editor;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

describe('the paste box', () => {
  let box;
  const words = () => box.getByRole('list', { name: 'Words' }).getByRole('listitem').allInnerTexts();

  test("decodes the editor's selection, with no run", async () => {
    await editor.openFile('crash.log');
    await editor.page.keyboard.press('Control+A');
    await editor.runCommand('Tricolor: Decode Header Words…');
    box = await editor.pasteBox();
    await box.getByRole('combobox').selectOption('jsc-cell');
    await eventually(words).toEqual([
      expect.stringMatching(/^RAX\s+01001700 00004c21.*structure ID \[31:0\]\s*0x4c21/s),
      expect.stringMatching(/^RBX\s+00000000 00005001/),
    ]);
  });

  test('decodes again under another layout', async () => {
    await box.getByRole('combobox').selectOption('jikes-poisoned');
    await eventually(async () => (await words())[1]).toMatch(/\[63:1\]\s*0x5000/);
  });

  test('says what it cannot read, and keeps markup as text', async () => {
    const text = '</textarea><b>bold</b>\n0x10000000000000000';
    await box.getByRole('textbox').fill(text);
    await eventually(() => box.getByRole('alert').innerText()).toMatch(/^line 2: .* more than 64 bits/);
    expect(await words()).toEqual([]);
    expect(await box.getByRole('textbox').inputValue()).toBe(text);
  });

  test('gives way to the block map, and comes back with its layout and a new selection', async () => {
    await editor.openScript('weak.gcs');
    await editor.page.keyboard.press('F5');
    await editor.liveness();
    await eventually(() => box.isDetached()).toBe(true);
    expect(await editor.page.locator('.editor-group-container').count()).toBe(3);
    await editor.openFile('crash.log');
    await editor.page.keyboard.press('Control+A');
    await editor.runCommand('Tricolor: Decode Header Words…');
    box = await editor.pasteBox();
    await eventually(async () => (await words())[1]).toMatch(/\[63:1\]\s*0x5000/);
    await editor.runCommand('Tricolor: Show Block Map');
  });
});

describe('the Weak view', () => {
  let weak;
  const phase = (name) => weak.getByRole('listitem', { name, exact: true });
  const entries = (name) => phase(name).locator('tbody tr').allInnerTexts();

  test('lists the phases in order, all waiting at the start of a collection', async () => {
    await editor.toolbarButton(/Show Weak Processing/).click();
    weak = await editor.weak();
    const names = () => weak.locator('.weak-phase b').allInnerTexts();
    await eventually(async () => (await names()).slice(-4)).toEqual(['jvmti', 'jfr', 'jni', 'vm']);
    expect(await weak.locator('.weak-status', { hasNotText: 'waiting' }).count()).toBe(0);
    await eventually(() => entries('weakrefs')).toEqual(Array(2).fill(expect.stringContaining('pending')));
  });

  test('a breakpoint on weak-clear stops in the phase, with the referent selected', async () => {
    await editor.toggleFilter('phase');
    await editor.toggleFilter('weak-clear');
    await editor.toolbarButton(/^Continue/).click();
    await eventually(() => phase('weakrefs').getAttribute('aria-current')).toBe('step');
    await eventually(() => weak.locator('tr[aria-current]').innerText()).toMatch(/^#4 weakref\s+#3 object/);
    expect(await editor.callStack()).toMatch(/weak-clear: #3 object/i);
  });

  test('afterwards each entry has its fate and the reason', async () => {
    await editor.toolbarButton(/^Continue/).click();
    await eventually(() => entries('weakrefs')).toEqual([
      expect.stringMatching(/^#2 weakref\s+#1 object\s+● kept\s+.*alive/),
      expect.stringMatching(/^#4 weakref\s+#3 object\s+✕ cleared\s+\w/),
    ]);
    await eventually(() => phase('jni').innerText()).toMatch(/done\s+25 entries\s+visited\s*25/);
  });

  test('the keyboard opens a phase and turns its pages, and a referent selects its cell', async () => {
    await phase('jni').getByRole('button').press('Enter');
    await eventually(async () => (await entries('jni')).length).toBe(20);
    await phase('jni').getByRole('button', { name: 'Next' }).press('Enter');
    await eventually(async () => (await entries('jni')).length).toBe(5);
    await phase('jni').getByRole('button', { name: '#1 object' }).first().press('Enter');
    const selected = (await editor.blockMap()).getByRole('option', { selected: true });
    await eventually(() => selected.getAttribute('aria-label')).toMatch(/^#1 object/);
  });

  test('it comes back from hiding on the same page', async () => {
    await editor.toolbarButton(/Show Liveness/).click();
    await eventually(() => weak.isDetached()).toBe(true);
    await editor.toolbarButton(/Show Weak Processing/).click();
    weak = await editor.weak();
    await eventually(async () => (await entries('jni')).length).toBe(5);
  });
});
