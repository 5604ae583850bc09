// A stop on a 1 GB heap with 10 million objects: the built adapter, and the built block map in headless Chromium.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { WebSocketServer } from 'ws';
import { findChromium } from '../scripts/programs.mjs';
import { row, verdict } from './figures.mjs';
import { openPanel } from './panel-page.mjs';
import { timeToStop, withSession } from './session.mjs';
import { scriptFile } from './subjects.mjs';

/** For tuning, BIG_STOP_SCALE=0.1 shrinks both the heap and the objects' number. */
const SCALE = Number(process.env.BIG_STOP_SCALE ?? 1);
const OBJECTS = 10_000_000 * SCALE;
/** These keep half of the heap in reserve, and so get smaller objects. */
const COPYING = ['semispace', 'gencopy'];
const VIEWPORT = { width: 1000, height: 800 };
const PAN = { frames: 180, pixels: 40 };
const ASK_EVERY_MS = 50;
const TARGETS = { map: 200, frame: 17, verdict: 50, reach: 2000 };

/** A tree, in which each node also points to one of the last few thousand. `lost` is garbage. */
const scriptFor = (collector) => `object recent = alloc(4096, 0);
int made = 0;
object grow(int count) {
  if (count == 0) { return null; }
  object node = alloc(3, ${COPYING.includes(collector) ? 2 : 10});
  node.object[2] = recent.object[(made * 61) % 4096];
  recent.object[made % 4096] = node;
  made = made + 1;
  node.object[0] = grow((count - 1) / 2);
  node.object[1] = grow(count / 2);
  return node;
}
void main() {
  object tree = grow(${OBJECTS});
  gcWait();
  tracker lost = track(alloc(0, 1));
  made = 0;
  made = 1;
}`;
const STOP_LINE = 17;

/** Without Chromium, the map is left out. */
export async function benchBigStop({ collectors }) {
  const executablePath = findChromium();
  const browser = executablePath && (await chromium.launch({ executablePath }));
  const results = [];
  try {
    for (const collector of collectors) results.push(await measure(collector, browser));
  } finally {
    if (browser) await browser.close();
  }
  const show = (title, key, digits = 0) => row(...title, ...results.map((each) => each[key]?.toFixed(digits) ?? '-'));
  row('One round', '', ...collectors);
  show(['map', 'drawn ms'], 'map');
  show(['', 'page CPU ms'], 'mapCpu');
  show(['', 'counted ms'], 'counted');
  show(['panning', 'ms a frame'], 'frame', 1);
  show(['', 'page CPU ms'], 'frameCpu', 1);
  show(['', '% with gaps'], 'gaps');
  show(['verdict', 'ms'], 'verdict');
  show(['', 'CPU ms'], 'verdictCpu');
  show(['reachability', 'ms'], 'reach');
  show(['', 'CPU ms'], 'reachCpu');
  show(['', 'reports'], 'reports');
  show(['', 'others wait ms'], 'wait');
  show(['adapter', 'peak MB'], 'megabytes');
  for (const [key, most] of Object.entries(TARGETS)) {
    const worst = Math.max(...results.map((each) => each[key]));
    if (worst >= 0) console.log(`${key}: at worst ${worst.toFixed(1)} ms ${verdict(worst, most)}`);
  }
}

function measure(collector, browser) {
  const program = scriptFile('big-stop', scriptFor(collector));
  return withSession({ program, collector, heap: `${Math.round(1024 * SCALE)}M` }, async (client, usage) => {
    const ask = async (name, args = {}) => (await client.customRequest(`tricolor/${name}`, args)).body;
    await client.setExceptionBreakpointsRequest({ filters: [] });
    await client.setBreakpointsRequest({ source: { path: program }, breakpoints: [{ line: STOP_LINE }] });
    const page = browser && (await browser.newPage({ viewport: VIEWPORT }));
    const hangUp = page && (await connect(page, ask));
    await Promise.all([once(client, 'stopped'), client.configurationDoneRequest()]);
    const map = page && (await measureMap(page, ask));
    await hangUp?.();
    // Nothing is known yet at the next stop.
    await timeToStop(client, () => client.nextRequest({ threadId: 1 }));
    return { ...map, ...(await measureLiveness(client, ask, usage)), megabytes: (await usage()).megabytes };
  });
}

