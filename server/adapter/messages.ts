// What passes between the adapter's main thread and the worker that runs the machine.

export interface WorkerRequest {
  readonly id: number;
  readonly command: string;
  readonly args: unknown;
}

export type WorkerMessage =
  | { readonly kind: 'result'; readonly id: number; readonly body: unknown }
  | { readonly kind: 'error'; readonly id: number; readonly message: string }
  | { readonly kind: 'event'; readonly event: string; readonly body: unknown };

/** Indices into the Int32Array that the two share, since the worker never returns to its event loop. */
export const REQUESTS_POSTED = 0;
export const OUTPUT_EVENTS_SENT = 1;
export const SHARED_COUNTERS = 2;
