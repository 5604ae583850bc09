// What a frame of the Timeline panel costs: the built panel in headless Chromium, asking the built adapter.
// It needs dist/; run it alone to print the figures.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { DebugClient } from '@vscode/debugadapter-testsupport';
import { chromium } from 'playwright-core';
import { findChromium } from '../scripts/programs.mjs';

const dist = (name) => fileURLToPath(new URL(`../dist/${name}`, import.meta.url));
const WIDTH = 1000;
const ROUNDS = 15;
/** The shares of the run that are in view. The slowest is reported. */
const ZOOMS = [1, 0.1, 0.01, 0.003, 0.001];
const COLORS = ['charts-blue', 'charts-yellow', 'charts-purple', 'charts-green', 'charts-red', 'terminal-ansiCyan'];

const scriptFor = (collections) => `type Node { Node next; }
void churn() {
  while (gcCount() < ${collections}) {
    Node list = null;
    int i = 0;
    while (i < 40) { Node node = alloc(Node); node.next = list; list = node; i = i + 1; }
    object large = alloc(0, 2000 + gcCount() % 7 * 1000);
    gc();
  }
}
void main() { spawn(churn); churn(); }`;

/** Medians in milliseconds, for a short run and a long one. Without Chromium there is no `draw`. */
export async function measureTimeline() {
  const executablePath = findChromium();
  const browser = executablePath && (await chromium.launch({ executablePath }));
  try {
    const few = await measureRun(100, browser);
    const many = await measureRun(10_000, browser);
    return { 100: few, 10_000: many };
  } finally {
    if (browser) await browser.close();
  }
}

async function measureRun(collections, browser) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-bench-'));
  const program = path.join(folder, 'collections.gcs');
  fs.writeFileSync(program, scriptFor(collections));
  const adapter = spawn(process.execPath, [dist('cli.js'), 'dap']);
  const exited = once(adapter, 'exit');
  const client = new DebugClient('node', dist('cli.js'), 'tricolor');
  client.defaultTimeout = 300_000;
  client.connect(adapter.stdout, adapter.stdin);
  try {
    await client.initializeRequest();
    await client.launchRequest({ program, heap: '1M' });
    await client.setExceptionBreakpointsRequest({ filters: ['exit'] });
    await Promise.all([client.waitForEvent('stopped'), client.configurationDoneRequest()]);
    const ask = async (range) => (await client.customRequest('tricolor/timeline', { range, columns: WIDTH })).body;
    const { furthest } = await ask();
    const [requests, draws] = [[], []];
    for (const zoom of ZOOMS) {
      const range = { from: Math.floor(furthest * (1 - zoom)), to: furthest };
      const times = [];
      while (times.length < ROUNDS) {
        const start = performance.now();
        await ask(range);
        times.push(performance.now() - start);
      }
      requests.push(median(times));
      if (browser) draws.push(median(await timeDrawing(browser, range, await ask(range))));
    }
    return { request: Math.max(...requests), draw: browser ? Math.max(...draws) : undefined };
  } finally {
    adapter.stdin.end();
    await exited;
    fs.rmSync(folder, { recursive: true });
  }
}

/** From each answer's arrival in the page until the canvas's pixels can be read. */
async function timeDrawing(browser, range, view) {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 600 } });
  const theme = COLORS.map((name) => `--vscode-${name}: teal`).join(';');
  const plain = '--vscode-editor-foreground: black; --vscode-editor-background: white';
  await page.setContent(`<html style="${plain}; ${theme}"><body data-panel="timeline"></body></html>`);
  await page.addStyleTag({ path: dist('panels.css') });
  await page.evaluate((range) => {
    let state = { zoom: { heap: 'bench', range } };
    globalThis.sent = [];
    globalThis.acquireVsCodeApi = () => ({
      postMessage: (message) => globalThis.sent.push(message),
      getState: () => state,
      setState: (next) => (state = next),
    });
  }, range);
  await page.addScriptTag({ path: dist('panels.js') });
  const times = await page.evaluate(drawRepeatedly, { view, rounds: ROUNDS });
  await page.close();
  return times;
}

/** Runs in the page. */
async function drawRepeatedly({ view, rounds }) {
  const { document, MessageEvent, sent } = globalThis;
  const tell = (data) => globalThis.dispatchEvent(new MessageEvent('message', { data }));
  const times = [];
  for (let revision = 0; revision < rounds; revision++) {
    tell({ kind: 'show', heap: { id: 'bench', status: 'paused', revision, capabilities: [], namedCells: [] } });
    while (sent.at(-1)?.name !== 'timeline') await new Promise(globalThis.requestAnimationFrame);
    const start = performance.now();
    tell({ kind: 'result', id: sent.splice(0).at(-1).id, result: { ...view, status: `round ${revision}` } });
    while (!document.querySelector(`[aria-valuetext$="round ${revision}"]`)) await globalThis.scheduler.yield();
    document.querySelector('.plot canvas').getContext('2d').getImageData(0, 0, 1, 1);
    times.push(performance.now() - start);
  }
  return times;
}

function median(times) {
  return Number(times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(1));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(await measureTimeline());
