// Finds and runs other programs. Like everything that runs before `npm ci`, it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = path.resolve(fileURLToPath(new URL('..', import.meta.url)));

const SUFFIXES = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];

/** The path of the first of `names` that is on PATH. */
export function findOnPath(...names) {
  const directories = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  return names
    .flatMap((name) => directories.flatMap((directory) => SUFFIXES.map((end) => path.join(directory, name + end))))
    .find(isExecutable);
}

export function findChromium() {
  return findOnPath('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome');
}

export function isExecutable(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Runs a program in the checkout, on this terminal, and returns its exit status. */
export function run(program, args, options = {}) {
  const common = { cwd: ROOT, stdio: 'inherit', ...options };
  // Windows runs a batch file only through its shell.
  const result = program.endsWith('.cmd')
    ? spawnSync([program, ...args].map((word) => `"${word}"`).join(' '), { ...common, shell: true })
    : spawnSync(program, args, common);
  if (result.error) console.error(`Could not run ${program}: ${result.error.message}`);
  return result.status ?? 1;
}
