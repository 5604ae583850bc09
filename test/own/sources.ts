// Collectors as a user would have them: in a folder with nothing installed.
import fs from 'node:fs';

const read = (file: string) => fs.readFileSync(new URL(file, import.meta.url), 'utf8');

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
