// Drives the real adapter process, as an editor would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { DebugClient } from '@vscode/debugadapter-testsupport';
import { onTestFinished } from 'vitest';
import { built } from '../../built';

export const CLI = built('cli');

export class Driver extends DebugClient {
  readonly child = spawn(process.execPath, [built('adapter')]);
  readonly exited = once(this.child, 'exit');
  readonly folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-adapter-')));
  readonly program = path.join(this.folder, 'test.gcs');
  readonly outputs: { category: string; output: string }[] = [];
  /** The body of the last `stopped` event. */
  stopped;
  private readonly halts = [];
  private wake = () => {};

  constructor(readonly text = '') {
    super('node', CLI, 'tricolor');
    built('machine-worker');
    this.defaultTimeout = 50_000;
    fs.writeFileSync(this.program, text);
    this.connect(this.child.stdout, this.child.stdin);
    this.on('output', ({ body }) => this.outputs.push(body));
    for (const name of ['stopped', 'exited']) {
      this.on(name, ({ body }) => {
        this.halts.push(body);
        this.wake();
      });
    }
    onTestFinished(() => {
      this.child.kill();
      fs.rmSync(this.folder, { recursive: true });
    });
  }

  async ask(command, args?: unknown) {
    return (await this.send(command, args)).body;
  }

  /** The body of the next `stopped` or `exited` event. */
  async halt() {
    while (this.halts.length === 0) await new Promise<void>((resolve) => (this.wake = resolve));
    return (this.stopped = this.halts.shift());
  }

  /** Configures no more, and runs to the first stop. */
  async begin() {
    await this.ask('configurationDone');
    return this.halt();
  }

  async go(command = 'continue', args: object = { threadId: this.stopped.threadId }) {
    await this.ask(command, args);
    return this.halt();
  }

  /** Runs to the end, and gives what `look` saw at each stop. */
  async everyStop<Seen>(look: (stopped) => Seen | Promise<Seen>): Promise<Seen[]> {
    const seen: Seen[] = [];
    for (await this.begin(); this.stopped.reason; await this.go()) seen.push(await look(this.stopped));
    return seen;
  }

  /** The line that ends in the comment `// mark`. */
  line(mark: string): number {
    const index = this.text.split('\n').findIndex((line) => line.endsWith(`// ${mark}`));
    if (index < 0) throw new Error(`no line is marked ${mark}`);
    return index + 1;
  }

  async breakAt(...breakpoints: object[]) {
    return (await this.ask('setBreakpoints', { source: { path: this.program }, breakpoints })).breakpoints;
  }

  async breakOn(...breakpoints: object[]) {
    return (await this.ask('setFunctionBreakpoints', { breakpoints })).breakpoints;
  }

  async filter(filterId: string, condition?: string) {
    const args = { filters: [], filterOptions: [{ filterId, condition }] };
    return (await this.ask('setExceptionBreakpoints', args)).breakpoints[0];
  }

  async threads() {
    return (await this.ask('threads')).threads;
  }

  async stack(threadId = this.stopped.threadId) {
    return (await this.ask('stackTrace', { threadId, levels: 20 })).stackFrames;
  }

  /** The innermost frame of the script. */
  async top() {
    return (await this.stack()).find(({ source }) => source?.path);
  }

  async scope(name: string, frameId?: number) {
    const { scopes } = await this.ask('scopes', { frameId: frameId ?? (await this.top()).id });
    return scopes.find((scope) => scope.name === name);
  }

  /** By name. */
  async children({ variablesReference }, page = {}) {
    const { variables } = await this.ask('variables', { variablesReference, ...page });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  async value(expression: string, frameId?: number): Promise<string> {
    return (await this.ask('evaluate', { expression, frameId, context: 'repl' })).result;
  }

  written(category: string): string {
    return this.outputs.flatMap((body) => (body.category === category ? body.output : [])).join('');
  }
}

export async function initialized(text = '', conventions = {}) {
  const driver = new Driver(text);
  await driver.ask('initialize', { adapterID: 'tricolor', ...conventions });
  return driver;
}

/** Launched and waiting for `begin`. With `filters` null, the adapter's defaults stay on. */
export async function launched(text: string, options = {}, filters: string[] | null = [], conventions = {}) {
  const driver = await initialized(text, conventions);
  await driver.ask('launch', { program: driver.program, ...options });
  if (filters) await driver.ask('setExceptionBreakpoints', { filters });
  return driver;
}

/** Stopped at the line marked `// here`. */
export async function stoppedHere(text: string, options = {}) {
  const driver = await launched(text, options);
  await driver.breakAt({ line: driver.line('here') });
  await driver.begin();
  return driver;
}
