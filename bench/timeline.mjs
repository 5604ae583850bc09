// What a frame of the Timeline panel costs: the built panel in headless Chromium, asking the built adapter.
import { chromium } from 'playwright-core';
import { findChromium } from '../scripts/programs.mjs';
import { median, row, verdict } from './figures.mjs';
import { openPanel } from './panel-page.mjs';
import { timeToStop, withSession } from './session.mjs';
import { scriptFile } from './subjects.mjs';

const RUNS = [100, 10_000];
const FRAME_MS = 16.7;
const WIDTH = 1000;
const ROUNDS = 15;
/** The shares of the run that are in view. The slowest is reported. */
const ZOOMS = [1, 0.1, 0.01, 0.003, 0.001];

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

/** Without Chromium, drawing is left out. */
export async function benchTimeline() {
  const executablePath = findChromium();
  const browser = executablePath && (await chromium.launch({ executablePath }));
  try {
    row('collections', '', 'answer ms', 'draw ms', 'scrub ms');
    let last;
    for (const collections of RUNS) {
      last = await measureRun(collections, browser);
      row(`${collections}`, '', ...[last.answer, last.draw, last.scrub].map((time) => time?.toFixed(1) ?? '-'));
    }
    if (browser) console.log(`a frame of the longest run: ${last.draw.toFixed(1)} ms ${verdict(last.draw, FRAME_MS)}`);
  } finally {
    if (browser) await browser.close();
  }
}

/** Medians, in milliseconds. */
function measureRun(collections, browser) {
  return withSession({ program: scriptFile('collections', scriptFor(collections)), heap: '1M' }, async (client) => {
    await client.setExceptionBreakpointsRequest({ filters: ['exit'] });
    await timeToStop(client, () => client.configurationDoneRequest());
    const ask = async (range) => (await client.customRequest('tricolor/timeline', { range, columns: WIDTH })).body;
    const { furthest } = await ask();
    const [answers, draws, scrubs] = [[], [], []];
    for (const zoom of ZOOMS) {
      const range = { from: Math.floor(furthest * (1 - zoom)), to: furthest };
      const times = [];
      while (times.length < ROUNDS) {
        const start = performance.now();
        await ask(range);
        times.push(performance.now() - start);
      }
      answers.push(median(times));
      if (browser) draws.push(median(await timeDrawing(browser, range, await ask(range))));
    }
    // A drag from the run's end to its start.
    for (let left = ROUNDS - 1; left >= 0; left--) {
      const clock = Math.floor((furthest * left) / ROUNDS);
      scrubs.push(await timeToStop(client, () => client.customRequest('tricolor/jump', { clock })));
    }
    return { answer: Math.max(...answers), draw: browser ? Math.max(...draws) : undefined, scrub: median(scrubs) };
  });
}

/** From each answer's arrival in the page until the canvas's pixels can be read. */
async function timeDrawing(browser, range, view) {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 600 } });
  await openPanel(page, 'timeline', { zoom: { heap: 'bench', range } });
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
