// What the benchmarks run: the built product, on the workloads at several sizes.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const here = (name) => fileURLToPath(new URL(name, import.meta.url));
export const CLI = here('../dist/cli.js');

const manifest = JSON.parse(fs.readFileSync(here('../package.json'), 'utf8'));
export const COLLECTORS =
  manifest.contributes.debuggers[0].configurationAttributes.launch.properties.collector.anyOf[0].enum;

/** `history` is the smallest size that makes 10 million allocations. */
export const WORKLOADS = [
  { name: 'binary-trees', knob: 'maxDepth', standard: 14, large: 17, history: 16 },
  { name: 'splay', knob: 'steps', standard: 12000, large: 120000, history: 76000 },
  { name: 'graph-churn', knob: 'steps', standard: 200000, large: 2000000, history: 1420000 },
];

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

/** A script file that lasts as long as this process. */
export function scriptFile(name, text) {
  const file = path.join(scratch, `${name}.gcs`);
  fs.writeFileSync(file, text);
  return file;
}

export function scriptFor(workload, size) {
  const { name, knob, standard } = workload;
  const text = fs.readFileSync(here(`workloads/${name}.script`), 'utf8');
  return scriptFile(name, text.replace(`${knob} = ${standard};`, `${knob} = ${workload[size]};`));
}
