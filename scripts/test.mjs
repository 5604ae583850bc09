// `npm test`: sets up what is missing, then runs every test. Arguments go to vitest.
import path from 'node:path';
import { installAndPackage } from './checkout.mjs';
import { findOrInstallCodeServer } from './code-server.mjs';
import { findOrInstall } from './conda.mjs';
import { findChromium, ROOT, run } from './programs.mjs';
import { BUN, JDK } from './runtimes.mjs';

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

const vitest = path.join(ROOT, 'node_modules', 'vitest', 'vitest.mjs');
process.exitCode = run(process.execPath, [
  vitest,
  'run',
  ...(lack ? ['--project=!editor'] : []),
  ...process.argv.slice(2),
]);
for (const tests of skipped) console.warn(`Skipped ${tests}.`);
