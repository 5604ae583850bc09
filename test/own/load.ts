// The loader in this process, which spares a test the start of a command.
import path from 'node:path';
import fs from 'node:fs';
import os from 'node:os';
import { vi } from 'vitest';
import type { Subject } from '../../core/check/trial';
import { loadCollector } from '../../server/own/load';

vi.mock('../../server/own/translator', async () => {
  const module = await import('../../server/own/translate');
  return { translator: () => module };
});

export function subjectOf(source: string, { name = 'mine.ts', forDebugger = false } = {}): Subject {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-own-'));
  try {
    const file = path.join(folder, name);
    fs.writeFileSync(file, source);
    const own = loadCollector(file, { forDebugger, log: () => {} });
    return { own, definition: own, flags: new Map([['collector', file]]) };
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
