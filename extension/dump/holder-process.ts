import { type ChildProcess, fork } from 'node:child_process';
import type { DumpProgress, FromHolder, HolderRequests, ToHolder } from '../../protocol/dump-viewer';

interface Asker {
  resolve(result: unknown): void;
  reject(error: Error): void;
  onProgress?(progress: DumpProgress): void;
}

const KEPT_COMPLAINT_LENGTH = 8000;

/** The process that holds a dump, on the editor's executable so that no Node is needed on PATH. */
export class HolderProcess {
  private readonly child: ChildProcess;
  private readonly waiting = new Map<number, Asker>();
  private nextId = 0;
  private ending?: Error;

  /** `onLost` is told why, if the process ends without being asked to. */
  constructor(bundle: string, onLost: (reason: string) => void) {
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
    this.child = fork(bundle, { env, execArgv: [], stdio: ['ignore', 'ignore', 'pipe', 'ipc'] });
    const lose = (reason: string): void => {
      if (this.ending) return;
      this.end(reason);
      onLost(reason);
    };
    let complaint = '';
    this.child.stderr?.on('data', (text) => (complaint = (complaint + text).slice(-KEPT_COMPLAINT_LENGTH)));
    this.child.on('error', ({ message }) => lose(`the process that holds the dump could not run: ${message}`));
    this.child.on('close', (status, signal) => lose(describeEnd(status, signal, complaint)));
    this.child.on('message', (message: FromHolder) => {
      const asker = this.waiting.get(message.id);
      if (message.kind === 'progress') return asker?.onProgress?.(message.progress);
      this.waiting.delete(message.id);
      if (message.kind === 'result') asker?.resolve(message.result);
      else asker?.reject(new Error(message.message));
    });
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  request<Name extends keyof HolderRequests>(
    name: Name,
    args: HolderRequests[Name]['args'],
    onProgress?: Asker['onProgress'],
  ): Promise<HolderRequests[Name]['result']> {
    return new Promise((resolve, reject) => {
      if (this.ending) throw this.ending;
      const id = this.nextId++;
      this.waiting.set(id, { resolve, reject, onProgress });
      // Sending fails only as the process ends, which settles the request.
      this.child.send({ id, name, args } satisfies ToHolder, () => {});
    });
  }

  /** At once, whatever it is doing. Every request fails with `reason` from now on. */
  end(reason: string): void {
    this.ending ??= new Error(reason);
    this.child.kill('SIGKILL');
    for (const { reject } of this.waiting.values()) reject(this.ending);
    this.waiting.clear();
  }
}

function describeEnd(status: number | null, signal: string | null, complaint: string): string {
  const subject = 'the process that held the dump';
  if (/out of memory/i.test(complaint)) return `${subject} ran out of memory`;
  if (signal === 'SIGKILL') return `${subject} was killed, as happens when the system runs short of memory`;
  const error = /^\w*Error\b.*/m.exec(complaint)?.[0];
  return `${subject} ended with ${signal ?? `status ${status}`}${error ? ` (${error})` : ''}`;
}
