import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';

export { addWeakMapEntry, snapshotOf } from './made-up';

/** A folder that lasts as long as the test file. Returns the path of a name in it, having written `content` if any. */
export function scratchFiles() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-dumps-'));
  afterAll(() => fs.rmSync(folder, { recursive: true }));
  return (name, content) => {
    const file = path.join(folder, name);
    if (content !== undefined) fs.writeFileSync(file, content);
    return file;
  };
}
