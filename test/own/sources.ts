// Collectors as a user would have them: in a folder with nothing installed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

const read = (file: string) => fs.readFileSync(new URL(file, import.meta.url), 'utf8');
const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export const MARK_COMPACT = read('../../examples/collectors/mark-compact.ts');
export const STARTER = read('../../examples/collectors/starter.ts');
export const TRY = read('../../examples/collectors/try.gcs');
export const CHENEY = read('./cheney.js');

export function changed(from: string, to: string, source = MARK_COMPACT): string {
  if (!source.includes(from)) throw new Error(`the collector has no ${from}`);
  return source.replace(from, () => to);
}

export function lineOf(text: string, source = MARK_COMPACT): number {
  const index = source.split('\n').findIndex((line) => line.includes(text));
  if (index < 0) throw new Error(`the collector has no ${text}`);
  return index + 1;
}

export function useFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor own é-')));
  afterAll(() => fs.rmSync(folder, { recursive: true }));
  return {
    folder,
    write(files: Record<string, string>) {
      for (const [name, text] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
        fs.writeFileSync(path.join(folder, name), text);
      }
    },
    read: (name: string) => fs.readFileSync(path.join(folder, name), 'utf8'),
    tricolor: (...args: string[]) => spawnSync(process.execPath, [CLI, ...args], { cwd: folder, encoding: 'utf8' }),
  };
}
