// node open-dump.mjs FILE [BUNDLE]: opens a dump with a bundle of server/dump/open.ts, or else with DevTools' engine.
// Prints what that cost, leaving out the loading of the code.
import { createHash } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { startDevTools } from './devtools.mjs';

const [file, bundle] = process.argv.slice(2);
const ours = bundle && (await import(pathToFileURL(bundle)));
const devTools = bundle ? undefined : await startDevTools();

const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
const analysis = await (ours ? ours.openDump(file) : devTools.open(file));
const seconds = (performance.now() - start) / 1000;
const { user, system } = process.cpuUsage(cpuAtStart);
const megabytes = process.resourceUsage().maxRSS / 1024;

const sizes = ours ? analysis.retainedSize : await devTools.get('retainedSizes');
const digest = createHash('sha1').update(sizes).digest('hex');
await devTools?.stop();
console.log(JSON.stringify({ seconds, cpu: (user + system) / 1e6, megabytes, digest, total: sizes[0] }));
