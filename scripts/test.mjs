// `npm test`: sets up what is missing, then runs every test. Arguments go to vitest.
import path from 'node:path';
import { installAndPackage } from './checkout.mjs';
import { findOrInstallCodeServer } from './code-server.mjs';
import { findChromium, ROOT, run } from './programs.mjs';

function whatEditorTestsLack() {
  if (!findChromium()) return 'Chromium or Chrome on PATH';
  if (!findOrInstallCodeServer()) return 'code-server on PATH, or micromamba to install it with';
  return undefined;
}

installAndPackage();

const lack = whatEditorTestsLack();
if (lack && process.env.CI === 'true') {
  console.error(`The real-editor tests need ${lack}.`);
  process.exit(1);
}

const vitest = path.join(ROOT, 'node_modules', 'vitest', 'vitest.mjs');
process.exitCode = run(process.execPath, [
  vitest,
  'run',
  ...(lack ? ['--project=unit'] : []),
  ...process.argv.slice(2),
]);
if (lack) console.warn(`Skipped the real-editor tests: they need ${lack}.`);
