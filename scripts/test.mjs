// `npm test`: sets up what is missing, then runs every test. Arguments go to vitest.
import fs from 'node:fs';
import path from 'node:path';
import { installAndPackage } from './checkout.mjs';
import { findOrInstallCodeServer } from './code-server.mjs';
import { findOrInstall } from './conda.mjs';
import { findChromium, ROOT, run } from './programs.mjs';
import { BUN, JDK } from './runtimes.mjs';
import { failedFiles, RESULTS } from './test-results.mjs';

function whatEditorTestsLack() {
  if (!findChromium()) return 'Chromium or Chrome on PATH';
  if (!findOrInstallCodeServer()) return 'code-server on PATH, or micromamba to install it with';
  return undefined;
}

installAndPackage();

const lack = whatEditorTestsLack();
const skipped = [
  ...(lack ? [`the real-editor tests: they need ${lack}`] : []),
  ...[BUN, JDK]
    .filter((runtime) => !findOrInstall(runtime))
    .map(
      ({ tests, name, version }) => `${tests}: they need ${name} ${version} on PATH, or micromamba to install it with`,
    ),
];
if (skipped.length > 0 && process.env.CI === 'true') {
  for (const tests of skipped) console.error(`Cannot run ${tests}.`);
  process.exit(1);
}

const vitest = (...args) => run(process.execPath, [path.join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', ...args]);
fs.rmSync(RESULTS, { force: true });
process.exitCode = vitest(...(lack ? ['--project=!editor'] : []), ...process.argv.slice(2));

// An editor moves the focus when it likes. A file's tests are one sitting, so the whole file is what can be tried again.
const failed = failedFiles();
if (failed.length > 0 && failed.every((file) => file.startsWith(path.join('test', 'editor')))) {
  console.warn(`Only real-editor tests failed. Trying once more: ${failed.join(', ')}`);
  process.exitCode = vitest(...failed);
}
for (const tests of skipped) console.warn(`Skipped ${tests}.`);
