// What a user of Tricolor does and sees in the editor.
import fs from 'node:fs';
import path from 'node:path';
import { VSIX } from '../../scripts/checkout.mjs';
import { openEditor } from './editor.mjs';
import { until } from './until.mjs';

/** Opens `folder` with the packaged extension installed. */
export async function openWorkbench(folder, settings = {}) {
  if (!fs.existsSync(VSIX)) throw new Error('There is no tricolor.vsix: `npm run package` writes it.');
  const editor = await openEditor({ vsix: VSIX, folder, settings });
  const { page } = editor;
  const script = page.locator('.editor-group-container').first().locator('.editor-instance .monaco-editor').first();
  const toolbarButton = (name) => page.locator('.titlebar-container').getByRole('button', { name });

  /** The lines in view, each with its text, the labels drawn at its end, and where it is on the screen. */
  const lines = () =>
    script.locator('.view-lines:not(.sticky-widget-lines) > .view-line').evaluateAll((elements) =>
      elements.map((line) => {
        // Spaces are drawn as U+00A0, and the debugger's arrow as a private-use character.
        const spaced = (text) => text.replaceAll('\u00a0', ' ').replace(/\p{Co}/gu, '');
        const labels = [...line.querySelectorAll('span')]
          .map((span) => line.ownerDocument.defaultView.getComputedStyle(span, '::after').content)
          .filter((content) => content.startsWith('"'))
          .map((content) => spaced(JSON.parse(content)));
        const { x, y, width, height } = line.firstElementChild.getBoundingClientRect();
        return { text: spaced(line.textContent), label: labels.join(' '), x, right: x + width, y: y + height / 2 };
      }),
    );
  const lineWith = async (text) => (await lines()).find((line) => line.text.includes(text));

  /** The middle of `word` in the line that holds `text`, or without a word, a point on that line's label. */
  async function pointAt(text, word) {
    const line = await lineWith(text);
    if (!word) return { x: line.right - 40, y: line.y };
    const plain = (await lines()).find((other) => other.text.length > 5 && !other.label);
    const characterWidth = (plain.right - plain.x) / plain.text.length;
    return { x: line.x + (line.text.indexOf(word) + word.length / 2) * characterWidth, y: line.y };
  }

  return {
    ...editor,
    script,
    toolbarButton,
    pointAt,
    blockMap: () => editor.webview('[data-panel=blockMap] main'),
    liveness: () => editor.webview('[data-panel=liveness] main'),
    forwarding: () => editor.webview('[data-panel=forwarding] main'),
    weak: () => editor.webview('[data-panel=weak] main'),
    pasteBox: () => editor.webview('[data-panel=decode] main'),
    timeline: () => editor.webview('[data-panel=timeline] main'),
    activeTab: () => page.locator('.editor-group-container.active .tab.active').innerText(),
    callStack: () => page.locator('.debug-call-stack').innerText(),
    labelOn: async (text) => (await lineWith(text))?.label,
    labels: async () => (await lines()).map(({ label }) => label).filter(Boolean),

    /** Those that run past the editor's right edge. */
    async cutOffLabels() {
      const { x, width } = await script.boundingBox();
      return (await lines()).filter(({ label, right }) => label && right > x + width).map(({ label }) => label);
    },

    async openScript(name) {
      const firstGroup = await page.locator('.editor-group-container').first().getAttribute('class');
      if (!firstGroup.split(' ').includes('active')) await editor.runCommand('View: Focus First Editor Group');
      await editor.openFile(name);
      await page.locator('.statusbar').getByText('Tricolor Script').waitFor();
    },

    /** The text of the line on which the debugger stands, if it does. */
    async stoppedAt() {
      const [marker] = await script
        .locator('.debug-top-stack-frame-line')
        .evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON()));
      return marker && (await lines()).find(({ y }) => y > marker.top && y < marker.bottom)?.text.trim();
    },

    async hover(text, word) {
      const hover = page.locator('.monaco-hover:visible', { hasText: /\sis\s/ });
      // Lenses that arrive late move the line from under the pointer.
      const raw = await until(`a hover on "${text}"`, 30_000, async () => {
        const { x, y } = await pointAt(text, word);
        await page.mouse.move(x - 10, y);
        await page.mouse.move(x, y, { steps: 4 });
        return hover.innerText({ timeout: 5000 }).catch(() => page.mouse.move(600, 800));
      });
      const shown = raw.replaceAll('\u00a0', ' ');
      await page.mouse.move(600, 800, { steps: 2 });
      await hover.waitFor({ state: 'hidden' });
      return shown;
    },

    /** Ticks or clears a kind of GC event in the Breakpoints view. */
    async toggleFilter(event) {
      const label = page.getByText(`GC: ${event}`, { exact: true });
      await page.locator('.debug-breakpoints .breakpoint', { has: label }).getByRole('checkbox').click();
    },

    async breakOn(event, condition = '') {
      const picker = page.locator('.quick-input-widget');
      await editor.runCommand('Tricolor: Break on GC Event…');
      await picker.getByPlaceholder('The kind of event').fill(event);
      await picker.locator('.label-name', { hasText: new RegExp(`^${event}$`) }).click();
      await picker.getByPlaceholder(/^A condition/).fill(condition);
      await page.keyboard.press('Enter');
    },

    async openDump(file) {
      const picker = page.locator('.quick-input-widget');
      await editor.runCommand('Tricolor: Open Heap Dump…');
      await picker.locator('.label-name', { hasText: '..' }).first().waitFor();
      await picker.locator('.quick-input-box input').fill(file);
      await picker.locator('.label-name', { hasText: path.basename(file) }).click();
    },

    async stopDebugging() {
      const stop = toolbarButton(/^Stop/);
      if (await stop.isVisible()) await stop.click();
      await stop.waitFor({ state: 'hidden' });
    },
  };
}
