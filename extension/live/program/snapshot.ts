import fs from 'node:fs';
import type { Inspector } from './inspector';

export interface SnapshotOptions {
  readonly signal?: AbortSignal;
  /** First V8 walks the heap, with `fraction` from 0 to 1; then it writes, with `bytes` so far. */
  onProgress?(progress: { fraction: number; bytes: number }): void;
}

const HEADER = '{"snapshot":{';
/** Tells our reader to leave out the debugger's references. Other tools pass over it. */
const NOTE = '"tricolor":{"version":1,"underDebugger":true},';

/** The chunks of two snapshots cannot be told apart, so each waits for the one before it, even a cancelled one. */
const underWay = new WeakMap<Inspector, Promise<unknown>>();

/** V8 cannot be stopped once it has begun: to cancel is to stop waiting, and to drop what still comes. */
export async function writeSnapshot(inspector: Inspector, file: string, options: SnapshotOptions = {}): Promise<void> {
  const { signal, onProgress } = options;
  let fail: (reason: unknown) => void;
  const failed = new Promise<never>((_, reject) => (fail = reject));
  signal?.throwIfAborted();
  signal?.addEventListener('abort', () => fail(signal.reason));
  await Promise.race([underWay.get(inspector), failed]);

  const descriptor = fs.openSync(file, 'w', 0o600);
  let bytes = 0;
  const listeners = [
    inspector.on<{ done: number; total: number }>('HeapProfiler.reportHeapSnapshotProgress', ({ done, total }) =>
      onProgress?.({ fraction: Math.min(1, done / total), bytes }),
    ),
    // Written at once, so that chunks never pile up in memory.
    inspector.on<{ chunk: string }>('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => {
      try {
        fs.writeFileSync(descriptor, bytes === 0 ? chunk.replace(HEADER, HEADER + NOTE) : chunk);
        onProgress?.({ fraction: 1, bytes: (bytes += chunk.length) });
      } catch (error) {
        fail(error);
      }
    }),
  ];
  const taken = inspector.send('HeapProfiler.takeHeapSnapshot', { reportProgress: true });
  underWay.set(inspector, Promise.allSettled([taken]));
  try {
    await Promise.race([failed, taken]).finally(() => {
      for (const stop of listeners) stop();
      fs.closeSync(descriptor);
    });
  } catch (error) {
    fs.rmSync(file, { force: true });
    throw error;
  }
}

/** The object's id in the last snapshot, unless it is newer than that. */
export async function snapshotIdOf(inspector: Inspector, objectId: string): Promise<string | undefined> {
  const { heapSnapshotObjectId: id } = await inspector.send<{ heapSnapshotObjectId: string }>(
    'HeapProfiler.getHeapObjectId',
    { objectId },
  );
  return id === '0' ? undefined : id;
}
