import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { EventEmitter, type DebugAdapter, type DebugProtocolMessage } from 'vscode';
import { StreamMessageReader, StreamMessageWriter, type Message } from 'vscode-languageclient/node';

const ENDED = 'The debug adapter has ended.';
const KEPT_COMPLAINT_LENGTH = 2000;

/** The adapter in a process of its own, on the editor's executable so that no Node is needed on PATH. */
export class AdapterProcess implements DebugAdapter {
  private readonly sent = new EventEmitter<DebugProtocolMessage>();
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly writer: StreamMessageWriter;
  private readonly unanswered = new Map<number, string>();
  private complaint = '';

  readonly onDidSendMessage = this.sent.event;
  hasEnded = false;

  constructor(
    bundle: string,
    readonly cwd: string | undefined,
  ) {
    this.child = spawn(process.execPath, [bundle], { cwd, env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } });
    // DAP frames its messages as LSP does.
    this.writer = new StreamMessageWriter(this.child.stdin);
    new StreamMessageReader(this.child.stdout).listen((message) => {
      const { request_seq: answered } = message as Partial<DebugProtocol.Response>;
      if (answered === undefined || this.unanswered.delete(answered)) this.sent.fire(message);
    });
    this.child.stderr.on('data', (text) => (this.complaint = (this.complaint + text).slice(-KEPT_COMPLAINT_LENGTH)));
    this.child.on('error', ({ message }) => (this.complaint = message));
    this.child.on('close', (status) => this.ended(status));
  }

  handleMessage(message: DebugProtocolMessage): void {
    const { type, seq, command } = message as DebugProtocol.Request;
    if (type === 'request') this.unanswered.set(seq, command);
    if (this.hasEnded) this.settleUnanswered();
    // A write fails only as the process ends, which settles the request.
    else this.writer.write(message as Message).catch(() => {});
  }

  dispose(): void {
    this.sent.dispose();
    this.child.kill();
  }

  private ended(status: number | null): void {
    this.hasEnded = true;
    if (status !== 0) {
      const body = { category: 'stderr', output: `${ENDED}\n${this.complaint}` };
      this.sent.fire({ seq: 0, type: 'event', event: 'output', body });
      this.sent.fire({ seq: 0, type: 'event', event: 'terminated' });
    }
    this.settleUnanswered();
  }

  /** The editor waits for a reply to each request, even as it closes a session. */
  private settleUnanswered(): void {
    const requests = [...this.unanswered];
    this.unanswered.clear();
    for (const [seq, command] of requests) {
      const success = command === 'disconnect' || command === 'terminate';
      this.sent.fire({ seq: 0, type: 'response', request_seq: seq, command, success, message: ENDED });
    }
  }
}
