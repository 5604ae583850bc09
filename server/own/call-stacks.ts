// The calls of a user's collector that are under way on each simulated thread, for the debugger.
import type { GcEvent } from '../../core/machine/events';
import type { Machine } from '../../core/machine/machine';
import { protocol } from '../../core/machine/steps';
import type { Statement } from './sources';

/** Evaluates JavaScript where a statement stands. */
export type Peek = (code: string) => unknown;

export interface OwnFrame {
  readonly stack: { top: OwnFrame | undefined };
  readonly caller: OwnFrame | undefined;
  readonly depth: number;
  /** Both are unset until its first statement. */
  statement: Statement | undefined;
  peek: Peek | undefined;
}

const { run } = protocol('your collector', undefined, { run: ['local', 'a statement of its source'] });

/** Reaching a statement travels as an event does, so a replay can stop there again. */
export function statementEvent(name: string): GcEvent & { name: string } {
  return { kind: 'own', name, step: run };
}

export function isStatementEvent(event: GcEvent | undefined): boolean {
  return event?.kind === 'own' && event.step === run;
}

export class CallStacks {
  private readonly stacks = new Map<number, OwnFrame['stack']>();
  /** What was last thrown, and the call that threw it. */
  private unwound: { readonly error: unknown; readonly top: OwnFrame | undefined } | undefined = undefined;

  constructor(
    private readonly machine: Machine,
    private readonly statements: readonly Statement[],
  ) {}

  /** Innermost first. For the thread that failed, they are as they were then. */
  framesOf(thread: number): OwnFrame[] {
    const frames: OwnFrame[] = [];
    const { outcome, scheduler } = this.machine;
    const isInCall = scheduler.running?.id === thread || this.machine.thread(thread)?.suspended !== undefined;
    const live = isInCall ? this.stacks.get(thread)?.top : undefined;
    const top = outcome?.failure?.thread === thread ? (this.unwound?.top ?? live) : live;
    for (let frame = top; frame !== undefined; frame = frame.caller) if (frame.statement) frames.push(frame);
    return frames;
  }

  /** Going back abandons the protocols that were suspended. */
  startSlice(): void {
    this.unwound = undefined;
    for (const [id, stack] of this.stacks) {
      if (stack.top !== undefined && this.machine.thread(id)?.suspended === undefined) stack.top = undefined;
    }
  }

  /** The slice has ended with this error, which may not be one that passed through the user's code. */
  endedWith(error: unknown): void {
    if (this.unwound?.error !== error) this.unwound = undefined;
  }

  get running(): OwnFrame['stack'] {
    const thread = this.machine.host.runningThread;
    let stack = this.stacks.get(thread);
    if (stack === undefined) this.stacks.set(thread, (stack = { top: undefined }));
    return stack;
  }

  enter(): OwnFrame {
    const stack = this.running;
    const caller = stack.top;
    return (stack.top = { stack, caller, depth: caller ? caller.depth + 1 : 0, statement: undefined, peek: undefined });
  }

  /** A generator's frame lingers after it yields to a loop, until that loop's next statement comes here. */
  reach(frame: OwnFrame, index: number, peek: Peek): void {
    const statement = this.statements[index];
    frame.stack.top = frame;
    frame.statement = statement;
    frame.peek = peek;
    this.machine.events.emit(statement.event);
  }

  thrown(error: unknown): void {
    if (this.unwound === undefined || this.unwound.error !== error) this.unwound = { error, top: this.running.top };
  }
}
