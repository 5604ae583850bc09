import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

export function runCommand(args: string[], options: { cwd?: string; input?: string } = {}) {
  return spawnSync(process.execPath, [CLI, ...args], { ...options, encoding: 'utf8' });
}

/** A user's folder, with a space and an accent in its name, which lasts as long as the test file. */
export function useFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor é-')));
  afterAll(() => fs.rmSync(folder, { recursive: true }));
  return {
    folder,
    write(files: Record<string, string | Buffer>) {
      for (const [name, content] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
        fs.writeFileSync(path.join(folder, name), content);
      }
    },
    read: (name: string) => fs.readFileSync(path.join(folder, name), 'utf8'),
    tricolor: (...args: string[]) => runCommand(args, { cwd: folder }),
  };
}
