import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { OUTPUT_EVENTS_SENT, REQUESTS_POSTED, type WorkerMessage, type WorkerRequest } from '../messages';

/** The worker's end of the link. It works from any depth of the machine's code, with no event loop. */
export class Mailbox {
  private served = 0;

  constructor(
    private readonly port: MessagePort,
    private readonly counters: Int32Array,
    private readonly answer: (request: WorkerRequest) => WorkerMessage,
  ) {}

  get hasRequest(): boolean {
    return Atomics.load(this.counters, REQUESTS_POSTED) !== this.served;
  }

  get outputEventsSent(): number {
    return Atomics.load(this.counters, OUTPUT_EVENTS_SENT);
  }

  /** Answers one request, if one comes in time. */
  serveNext(timeoutMs = Infinity): void {
    Atomics.wait(this.counters, REQUESTS_POSTED, this.served, timeoutMs);
    if (!this.hasRequest) return;
    this.served++;
    this.port.postMessage(this.answer(receiveMessageOnPort(this.port)!.message));
  }

  emit(event: string, body?: unknown): void {
    this.port.postMessage({ kind: 'event', event, body } satisfies WorkerMessage);
  }
}
