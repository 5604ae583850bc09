// A run never returns to the event loop, so it writes synchronously: a stream would hold all its output in memory.
import fs from 'node:fs';

export const BAD_INPUT = 2;

const NAP = new Int32Array(new SharedArrayBuffer(4));

/** Work that is over by then needs no progress. */
const FIRST_PROGRESS_MS = 500;
const PROGRESS_EVERY_MS = 100;

let nextProgressAt = FIRST_PROGRESS_MS;
let progressWidth = 0;

export function writeOutput(text: string): void {
  clearProgress();
  write(1, text);
}

export function writeError(text: string): void {
  clearProgress();
  write(2, text);
}

/**
 * Keeps one line of standard error up to date if that is a terminal, until other text or `clearProgress` removes it.
 * It can be called at any rate. It uses no escape sequence, so it has no colour and suits any console.
 */
export function showProgress(describe: () => string): void {
  const now = 1000 * process.uptime();
  if (now < nextProgressAt) return;
  const { isTTY, columns } = process.stderr;
  nextProgressAt = isTTY && process.env.TERM !== 'dumb' ? now + PROGRESS_EVERY_MS : Infinity;
  if (nextProgressAt === Infinity) return;
  // A line that wrapped could not be written over.
  const line = describe()
    .replace(/\p{Cc}/gu, ' ')
    .slice(0, (columns || 80) - 1)
    .padEnd(progressWidth);
  progressWidth = line.length;
  write(2, `\r${line}`);
}

export function clearProgress(): void {
  if (progressWidth > 0) write(2, `\r${' '.repeat(progressWidth)}\r`);
  progressWidth = 0;
}

function write(descriptor: 1 | 2, text: string): void {
  if (process.platform === 'win32') {
    // Its console would read bytes in a code page of its own.
    const stream = descriptor === 1 ? process.stdout : process.stderr;
    if (stream.isTTY) return void stream.write(text);
  }
  for (let bytes = Buffer.from(text); bytes.length > 0;) {
    try {
      bytes = bytes.subarray(fs.writeSync(descriptor, bytes));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // EAGAIN: the reader is behind, on a pipe that does not block.
      if (code !== 'EAGAIN') return descriptor === 1 ? giveUp(error as NodeJS.ErrnoException) : undefined;
      Atomics.wait(NAP, 0, 0, 1);
    }
  }
}

/** A reader that has gone, as `head` does, is no failure. */
function giveUp({ code, message }: NodeJS.ErrnoException): never {
  // Windows may say either.
  const hasGone = code === 'EPIPE' || code === 'EOF';
  if (!hasGone) writeError(`error: cannot write the output: ${message}\n`);
  process.exit(hasGone ? 0 : BAD_INPUT);
}
