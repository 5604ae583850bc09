import fs from 'node:fs';
import { formatBytes, KB, MB } from '../core/heap/address';

/** A file or a folder cannot be read, written or used. The message says why, and is for the user. */
export class FileError extends Error {}

/** For a script this is far above the compiler's own limit, which gives the better message. */
export const MAX_FILE_BYTES = 64 * MB;
export const TOO_LARGE = `it has more than the ${formatBytes(MAX_FILE_BYTES)} that a script or a saved file may have`;
const NOT_TEXT = 'it is not UTF-8 text; save it as UTF-8';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  ERR_ENCODING_INVALID_ENCODED_DATA: NOT_TEXT,
};

export function reasonFor(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

export function readScript(path: string): string {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(readWithinLimit(path));
    // UTF-16 with no byte-order mark is valid UTF-8, with a zero after each letter.
    if (text.includes('\0')) throw new Error(NOT_TEXT);
    return text;
  } catch (error) {
    throw new FileError(`cannot read ${path}: ${reasonFor(error)}`);
  }
}

/** Piece by piece, because a pipe has no size to ask for. */
function readWithinLimit(path: string): Buffer {
  const descriptor = fs.openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(64 * KB);
    const pieces: Buffer[] = [];
    for (let total = 0; total <= MAX_FILE_BYTES;) {
      const count = fs.readSync(descriptor, buffer);
      if (count === 0) return Buffer.concat(pieces);
      pieces.push(Buffer.from(buffer.subarray(0, count)));
      total += count;
    }
    throw new Error(TOO_LARGE);
  } finally {
    fs.closeSync(descriptor);
  }
}
