import axe from 'axe-core';
import { expect } from 'vitest';
import { shot, SHOTS } from './suite';

const THEMES = ['Dark 2026', 'Dark High Contrast', 'Light High Contrast', 'Light 2026'];

async function violationsIn(frame) {
  await frame.evaluate(`${axe.source}; undefined`);
  const options = { iframes: false, resultTypes: ['violations'] };
  const { violations } = await frame.evaluate((options) => globalThis.axe.run(options), options);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}

async function useTheme({ page, runCommand }, frame, name) {
  const picker = page.locator('.quick-input-widget');
  await runCommand('Preferences: Color Theme');
  await picker.getByPlaceholder(/Theme/).fill(name);
  await picker.locator('.label-name', { hasText: name }).first().click();
  await frame.locator(`body[data-vscode-theme-name="${name}"]`).waitFor();
}

/** Runs axe-core on a panel, once it holds `drawn`. With SHOTS set, it does so in four themes. */
export async function expectAccessible(editor, kind, drawn) {
  const frame = await editor.webview(`[data-panel=${kind}] ${drawn}`);
  for (const theme of SHOTS ? THEMES : [undefined]) {
    if (theme) await useTheme(editor, frame, theme);
    await shot(`${kind} ${theme}`);
    expect.soft(await violationsIn(frame), `${kind} ${theme ?? ''}`).toEqual([]);
  }
}
