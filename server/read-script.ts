import fs from 'node:fs';

/** The file cannot be used; the message says why. */
export class UnreadableScript extends Error {}

/** Far above the compiler's own limit, which gives the better message; this only keeps a huge file out of memory. */
const MAX_FILE_BYTES = 64 * 2 ** 20;

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission denied',
  EISDIR: 'it is a folder',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text; save it as UTF-8',
};

export function reasonFor(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

export function readScript(path: string): string {
  let reason = 'it is too large to be a script';
  try {
    if (fs.statSync(path).size <= MAX_FILE_BYTES)
      return new TextDecoder('utf-8', { fatal: true }).decode(fs.readFileSync(path));
  } catch (error) {
    reason = reasonFor(error);
  }
  throw new UnreadableScript(`cannot read ${path}: ${reason}`);
}
