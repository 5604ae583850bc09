// A client of the Chrome DevTools Protocol.
import { EventEmitter, once } from 'node:events';
import WebSocket from 'ws';

export interface RemoteObject {
  readonly type: string;
  readonly description?: string;
  readonly value?: unknown;
  /** Only for an object, a function or a symbol. It is a strong reference, until it or its group is released. */
  readonly objectId?: string;
}

interface Evaluation {
  readonly result: RemoteObject;
  readonly exceptionDetails?: { readonly text: string; readonly exception?: RemoteObject };
}

interface Property {
  readonly name: string;
  readonly value?: RemoteObject;
}

export interface Properties {
  readonly result: readonly Property[];
  readonly internalProperties?: readonly Property[];
}

interface Message {
  readonly id?: number;
  readonly method?: string;
  readonly params?: unknown;
  readonly result?: unknown;
  readonly error?: { readonly message: string };
}

const ENDED = 'The debugger is no longer connected to the program.';

export class Inspector {
  readonly closed: Promise<void>;
  private readonly events = new EventEmitter();
  private readonly waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  private nextId = 1;

  static async connect(url: string): Promise<Inspector> {
    // On loopback, compressing a snapshot costs more than sending it.
    const socket = new WebSocket(url, { perMessageDeflate: false });
    await once(socket, 'open');
    return new Inspector(socket);
  }

  private constructor(private readonly socket: WebSocket) {
    socket.on('message', (data) => this.receive(JSON.parse(String(data))));
    socket.on('error', () => socket.terminate());
    this.closed = new Promise((resolve) =>
      socket.on('close', () => {
        for (const { reject } of this.waiting.values()) reject(new Error(ENDED));
        resolve();
      }),
    );
  }

  send<Result = unknown>(method: string, params: object = {}): Promise<Result> {
    if (this.socket.readyState !== WebSocket.OPEN) return Promise.reject(new Error(ENDED));
    const id = this.nextId++;
    this.socket.send(JSON.stringify({ id, method, params }));
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** For the methods that run code. What the code throws is thrown here. */
  async run(method: string, params: object): Promise<RemoteObject> {
    const { result, exceptionDetails } = await this.send<Evaluation>(method, { silent: true, ...params });
    if (!exceptionDetails) return result;
    throw new Error((exceptionDetails.exception?.description ?? exceptionDetails.text).split('\n')[0]);
  }

  /** Releases the handles that `use` makes in the group that it is given, so that they keep nothing alive. */
  async withHandles<Result>(use: (objectGroup: string) => Promise<Result>): Promise<Result> {
    const objectGroup = `tricolor-${this.nextId++}`;
    try {
      return await use(objectGroup);
    } finally {
      await this.send('Runtime.releaseObjectGroup', { objectGroup });
    }
  }

  /** Returns the function that stops listening. */
  on<Params>(event: string, listener: (params: Params) => void): () => void {
    this.events.on(event, listener);
    return () => this.events.off(event, listener);
  }

  /** With the closing handshake: Node 20 can crash when a debugger's socket is just dropped. */
  close(): void {
    this.socket.close();
  }

  private receive({ id, method, params, result, error }: Message): void {
    if (id === undefined) return void this.events.emit(method!, params);
    const asker = this.waiting.get(id);
    this.waiting.delete(id);
    if (error) asker?.reject(new Error(error.message));
    else asker?.resolve(result);
  }
}

/** js-debug does not show a script whose name ends like this. */
export function hidden(source: string): string {
  return `${source}\n//# sourceURL=tricolor.cdp\n`;
}
