// What a hundred debug runs leave behind in the real editor.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { VSIX } from '../scripts/checkout.mjs';
import { openEditor } from '../test/editor/editor.mjs';
import { ANY_HELPER, ourProcesses } from '../test/editor/processes.mjs';
import { here } from './subjects.mjs';

const WARM_UP = 5;
const RUNS = 100;
const SETTLE_MS = 3000;
const SCRIPT = '10-copying-collection.gcs';

export async function benchLeaks() {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'leaks-'));
  const [folder, temp] = ['workspace', 'temp'].map((name) => path.join(scratch, name));
  for (const each of [folder, temp]) fs.mkdirSync(each);
  fs.copyFileSync(here(`../examples/${SCRIPT}`), path.join(folder, SCRIPT));
  execFileSync(process.execPath, [here('../scripts/package.mjs')]);
  // The editor's processes inherit it.
  process.env.TMPDIR = temp;
  const editor = await openEditor({ vsix: [VSIX, await packageProbe(scratch)], folder });
  try {
    await editor.openFile(SCRIPT);
    await editor.page.locator('.statusbar').getByText('Tricolor Script').waitFor();
    let done = 0;
    for (const runs of [WARM_UP, RUNS / 2, RUNS / 2]) {
      for (const end = done + runs; done < end; done++) await debugOnce(editor);
      await sleep(SETTLE_MS);
      console.log(`after ${done} runs`, {
        processes: ourProcesses(ANY_HELPER).length,
        'temp files': fs.readdirSync(temp).length,
        ...(await measureHost(editor, scratch)),
        ...(await measureWindow(editor)),
      });
    }
  } finally {
    await editor.close();
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** To the first stop, with the map drawn, and then to the end. */
async function debugOnce({ page, webview }) {
  await page.keyboard.press('F5');
  await webview('[data-panel=blockMap] .tile-grid');
  const stop = page.locator('.titlebar-container').getByRole('button', { name: /^Stop/ });
  await stop.click();
  await stop.waitFor({ state: 'hidden' });
  await webview('[data-panel=blockMap] .notice');
}

/** A second extension, since only from within can the extension host be measured without a debugger. */
async function packageProbe(scratch) {
  const cwd = path.join(scratch, 'probe');
  const manifest = {
    ...{ name: 'probe', publisher: 'bench', version: '1.0.0', engines: { vscode: '^1.100.0' }, main: 'main.cjs' },
    ...{
      files: ['main.cjs'],
      activationEvents: [],
      contributes: { commands: [{ command: 'probe', title: 'Probe the Host' }] },
    },
  };
  fs.mkdirSync(cwd);
  fs.writeFileSync(path.join(cwd, 'package.json'), JSON.stringify(manifest));
  fs.copyFileSync(here('leaks-probe.cjs'), path.join(cwd, 'main.cjs'));
  const packagePath = path.join(scratch, 'probe.vsix');
  const { createVSIX } = await import('@vscode/vsce');
  await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return packagePath;
}

async function measureHost(editor, scratch) {
  const file = path.join(scratch, 'host.json');
  await editor.runCommand('Probe the Host');
  while (!fs.existsSync(file)) await sleep(100);
  const figures = JSON.parse(fs.readFileSync(file, 'utf8'));
  fs.rmSync(file);
  return figures;
}

/** The webviews have the workbench's origin here, and so share its process and its heap. */
async function measureWindow({ page }) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  const { documents, nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters');
  const { usedSize } = await devtools.send('Runtime.getHeapUsage');
  await devtools.detach();
  return {
    webviews: await page.locator('iframe.webview').count(),
    'window: documents': documents,
    'window: DOM nodes': nodes,
    'window: listeners': jsEventListeners,
    'window: heap KB': Math.round(usedSize / 1024),
  };
}
