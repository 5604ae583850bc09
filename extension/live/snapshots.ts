// Takes snapshots of a paused program, for the dump process to read.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Disposable, ProgressLocation, TabInputText, ViewColumn, window } from 'vscode';
import { formatBytes } from '../../protocol/format';
import type { Dumps } from '../dump/dumps';
import type { Debuggee } from './debuggees';
import type { RemoteObject } from './program/inspector';
import { snapshotIdOf } from './program/snapshot';

/** A snapshot that has been read. Disposing of it ends its process and deletes its file. */
export interface Measured extends Disposable {
  retainedSize(id: string): Promise<number | undefined>;
}

interface Job {
  readonly file: string;
  readonly signal: AbortSignal;
  tell(message: string): void;
}

export class Snapshots implements Disposable {
  private folder: string | undefined;
  private count = 0;

  constructor(private readonly dumps: Dumps) {}

  /** Opens the dump editor at the object that `find` gives a handle for. */
  async explain(debuggee: Debuggee, find: (objectGroup: string) => Promise<RemoteObject>): Promise<void> {
    const { inspector } = debuggee.program;
    // A mistake is refused before the wait. The handle is gone by the collection that starts a snapshot.
    await inspector.withHandles(find);
    await this.take(debuggee, async ({ file }) => {
      const id = await inspector.withHandles(async (group) => snapshotIdOf(inspector, (await find(group)).objectId!));
      if (!id) throw new Error('That expression makes a new object each time. Choose one that the program holds.');
      await this.dumps.show(file, { fileId: `@${id}`, viewColumn: columnForPanel() });
    });
  }

  /** Nothing, if the user cancels. */
  measure(debuggee: Debuggee): Promise<Measured | undefined> {
    return this.take(debuggee, async ({ file, signal, tell }) => {
      const { dump, dispose } = this.dumps.hold(file);
      signal.addEventListener('abort', dispose);
      dump.onDidChange(() => {
        const { loading } = dump.shown;
        if (loading.status === 'opening') tell(`reading, ${percent(loading.fraction)}`);
      });
      await dump.ask('overview', {}).catch((error) => {
        dispose();
        throw error;
      });
      fs.rmSync(file);
      return {
        // An object can have an id and yet be newer than this snapshot, if another was taken since.
        retainedSize: (id) =>
          dump.ask('object', { fileId: `@${id}` }).then(
            ({ retainedSize }) => retainedSize,
            () => undefined,
          ),
        dispose,
      };
    });
  }

  dispose(): void {
    if (this.folder) fs.rmSync(this.folder, { recursive: true, force: true });
  }

  private async take<Result>(
    { program, session }: Debuggee,
    use: (job: Job) => Promise<Result>,
  ): Promise<Result | undefined> {
    this.folder ??= fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-'));
    const name = /[\p{L}\p{N}_-]{1,40}/u.exec(session.name)?.[0] ?? 'node';
    const file = path.join(this.folder, `${name}-${++this.count}.heapsnapshot`);
    const options = { location: ProgressLocation.Notification, title: 'Heap snapshot', cancellable: true };
    return window.withProgress(options, async (progress, token) => {
      const cancel = new AbortController();
      const { signal } = cancel;
      token.onCancellationRequested(() => cancel.abort());
      const tell = (message: string): void => progress.report({ message });
      try {
        await program.snapshot(file, {
          signal,
          onProgress: ({ fraction, bytes }) =>
            tell(bytes > 0 ? `${formatBytes(bytes - (bytes % 2 ** 20))} written` : `walking, ${percent(fraction)}`),
        });
        return await use({ file, signal, tell });
      } catch (error) {
        fs.rmSync(file, { force: true });
        if (signal.aborted) return undefined;
        throw error;
      }
    });
  }
}

/** With the timeline or an earlier snapshot, so that the source keeps its width. */
function columnForPanel(): ViewColumn {
  const group = window.tabGroups.all.findLast(({ activeTab }) => !(activeTab?.input instanceof TabInputText));
  return group?.viewColumn ?? ViewColumn.Beside;
}

function percent(fraction: number): string {
  return `${Math.floor(100 * fraction)}%`;
}
