// How long a user waits for the debug adapter. It needs dist/; run it alone to print the figures.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { DebugClient } from '@vscode/debugadapter-testsupport';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const EXAMPLE = fileURLToPath(new URL('../examples/01-first-collection.gcs', import.meta.url));
const ROUNDS = 9;
/** Long enough for the loop to be compiled. */
const RUN_MS = 150;

const LOOP = 'void main() { print("go"); int i = 0; while (true) { i = i + 1; } }';
const PRINT_LOOP = 'void main() { int i = 0; while (true) { print("line ", i); i = i + 1; } }';
const COLLECTING = `type Node { Node next; }
void main() {
  Node list = null;
  int i = 0;
  while (i < 1000000) { Node node = alloc(Node); node.next = list; list = node; i = i + 1; }
  print("go");
  while (true) { gc(); }
}`;

/** Medians, in milliseconds. */
export async function measureAdapter() {
  const starts = [];
  for (let round = 0; round < ROUNDS; round++) starts.push(await timeFirstStop());
  return {
    firstStop: median(starts),
    pause: median(await timePauses(LOOP)),
    pauseWhilePrinting: median(await timePauses(PRINT_LOOP)),
    pauseWhileCollecting: median(await timePauses(COLLECTING)),
  };
}

/** From starting the process to the first phase stop. */
function timeFirstStop() {
  const start = performance.now();
  return withAdapter(EXAMPLE, async (client) => {
    await Promise.all([client.waitForEvent('stopped'), client.configurationDoneRequest()]);
    return performance.now() - start;
  });
}

/** From each `pause` request to its `stopped` event. */
async function timePauses(text) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-bench-'));
  const program = path.join(folder, 'endless.gcs');
  fs.writeFileSync(program, text);
  const pauseRepeatedly = async (client) => {
    await client.setExceptionBreakpointsRequest({ filters: [] });
    await Promise.all([client.waitForEvent('output'), client.configurationDoneRequest()]);
    const times = [];
    while (times.length < ROUNDS) {
      await sleep(RUN_MS);
      const start = performance.now();
      await Promise.all([client.waitForEvent('stopped'), client.pauseRequest({ threadId: 1 })]);
      times.push(performance.now() - start);
      await client.continueRequest({ threadId: 1 });
    }
    return times;
  };
  return withAdapter(program, pauseRepeatedly).finally(() => fs.rmSync(folder, { recursive: true }));
}

async function withAdapter(program, use) {
  const adapter = spawn(process.execPath, [CLI, 'dap']);
  const exited = once(adapter, 'exit');
  const client = new DebugClient('node', CLI, 'tricolor');
  client.defaultTimeout = 30_000;
  client.connect(adapter.stdout, adapter.stdin);
  try {
    await client.initializeRequest();
    await client.launchRequest({ program });
    return await use(client);
  } finally {
    adapter.stdin.end();
    await exited;
  }
}

function median(times) {
  return Number(times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(1));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(await measureAdapter());
