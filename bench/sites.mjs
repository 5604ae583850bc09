// What the allocation sites' counts add to a stop, on a 64 MB heap of 2 million objects. It needs dist/.
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { DebugClient } from '@vscode/debugadapter-testsupport';
import manifest from '../package.json' with { type: 'json' };

const [CLI, program] = ['../dist/cli.js', 'two-million.gcs'].map((file) =>
  fileURLToPath(new URL(file, import.meta.url)),
);

/** In milliseconds. Every stop asks for the overview, so the ratio to that is what the counts add. */
export async function measureSites(collector) {
  const adapter = spawn(process.execPath, [CLI, 'dap']);
  const client = Object.assign(new DebugClient('node', CLI, 'tricolor'), { defaultTimeout: 120_000 });
  const time = async (request) => {
    const start = performance.now();
    await client.customRequest(`tricolor/${request}`, {});
    return Math.round(performance.now() - start);
  };
  try {
    client.connect(adapter.stdout, adapter.stdin);
    await client.initializeRequest();
    await client.launchRequest({ program, collector, heap: '64M' });
    await client.setExceptionBreakpointsRequest({ filters: ['exit'] });
    await Promise.all([client.waitForEvent('stopped'), client.configurationDoneRequest()]);
    const [overview, sites] = [await time('overview'), await time('sites')];
    return { collector, overview, sites, ratio: Number((sites / overview).toFixed(2)) };
  } finally {
    adapter.stdin.end();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { properties } = manifest.contributes.debuggers[0].configurationAttributes.launch;
  for (const collector of properties.collector.enum) console.log(await measureSites(collector));
}
