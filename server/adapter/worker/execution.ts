import type { DebugProtocol } from '@vscode/debugprotocol';
import type { GcEvent } from '../../../core/machine/events';
import { exitStatus, type Failure } from '../../../core/machine/failure';
import { Machine, type Observer } from '../../../core/machine/machine';
import type { ScriptThread } from '../../../core/machine/threads';
import { describeFailure } from '../../describe-failure';
import { atEvent, atFailure, atPause, atStatement, atThreadEnd, type Cause } from './causes';
import type { Debugger } from './debugger';
import type { Goal } from './goals';
import type { Script } from './script';
import { Stop } from './stop';
import { clientThreadId } from './views/threads';

const OUTPUT_WAIT_MS = 5;

/** Drives one machine. It stops by serving requests inside the machine's callback, and resumes by returning. */
export class Execution implements Observer {
  readonly machine: Machine;
  /** Set while paused. */
  stop: Stop | undefined = undefined;
  isOver = false;
  private lastStop: Stop | undefined = undefined;
  private pauseOn: number | undefined = undefined;

  constructor(
    private readonly state: Debugger,
    readonly script: Script,
    readonly noDebug: boolean,
    private goal: Goal | undefined,
  ) {
    this.machine = new Machine(script.run, this, { identities: true });
  }

  run(): void {
    const { machine } = this;
    const { mailbox, output } = this.state;
    this.updateWatch();
    while (machine.outcome === undefined) {
      const stepping = this.goal?.thread;
      if (stepping !== undefined && machine.thread(stepping) === undefined) this.halt(atThreadEnd(machine, stepping));
      output.flushIfDue();
      this.attend();
      machine.runSlice();
    }
    if (machine.outcome.failure) this.reportFailure(machine.outcome.failure);
    this.isOver = true;
    output.flush();
    mailbox.emit('exited', { exitCode: exitStatus(machine.outcome) });
    mailbox.emit('terminated');
  }

  /** Takes effect when the request in hand has been answered. */
  resume(goal?: Goal): void {
    this.goal = goal;
    this.stop = undefined;
  }

  pause(thread: number): void {
    if (this.stop === undefined) this.pauseOn = thread;
  }

  /** Watches no more than the breakpoints and the goal need, since most watches turn the compiled tier off. */
  updateWatch(): void {
    if (this.noDebug) return;
    const { events, statements } = this.state.breakpoints;
    const { events: goalEvents = [], statements: goalStatements = [] } = this.goal ?? {};
    this.machine.watch({
      events: new Set([...events, ...goalEvents]),
      statements: goalStatements === 'all' ? 'all' : new Set([...statements, ...goalStatements]),
    });
  }

  print(line: string): void {
    this.state.output.writeLine('stdout', line);
    this.attend();
  }

  log(message: string): void {
    this.state.output.writeLine('console', message);
    this.attend();
  }

  event(event: GcEvent): void {
    const hits = this.state.breakpoints.hitsAtEvent(event);
    const goal = this.goal?.endsAtEvent?.(event) ? this.goal : undefined;
    if (hits.length > 0 || goal) this.halt(atEvent(this.machine, event, hits, goal));
    else this.attend(event);
  }

  statement(thread: ScriptThread, pc: number): void {
    const hits = this.state.breakpoints.hitsAtStatement(thread, pc);
    const goal = this.goal?.endsAtStatement?.(thread) ? this.goal : undefined;
    if (hits.length > 0 || goal) this.halt(atStatement(this.machine, thread, hits, goal));
    else this.attend(undefined, thread);
  }

  /** Answers what has come in while running, holds a script that prints too fast, and pauses if asked to. */
  private attend(event?: GcEvent, announced?: ScriptThread): void {
    const { mailbox, output } = this.state;
    while (this.pauseOn === undefined && (mailbox.hasRequest || output.isFull)) {
      mailbox.serveNext(OUTPUT_WAIT_MS);
      output.flushIfDue();
    }
    if (this.pauseOn !== undefined) this.halt({ ...atPause(this.machine, this.pauseOn), event, announced });
  }

  private reportFailure(failure: Failure): void {
    const { machine, script } = this;
    this.state.output.writeLine('stderr', describeFailure(machine, failure, script.path, script.text));
    if (this.noDebug) return;
    const hits = failure.kind === 'violation' ? this.state.breakpoints.hitsAtViolation(failure) : undefined;
    if (hits?.length !== 0) this.halt(atFailure(machine, failure, hits));
  }

  private halt(cause: Cause): void {
    const { mailbox, output } = this.state;
    this.pauseOn = undefined;
    this.stop = this.lastStop = new Stop(this.machine, this.script.path, cause, this.lastStop);
    output.flush();
    mailbox.emit('stopped', {
      reason: cause.reason,
      description: cause.description,
      text: cause.failure?.message,
      threadId: clientThreadId(cause.thread),
      allThreadsStopped: true,
      hitBreakpointIds: cause.hits?.length ? cause.hits.map(({ id }) => id) : undefined,
    } satisfies DebugProtocol.StoppedEvent['body']);
    while (this.stop !== undefined) mailbox.serveNext();
    this.updateWatch();
  }
}
