import { DebugSession, Event, InitializedEvent, OutputEvent, Response } from '@vscode/debugadapter';
import type { DebugProtocol } from '@vscode/debugprotocol';
import type { TerminatedBody } from '../../protocol/adapter';
import { readArguments, RequestError } from './arguments';
import { CAPABILITIES } from './capabilities';
import { CONVENTIONS } from './client';
import { type Reply, WorkerLink } from './worker-link';

/** How long the last messages may wait for a client that has stopped reading. */
const EXIT_GRACE_MS = 500;

/** Speaks DAP. It answers for the session's start and end itself, so that a busy worker can always be ended. */
export class Session extends DebugSession {
  private readonly worker: WorkerLink;
  private output!: NodeJS.WritableStream;
  private initialized = false;
  private terminated = false;

  constructor(workerFile: string) {
    super();
    this.worker = new WorkerLink(workerFile, {
      event: (event, body) => this.relay(event, body),
      crashed: (how) => {
        const failure = `The thread that runs the script ${how}.`;
        this.sendEvent(new OutputEvent(`${failure}\n`, 'stderr'));
        this.reportEnd({ failure });
      },
    });
    // The library would end the process at a frame that is not JSON.
    this.removeAllListeners('error');
    this.on('error', ({ body }: DebugProtocol.Event) => {
      if (/^(in|out)Stream/.test(body)) this.shutdown();
      else this.sendEvent(new OutputEvent('Ignored a message that is not a JSON object.\n', 'console'));
    });
  }

  override start(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): void {
    this.output = output;
    input.on('end', () => this.shutdown());
    super.start(input, output);
  }

  override shutdown(): void {
    this.worker.end();
    this.output.write('', () => process.exit(0));
    setTimeout(() => process.exit(0), EXIT_GRACE_MS);
  }

  protected override dispatchRequest(request: DebugProtocol.Request): void {
    try {
      this.serve(request);
    } catch (error) {
      this.reply(request, { message: (error as Error).message });
    }
  }

  private serve(request: DebugProtocol.Request): void {
    const { command } = request;
    if (typeof command !== 'string') throw new RequestError('A request needs a command.');
    if (command === 'initialize') return this.initialize(request);
    if (command === 'disconnect') {
      this.reply(request, { body: undefined });
      return this.shutdown();
    }
    if (!this.initialized) throw new RequestError(`Send 'initialize' before '${command}'.`);
    if (command !== 'terminate') return this.worker.ask(command, request.arguments, (to) => this.reply(request, to));
    this.worker.end();
    this.reply(request, { body: undefined });
    this.reportEnd();
  }

  private initialize(request: DebugProtocol.Request): void {
    if (this.initialized) throw new RequestError('The session is initialized already.');
    this.worker.ask('initialize', readArguments('initialize', CONVENTIONS, request.arguments), () => {});
    this.initialized = true;
    this.reply(request, { body: CAPABILITIES });
    this.sendEvent(new InitializedEvent());
  }

  private reply(request: DebugProtocol.Request, reply: Reply): void {
    const response: DebugProtocol.Response = new Response(request, 'message' in reply ? reply.message : undefined);
    response.body = 'body' in reply ? reply.body : {};
    this.sendResponse(response);
  }

  private relay(event: string, body: unknown): void {
    if (event === 'terminated') return this.reportEnd();
    this.sendEvent(new Event(event, body));
    // The callback waits for all that was written before, so a client that reads slowly slows the script.
    if (event === 'output') this.output.write('', () => this.worker.outputSent());
  }

  private reportEnd(body?: TerminatedBody): void {
    if (!this.terminated) this.sendEvent(new Event('terminated', body));
    this.terminated = true;
  }
}
