import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { OUTPUT_EVENTS_SENT, REQUESTS_POSTED, type WorkerMessage, type WorkerRequest } from '../messages';

interface Server {
  /** Replies through `send`, now or later. */
  serve(request: WorkerRequest): void;
  /** Does a little towards the replies that it owes, and says in how many milliseconds there will be more to do. */
  workAhead(): number;
}

/** The worker's end of the link. It works from any depth of the machine's code, with no event loop. */
export class Mailbox {
  private served = 0;

  constructor(
    private readonly port: MessagePort,
    private readonly counters: Int32Array,
    readonly server: Server,
  ) {}

  get hasRequest(): boolean {
    return Atomics.load(this.counters, REQUESTS_POSTED) !== this.served;
  }

  get outputEventsSent(): number {
    return Atomics.load(this.counters, OUTPUT_EVENTS_SENT);
  }

  /** Answers one request, if one comes in time. */
  serveNext(timeoutMs = Infinity): void {
    while (!this.hasRequest) {
      const idleMs = this.server.workAhead();
      Atomics.wait(this.counters, REQUESTS_POSTED, this.served, Math.min(idleMs, timeoutMs));
      if (idleMs >= timeoutMs && !this.hasRequest) return;
    }
    this.served++;
    this.server.serve(receiveMessageOnPort(this.port)!.message);
  }

  send(message: WorkerMessage): void {
    this.port.postMessage(message);
  }

  emit(event: string, body?: unknown): void {
    this.send({ kind: 'event', event, body });
  }
}
