import { type ChildProcess, fork } from 'node:child_process';
import type { DumpProgress, FromHolder, HolderRequests, ToHolder } from '../../protocol/dump-viewer';
import { AS_NODE } from '../as-node';
import { endOf } from '../process-end';

interface Asker {
  resolve(result: unknown): void;
  reject(error: Error): void;
  onProgress?(progress: DumpProgress): void;
}

/** The process that holds a dump, on the editor's executable so that no Node is needed on PATH. */
export class HolderProcess {
  private readonly child: ChildProcess;
  private readonly waiting = new Map<number, Asker>();
  private nextId = 0;
  private ending?: Error;

  /** `onLost` is told why, if the process ends without being asked to. */
  constructor(bundle: string, onLost: (reason: string) => void) {
    const env = { ...process.env, ...AS_NODE };
    this.child = fork(bundle, { env, execArgv: [], stdio: ['ignore', 'ignore', 'pipe', 'ipc'] });
    void endOf(this.child).then(({ how }) => {
      if (this.ending) return;
      const reason = `the process that held the dump ${how}`;
      this.end(reason);
      onLost(reason);
    });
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
