// The Node programs that the user has asked about, each reached through js-debug's proxy for the inspector protocol.
import { setTimeout as sleep } from 'node:timers/promises';
import { commands, debug, type DebugSession, Disposable, EventEmitter } from 'vscode';
import { Inspector } from './program/inspector';
import { EVENTS, NodeProgram } from './program/program';

const PROXY_PATIENCE_MS = 20_000;

export interface Debuggee {
  readonly session: DebugSession;
  /** js-debug gives each thread a session of its own. */
  readonly threadId: number;
  readonly program: NodeProgram;
  showsSizesAtStops: boolean;
}

export class Debuggees implements Disposable {
  /** Of those asked about, the one that last had the debugger's focus. It stays after its end. */
  shown: Debuggee | undefined;
  private readonly bySession = new Map<string, Promise<Debuggee>>();
  private readonly changed = new EventEmitter<void>();
  private readonly attached = new EventEmitter<Debuggee>();
  private readonly following = debug.onDidChangeActiveDebugSession(async (session) => {
    const debuggee = session && (await this.bySession.get(session.id)?.catch(() => undefined));
    if (debuggee) this.show(debuggee);
  });
  /** js-debug leaves its proxy's socket open when a session ends. */
  private readonly ending = debug.onDidTerminateDebugSession(async ({ id }) => {
    const debuggee = await this.bySession.get(id)?.catch(() => undefined);
    debuggee?.program.inspector.close();
  });

  readonly onDidChange = this.changed.event;
  readonly onDidAttach = this.attached.event;

  /** Connects at the first call for a program. */
  async inFocus(): Promise<Debuggee> {
    const session = debug.activeDebugSession;
    if (session?.type !== 'pwa-node') throw new Error('Start debugging a Node program first.');
    // The session that a launch makes only starts the others, and never answers a request for a proxy.
    if (!session.parentSession) throw new Error("Select the program's process in the Call Stack view first.");
    if (!this.bySession.has(session.id)) this.bySession.set(session.id, this.attach(session));
    const debuggee = await this.bySession.get(session.id)!.catch((error) => {
      this.bySession.delete(session.id);
      throw error;
    });
    this.show(debuggee);
    return debuggee;
  }

  show(debuggee: Debuggee | undefined): void {
    this.shown = debuggee;
    this.changed.fire();
  }

  dispose(): void {
    for (const debuggee of this.bySession.values()) debuggee.then(({ program }) => program.detach()).catch(() => {});
    Disposable.from(this.following, this.ending, this.changed, this.attached).dispose();
  }

  private async attach(session: DebugSession): Promise<Debuggee> {
    const inspector = await Inspector.connect(await proxyOf(session));
    void inspector.closed.then(() => this.bySession.delete(session.id));
    await inspector.send('JsDebug.subscribe', { events: EVENTS });
    const [program, { threads }] = await Promise.all([NodeProgram.attach(inspector), session.customRequest('threads')]);
    const debuggee = { session, threadId: threads[0].id, program, showsSizesAtStops: false };
    debuggee.program.on('change', () => this.changed.fire());
    this.attached.fire(debuggee);
    return debuggee;
  }
}

async function proxyOf({ id }: DebugSession): Promise<string> {
  const proxy = await Promise.race([
    commands.executeCommand<{ host: string; port: number; path?: string }>('extension.js-debug.requestCDPProxy', id),
    sleep(PROXY_PATIENCE_MS, undefined, { ref: false }),
  ]);
  if (!proxy) throw new Error('The JavaScript debugger did not give access to the program.');
  const { host, port, path = '' } = proxy;
  return `ws://${host.includes(':') ? `[${host}]` : host}:${port}${path}`;
}
