// Paths as a message shows them.
import path from 'node:path';

/** Relative to the working folder, if it is inside that. */
export function shortPath(file: string): string {
  const relative = path.relative('.', file);
  return relative.startsWith('..') ? file : relative;
}

/** A path that works when pasted into a shell in this folder. */
export function asArgument(file: string): string {
  const shown = shortPath(file);
  return /[^\w./\\:-]/.test(shown) ? `"${shown}"` : shown;
}
