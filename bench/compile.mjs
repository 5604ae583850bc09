// How the time to compile a script grows with its length, up to the limit.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { median, row, verdict } from './figures.mjs';
import { here } from './subjects.mjs';

const [SHORT, LONG] = [245_000, 980_000];

/** Each gives the Nth function of a script. */
const SHAPES = {
  usual: (n) =>
    `int f${n}(T a, int n) {\n  int k = 0;\n  while (k < n) { if (a.next != null) { a = a.next; } k = k + 1; }\n` +
    `  T b = alloc(T); b.v = k * 2;\n  return b.v;\n}\n`,
  'long sums': (n) => `int f${n}(int x) { return ${'x+'.repeat(490)}x; }\n`,
  'long tests': (n) => `boolean f${n}(int x, T t) { return ${'x>0&&t.v>0&&'.repeat(120)}true; }\n`,
};

export function benchCompile({ rounds }) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-bench-'));
  const file = path.join(folder, 'long.gcs');
  const time = (shape, length) => {
    let text = 'type T { T next; int v; }\nvoid main() {}\n';
    for (let n = 0; text.length < length; n++) text += shape(n);
    fs.writeFileSync(file, text);
    const once = () => {
      const start = performance.now();
      execFileSync(process.execPath, [here('../dist/cli.js'), 'run', file]);
      return performance.now() - start;
    };
    return median(Array.from({ length: rounds }, once));
  };
  try {
    row('script', '', '245 KB ms', '980 KB ms', 'ratio');
    for (const [name, shape] of Object.entries(SHAPES)) {
      const [empty, ...times] = [0, SHORT, LONG].map((length) => time(shape, length));
      const [short, long] = times.map((each) => each - empty);
      row(name, '', short.toFixed(0), long.toFixed(0), (long / short).toFixed(2), ` ${verdict(long / short, 4.5)}`);
    }
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
