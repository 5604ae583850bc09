import type { Worker } from 'node:worker_threads';

/** Settles when the thread has ended. If it died, with words that follow its name in a sentence: `ran out of memory`. */
export function deathOf(worker: Worker): Promise<string | undefined> {
  return new Promise((resolve) => {
    worker.on('error', (error: NodeJS.ErrnoException | undefined) =>
      resolve(error?.code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'ran out of memory' : `failed (${error?.message ?? error})`),
    );
    worker.on('exit', (status) => resolve(status === 0 ? undefined : `ended with status ${status}`));
  });
}
