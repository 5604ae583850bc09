import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { EventEmitter, type DebugAdapter, type DebugProtocolMessage } from 'vscode';
import { StreamMessageReader, StreamMessageWriter, type Message } from 'vscode-languageclient/node';
import type { TerminatedBody } from '../../protocol/adapter';
import { AS_NODE } from '../as-node';
import { endOf, type ProcessEnd } from '../process-end';

const ENDED = 'The debug adapter has ended.';

/** The adapter in a process of its own, on the editor's executable so that no Node is needed on PATH. */
export class AdapterProcess implements DebugAdapter {
  private readonly sent = new EventEmitter<DebugProtocolMessage>();
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly writer: StreamMessageWriter;
  private readonly unanswered = new Map<number, string>();
  /** The output that has come while a launch awaits its answer. */
  private held: DebugProtocol.OutputEvent[] | undefined;

  readonly onDidSendMessage = this.sent.event;
  hasEnded = false;
  /** Given one, the editor's own dialog for a refused launch is not shown. */
  onRefusedLaunch?: (reason: string) => void;

  constructor(
    bundle: string,
    readonly cwd: string | undefined,
  ) {
    this.child = spawn(process.execPath, [bundle], { cwd, env: { ...process.env, ...AS_NODE } });
    // DAP frames its messages as LSP does.
    this.writer = new StreamMessageWriter(this.child.stdin);
    new StreamMessageReader(this.child.stdout).listen((message) => {
      const { request_seq: answered, event } = message as Partial<DebugProtocol.Response & DebugProtocol.Event>;
      if (this.held && event === 'output') this.held.push(message as Message & DebugProtocol.OutputEvent);
      else if (answered === undefined) this.sent.fire(message);
      else if (this.unanswered.delete(answered)) this.reply(message as Partial<DebugProtocol.Response>);
    });
    void endOf(this.child).then((end) => this.ended(end));
  }

  handleMessage(message: DebugProtocolMessage): void {
    const { type, seq, command } = message as DebugProtocol.Request;
    if (type === 'request') this.unanswered.set(seq, command);
    if (type === 'request' && command === 'launch') this.held = [];
    if (this.hasEnded) this.settleUnanswered();
    // A write fails only as the process ends, which settles the request.
    else this.writer.write(message as Message).catch(() => {});
  }

  dispose(): void {
    this.sent.dispose();
    this.child.kill();
  }

  private reply(response: Partial<DebugProtocol.Response>): void {
    if (response.command !== 'launch') return this.sent.fire(response);
    if (response.success) {
      this.release();
      return this.sent.fire(response);
    }
    // If a refused launch has any output, the editor opens the Debug Console, and that on the run before.
    const warnings = (this.held ?? []).filter(({ body }) => body.category === 'important');
    this.held = undefined;
    const message = [...warnings.map(({ body }) => body.output.trim()), response.message ?? ''].join(' ');
    this.onRefusedLaunch?.(message);
    if (this.onRefusedLaunch || warnings.length > 0) {
      const error = { id: 0, format: message, showUser: !this.onRefusedLaunch };
      this.sent.fire({ ...response, message, body: { error } });
    } else this.sent.fire(response);
  }

  private release(): void {
    const { held = [] } = this;
    this.held = undefined;
    for (const message of held) this.sent.fire(message);
  }

  private ended({ isClean, how, complaint }: ProcessEnd): void {
    this.hasEnded = true;
    this.release();
    if (!isClean) {
      const failure = `The debug adapter ${how}.`;
      const output = { category: 'stderr', output: `${failure}\n${complaint}` };
      this.sent.fire({ seq: 0, type: 'event', event: 'output', body: output });
      this.sent.fire({ seq: 0, type: 'event', event: 'terminated', body: { failure } satisfies TerminatedBody });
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
