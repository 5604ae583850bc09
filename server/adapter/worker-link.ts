import { Worker } from 'node:worker_threads';
import { deathOf } from '../worker-end';
import { OUTPUT_EVENTS_SENT, REQUESTS_POSTED, SHARED_COUNTERS, type WorkerMessage } from './messages';

export type Reply = { readonly body: unknown } | { readonly message: string };

interface WorkerListener {
  event(event: string, body: unknown): void;
  /** `how` follows the thread's name in a sentence. */
  crashed(how: string): void;
}

/** The main thread's end of the worker. It never waits for it, and every request gets one reply. */
export class WorkerLink {
  private readonly counters = new Int32Array(new SharedArrayBuffer(SHARED_COUNTERS * Int32Array.BYTES_PER_ELEMENT));
  private readonly pending = new Map<number, (reply: Reply) => void>();
  private readonly worker: Worker;
  private nextId = 0;
  private ended = false;

  constructor(
    file: string,
    private readonly listener: WorkerListener,
  ) {
    this.worker = new Worker(file, { workerData: this.counters });
    this.worker.on('message', (message: WorkerMessage) => this.receive(message));
    void deathOf(this.worker).then((how = 'ended without being asked to') => {
      if (this.ended) return;
      this.end();
      listener.crashed(how);
    });
  }

  /** A callback rather than a promise, so that a reply keeps its place among the events. */
  ask(command: string, args: unknown, answer: (reply: Reply) => void): void {
    if (this.ended) return answer({ message: 'The run is over.' });
    this.worker.postMessage({ id: this.nextId, command, args });
    this.pending.set(this.nextId++, answer);
    Atomics.add(this.counters, REQUESTS_POSTED, 1);
    Atomics.notify(this.counters, REQUESTS_POSTED);
  }

  /** Lets the worker send another output event. */
  outputSent(): void {
    Atomics.add(this.counters, OUTPUT_EVENTS_SENT, 1);
  }

  /** Works whatever the worker is doing. */
  end(): void {
    this.ended = true;
    void this.worker.terminate();
    for (const answer of this.pending.values()) answer({ message: 'The run is over.' });
    this.pending.clear();
  }

  private receive(message: WorkerMessage): void {
    if (this.ended) return;
    if (message.kind === 'event') return this.listener.event(message.event, message.body);
    this.pending.get(message.id)!(message);
    this.pending.delete(message.id);
  }
}
