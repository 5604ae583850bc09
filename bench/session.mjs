// A debug session with the built adapter.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { DebugClient } from '@vscode/debugadapter-testsupport';
import { CLI, here } from './subjects.mjs';

/**
 * Calls `use` with a client that has sent `launch`, and not yet `configurationDone`, and with a function that gives the
 * adapter's CPU time and peak size so far.
 */
export async function withSession(launch, use) {
  const adapter = spawn(process.execPath, ['--require', here('usage.cjs'), CLI, 'dap'], {
    stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
  });
  const usage = async () => {
    adapter.send('usage');
    return (await once(adapter, 'message'))[0];
  };
  const exited = once(adapter, 'exit');
  const client = new DebugClient('node', CLI, 'tricolor');
  client.defaultTimeout = 120_000;
  client.connect(adapter.stdout, adapter.stdin);
  try {
    await client.initializeRequest({ adapterID: 'tricolor', pathFormat: 'path', supportsProgressReporting: true });
    await client.launchRequest(launch);
    return await use(client, usage);
  } finally {
    adapter.stdin.end();
    await exited;
  }
}

/** Milliseconds from the request to the stop that it leads to. */
export async function timeToStop(client, request) {
  const start = performance.now();
  await Promise.all([once(client, 'stopped'), request()]);
  return performance.now() - start;
}