/** A socket stands in for the extension, which passes the panel's requests on. */
async function connect(page, ask) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (socket) =>
    socket.on('message', async (text) => {
      const { kind, id, name, args } = JSON.parse(text);
      if (kind !== 'request') return;
      const failed = ({ message }) => ({ kind: 'error', id, message });
      socket.send(JSON.stringify(await ask(name, args).then((result) => ({ kind: 'result', id, result }), failed)));
    }),
  );
  await once(server, 'listening');
  await openPanel(page, 'blockMap');
  await page.evaluate(async (port) => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}`);
    globalThis.post = (message) => socket.send(JSON.stringify(message));
    socket.onmessage = ({ data }) => globalThis.dispatchEvent(new MessageEvent('message', { data: JSON.parse(data) }));
    await new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
    // As in the editor, the panel says that the script is running until it stops.
    const heap = { id: 'bench', status: 'running', revision: 0, capabilities: [], namedCells: [] };
    globalThis.dispatchEvent(new MessageEvent('message', { data: { kind: 'show', heap } }));
  }, server.address().port);
  return () => page.close().then(() => server.close());
}

/** From the stop on, with the requests that the editor makes before the panels hear of it. */
async function measureMap(page, ask) {
  const start = performance.now();
  const tools = await page.context().newCDPSession(page);
  await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const pageCpuMs = async () =>
    1000 * (await tools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const [, { capabilities, focus }] = await Promise.all([ask('inlineVerdicts'), ask('overview')]);
  const sites = ask('sites');
  const heap = { id: 'bench', status: 'paused', revision: 1, capabilities, namedCells: [], selection: focus };
  await page.evaluate(showAndWait, heap);
  const [map, mapCpu] = [performance.now() - start, await pageCpuMs()];
  await Promise.all([sites, page.waitForSelector('.legend[aria-busy="false"]', { timeout: 0 })]);
  const counted = performance.now() - start;
  const before = await pageCpuMs();
  const panned = await page.evaluate(pan, PAN);
  return { map, mapCpu, counted, ...panned, frameCpu: ((await pageCpuMs()) - before) / PAN.frames };
}

/** Runs in the page, until the frame after the one in which every tile has its block. */
async function showAndWait(heap) {
  const { document, requestAnimationFrame } = globalThis;
  globalThis.dispatchEvent(new MessageEvent('message', { data: { kind: 'show', heap } }));
  while (!document.querySelector('.tile-grid canvas') || document.querySelector('.tile-grid[aria-busy=true]'))
    await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}

/** Runs in the page. A frame has a gap if a tile in or near the window is still without its block. */
async function pan({ frames, pixels }) {
  const { document, requestAnimationFrame } = globalThis;
  let gaps = 0;
  const start = await new Promise(requestAnimationFrame);
  let now = start;
  for (let frame = 0; frame < frames; frame++) {
    if (document.querySelector('.tile-grid[aria-busy=true]')) gaps++;
    globalThis.scrollBy(0, pixels);
    now = await new Promise(requestAnimationFrame);
  }
  return { frame: (now - start) / frames, gaps: (100 * gaps) / frames };
}

/** Of garbage, which only a trace of the whole heap can show to be so. Inline verdicts are asked for all the while. */
async function measureLiveness(client, ask, usage) {
  const timed = async (request) => {
    const [before, start] = [await usage(), performance.now()];
    const answer = await request();
    return { answer, ms: performance.now() - start, cpuMs: (await usage()).cpuMs - before.cpuMs };
  };
  const judged = await timed(async () => ask('verdict', await ask('find', { text: 'lost' })));
  let [reports, wait, isTracing] = [0, 0, true];
  for (const name of ['progressStart', 'progressUpdate']) client.on(name, () => reports++);
  const tracing = timed(() => ask('liveness', { cell: judged.answer.cell.id })).finally(() => (isTracing = false));
  for (await sleep(ASK_EVERY_MS); isTracing; await sleep(ASK_EVERY_MS)) {
    const start = performance.now();
    await ask('inlineVerdicts');
    wait = Math.max(wait, performance.now() - start);
  }
  const traced = await tracing;
  if (traced.answer.reachable !== false) throw new Error('The garbage was not found to be unreachable.');
  return { verdict: judged.ms, verdictCpu: judged.cpuMs, reach: traced.ms, reachCpu: traced.cpuMs, reports, wait };
}
