// How long a user waits for the debug adapter.
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from './figures.mjs';
import { timeToStop, withSession } from './session.mjs';
import { here, scriptFile } from './subjects.mjs';

const EXAMPLE = here('../examples/01-first-collection.gcs');
const ROUNDS = 9;
/** Long enough for the loop to be compiled. */
const RUN_MS = 150;

const ENDLESS = {
  'a loop': 'void main() { print("go"); int i = 0; while (true) { i = i + 1; } }',
  printing: 'void main() { int i = 0; while (true) { print("line ", i); i = i + 1; } }',
  collecting: `type Node { Node next; }
void main() {
  Node list = null;
  int i = 0;
  while (i < 1000000) { Node node = alloc(Node); node.next = list; list = node; i = i + 1; }
  print("go");
  while (true) { gc(); }
}`,
};

export async function benchAdapter() {
  const starts = [];
  for (let round = 0; round < ROUNDS; round++) starts.push(await timeFirstStop());
  console.log(`from starting the adapter to the first stop: ${median(starts).toFixed(0)} ms`);
  for (const [name, text] of Object.entries(ENDLESS))
    console.log(`a pause during ${name}: ${median(await timePauses(text)).toFixed(0)} ms`);
}

function timeFirstStop() {
  const start = performance.now();
  return withSession({ program: EXAMPLE }, async (client) => {
    await timeToStop(client, () => client.configurationDoneRequest());
    return performance.now() - start;
  });
}

function timePauses(text) {
  return withSession({ program: scriptFile('endless', text) }, async (client) => {
    await client.setExceptionBreakpointsRequest({ filters: [] });
    await Promise.all([client.waitForEvent('output'), client.configurationDoneRequest()]);
    const times = [];
    while (times.length < ROUNDS) {
      await sleep(RUN_MS);
      times.push(await timeToStop(client, () => client.pauseRequest({ threadId: 1 })));
      await client.continueRequest({ threadId: 1 });
    }
    return times;
  });
}
