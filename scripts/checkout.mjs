// Takes a checkout, fresh or not, to an up-to-date dist/ and tricolor.vsix.
import fs from 'node:fs';
import path from 'node:path';
import { findOnPath, ROOT, run } from './programs.mjs';

export const VSIX = path.join(ROOT, 'tricolor.vsix');

export function installAndPackage() {
  ensureDependencies();
  // Building takes seconds, which is cheaper than ever running stale code.
  npm('run', '--silent', 'package');
}

export function ensureDependencies() {
  // No dependency needs its install script, and the package's own would only build twice.
  if (!dependenciesAreInstalled())
    npm('ci', '--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
}

/** Every version is pinned, so equality is the whole test. */
function dependenciesAreInstalled() {
  return Object.entries(manifestIn(ROOT).devDependencies).every(
    ([name, version]) => manifestIn(path.join(ROOT, 'node_modules', name))?.version === version,
  );
}

function manifestIn(directory) {
  const file = path.join(directory, 'package.json');
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined;
}

export function npm(...args) {
  const status = run(findOnPath('npm') ?? 'npm', args);
  if (status === 0) return;
  console.error(`\n"npm ${args.join(' ')}" failed.`);
  process.exit(status);
}
