import { execFileSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { defineConfig } from 'vitest/config';
import { ROOT } from './scripts/programs.mjs';

const [SOURCE, BUILT] = ['core', 'dist/proof/core'].map((folder) => path.join(ROOT, folder, path.sep));

/** Tests import `core` as the build makes it: with its plain forms, and without the getters that slow Vitest's own modules. */
const builtCore = {
  name: 'built-core',
  enforce: 'pre',
  configureServer: () => void execFileSync(process.execPath, [path.join(ROOT, 'scripts/build.mjs'), 'core']),
  async resolveId(specifier, importer) {
    const resolved = await this.resolve(specifier, importer);
    const file = path.normalize(resolved?.id ?? '');
    return file.startsWith(SOURCE) ? BUILT + file.slice(SOURCE.length).replace(/\.ts$/, '.mjs') : resolved;
  },
};

export default defineConfig({
  test: {
    maxWorkers: os.availableParallelism(),
    projects: [
      {
        plugins: [builtCore],
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/editor/**'],
          testTimeout: 60_000,
          server: { deps: { external: [/dist\/proof\/core\//] } },
        },
      },
      {
        test: {
          name: 'editor',
          include: ['test/editor/**/*.test.ts'],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 120_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
