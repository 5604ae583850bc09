import { execFileSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { defineConfig } from 'vitest/config';
import { ROOT } from './scripts/programs.mjs';
import { RESULTS } from './scripts/test-results.mjs';

const [SOURCE, BUILT] = ['core', 'dist/proof/core'].map((folder) => path.join(ROOT, folder, path.sep));

/** Tests import `core` as the build makes it: with its plain forms, and without the getters that slow Vitest's own modules. */
const builtCore = {
  name: 'built-core',
  enforce: 'pre',
  async resolveId(specifier, importer) {
    const resolved = await this.resolve(specifier, importer);
    const file = path.normalize(resolved?.id ?? '');
    return file.startsWith(SOURCE) ? BUILT + file.slice(SOURCE.length).replace(/\.ts$/, '.mjs') : resolved;
  },
};

execFileSync(process.execPath, [path.join(ROOT, 'scripts/build.mjs'), 'core']);

/** Reading extra certificates doubles the start of each Node that a test starts. Only installing needs them. */
const env = { NODE_EXTRA_CA_CERTS: '' };

const onCore = (test) => ({
  plugins: [builtCore],
  test: {
    testTimeout: 60_000,
    env,
    unstubEnvs: true,
    server: { deps: { external: [/dist\/proof\/core\//] } },
    ...test,
  },
});
/** These replace modules. The rest share their process, which saves loading and warming up `core` for each file. */
const MOCKING = ['test/own/**/*.test.ts', 'test/check/**/*.test.ts'];

export default defineConfig({
  test: {
    reporters: ['default', ['json', { outputFile: RESULTS }]],
    maxWorkers: os.availableParallelism(),
    projects: [
      onCore({
        name: 'unit',
        include: ['test/**/*.test.ts'],
        exclude: ['test/editor/**', 'test/package/**', ...MOCKING],
        isolate: false,
      }),
      onCore({ name: 'mocking', include: MOCKING }),
      {
        // Beside the editors, which wait much and do not read dist/: an older npm builds it again as it packs.
        test: {
          name: 'package',
          include: ['test/package/**/*.test.ts'],
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
          testTimeout: 120_000,
          hookTimeout: 400_000,
        },
      },
      {
        test: {
          name: 'editor',
          env,
          include: ['test/editor/**/*.test.ts'],
          // An editor spends half its time waiting.
          maxWorkers: 2,
          // A worker keeps its server and browser from one file to the next.
          isolate: false,
          sequence: { groupOrder: 1 },
          testTimeout: 120_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
