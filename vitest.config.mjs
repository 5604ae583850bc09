import { defineConfig } from 'vitest/config';
import { addPlainForms, PROTOCOL_SOURCES } from './scripts/erase-steps.mjs';

const plainForms = {
  name: 'plain-forms',
  enforce: 'pre',
  transform(text, file) {
    if (!PROTOCOL_SOURCES.test(file) || file.includes('/test/')) return undefined;
    const output = addPlainForms(text, file);
    return { code: output.toString(), map: output.generateMap({ hires: true }) };
  },
};

export default defineConfig({
  test: {
    projects: [
      {
        plugins: [plainForms],
        test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/editor/**'], testTimeout: 60_000 },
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
