// A run never returns to the event loop, so it writes synchronously: a stream would hold all its output in memory.
import fs from 'node:fs';

export const BAD_INPUT = 2;

const NAP = new Int32Array(new SharedArrayBuffer(4));

export function writeOutput(text: string): void {
  write(1, text);
}

export function writeError(text: string): void {
  write(2, text);
}

function write(descriptor: number, text: string): void {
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
  if (code !== 'EPIPE') writeError(`error: cannot write the output: ${message}\n`);
  process.exit(code === 'EPIPE' ? 0 : BAD_INPUT);
}
