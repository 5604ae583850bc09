import type { ChildProcess } from 'node:child_process';

const KEPT_COMPLAINT_LENGTH = 8000;

export interface ProcessEnd {
  readonly isClean: boolean;
  /** Follows the process's name in a sentence: `ran out of memory`. */
  readonly how: string;
  /** The last that it wrote to standard error. */
  readonly complaint: string;
}

/** Settles once a helper process has ended and all its output has been read, or it has failed to start. */
export function endOf(child: ChildProcess): Promise<ProcessEnd> {
  let complaint = '';
  child.stderr?.on('data', (text) => (complaint = (complaint + text).slice(-KEPT_COMPLAINT_LENGTH)));
  return new Promise((resolve) => {
    child.on('error', ({ message }) => resolve({ isClean: false, how: `could not run: ${message}`, complaint }));
    child.on('close', (status, signal) =>
      resolve({ isClean: status === 0, how: describeEnd(status, signal, complaint), complaint }),
    );
  });
}

function describeEnd(status: number | null, signal: string | null, complaint: string): string {
  if (/out of memory/i.test(complaint)) return 'ran out of memory';
  if (signal === 'SIGKILL') return 'was killed, as happens when the system runs short of memory';
  const error = /^\w*Error\b.*/m.exec(complaint)?.[0];
  return `ended with ${signal ?? `status ${status}`}${error ? ` (${error})` : ''}`;
}
