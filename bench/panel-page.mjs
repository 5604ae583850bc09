// A built panel in a page of Chromium, with nothing of the editor round it.
import fs from 'node:fs';
import { here } from './subjects.mjs';

const manifest = JSON.parse(fs.readFileSync(here('../package.json'), 'utf8'));
const EDITOR_COLORS = ['blue', 'yellow', 'purple', 'green', 'red'].map((name) => `charts.${name}`);
const COLORS = [...EDITOR_COLORS, 'terminal.ansiCyan', ...manifest.contributes.colors.map(({ id }) => id)];

/** What the panel sends is pushed on the page's `sent`, unless the page has a function `post` to hand it to. */
export async function openPanel(page, panel, state = {}) {
  const colors = COLORS.map((id, index) => `--vscode-${id.replace('.', '-')}: hsl(${index * 47} 60% 45%)`);
  const theme = ['--vscode-editor-foreground: black', '--vscode-editor-background: white', ...colors].join(';');
  await page.setContent(`<!doctype html><html style="${theme}"><body data-panel="${panel}"></body></html>`);
  await page.addStyleTag({ path: here('../dist/panels.css') });
  await page.evaluate((state) => {
    globalThis.sent = [];
    globalThis.acquireVsCodeApi = () => ({
      postMessage: (message) => (globalThis.post ? globalThis.post(message) : globalThis.sent.push(message)),
      getState: () => state,
      setState: (next) => (state = next),
    });
  }, state);
  await page.addScriptTag({ path: here('../dist/panels.js') });
}
