// Chrome DevTools' own heap snapshot engine, run in two worker threads as DevTools runs it.
import fs from 'node:fs';
import { once } from 'node:events';
import { MessageChannel, Worker } from 'node:worker_threads';

const ENGINE = new URL(
  '../node_modules/chrome-devtools-mcp/out/Default/gen/src/third_party/devtools-heap-snapshot-worker.js',
  import.meta.url,
);
const [LOADER, SNAPSHOT] = [1, 2];

/** Node 20 lacks `withResolvers`, and the engine would list every unreachable node. */
const START = `
  Promise.withResolvers ??= () => {
    const parts = {};
    parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
    return parts;
  };
  console.warn = () => {};
  import(${JSON.stringify(ENGINE)});
`;

async function startWorker() {
  const worker = new Worker(START, { eval: true, resourceLimits: { maxOldGenerationSizeMb: 8192 } });
  await once(worker, 'message');
  const call = (request, ports = []) =>
    new Promise((resolve, reject) => {
      const listen = (reply) => {
        if (reply.eventName) return;
        worker.off('message', listen).off('error', reject);
        if (reply.error) reject(new Error(reply.errorCallStack));
        else resolve(reply.result);
      };
      worker.on('message', listen).on('error', reject);
      worker.postMessage({ callId: 1, methodArguments: [], ...request }, ports);
    });
  return { call, stop: () => worker.terminate() };
}

export async function startDevTools() {
  const [first, second] = await Promise.all([startWorker(), startWorker()]);
  const onLoader = (methodName, ...methodArguments) =>
    first.call({ disposition: 'method', objectId: LOADER, methodName, methodArguments });
  return {
    /** From a file to retained sizes. */
    async open(file) {
      await first.call({ disposition: 'createLoader', objectId: LOADER });
      for await (const text of fs.createReadStream(file, { encoding: 'utf8', highWaterMark: 2 ** 20 })) {
        await onLoader('write', text);
      }
      await onLoader('close');
      const { port1, port2 } = new MessageChannel();
      await second.call({ disposition: 'setupForSecondaryInit', objectId: LOADER }, [port2]);
      const build = { disposition: 'factory', objectId: LOADER, newObjectId: SNAPSHOT, methodName: 'buildSnapshot' };
      await first.call(build, [port1]);
    },
    /** A field of the open snapshot, such as `retainedSizes`. */
    get: (methodName) => first.call({ disposition: 'getter', objectId: SNAPSHOT, methodName }),
    stop: () => Promise.all([first.stop(), second.stop()]),
  };
}
