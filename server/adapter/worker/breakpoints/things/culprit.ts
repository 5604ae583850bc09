// Who did something, and where: the running thread, with its line or its phase.
import type { Point } from '../../../../../core/history/points';
import type { Machine } from '../../../../../core/machine/machine';
import type { Step } from '../../../../../core/machine/steps';
import type { Thread } from '../../../../../core/machine/threads';

/** For what is being done at this very point. */
export function byRunningThread(machine: Machine): string {
  const thread = machine.scheduler.running!;
  return by(machine, thread, thread.kind === 'script' ? `on line ${lineOf(machine, thread.pc)}` : inPhase(machine));
}

function by(machine: Machine, { id }: Thread, place: string): string {
  return `by ${machine.threadName(id)} ${place}`;
}

function lineOf({ program }: Machine, pc: number): number {
  return program.code[pc].span.line;
}

function inPhase({ cycles }: Machine, phase = cycles.phase?.name): string {
  return phase === undefined ? 'between collections' : `in the ${phase} phase of collection ${cycles.number}`;
}

interface Position {
  pc: number;
  frame: number;
  step: Step | undefined;
}

/** For what is noticed only afterwards: it was done since the last point, by the thread that is still running. */
export class Culprit {
  private readonly positions = new Map<number, Position>();
  private phase: string | undefined = undefined;

  constructor(private readonly machine: Machine) {}

  reset(): void {
    this.positions.clear();
    for (const thread of this.machine.scheduler.threads) this.note(thread);
  }

  /** To be called at each point, after `describe`. */
  pass(): void {
    const { running } = this.machine.scheduler;
    if (running !== undefined) this.note(running);
  }

  /** Such as `by main on line 4`. */
  describe(point: Point): string {
    const { machine } = this;
    const { running, atomic, quantum } = machine.scheduler;
    const thread = running!;
    const last = this.positions.get(thread.id);
    // A longer slice may have taken other steps since.
    const step = atomic && quantum === 1 && last?.step ? `, at the step "${last.step.text.trim()}"` : '';
    if (thread.kind === 'gc')
      return by(machine, thread, inPhase(machine, this.phase ?? machine.cycles.phase?.name) + step);
    const [then, now] = [lineOf(machine, last?.pc ?? thread.pc), lineOf(machine, thread.pc)];
    if (then === now || point.kind === 'event') return by(machine, thread, `on line ${now}${step}`);
    const place = last!.frame === thread.state.frame ? `on line ${then}` : `between line ${then} and line ${now}`;
    return by(machine, thread, place + step);
  }

  private note(thread: Thread): void {
    const [pc, frame] = thread.kind === 'script' ? [thread.pc, thread.state.frame] : [0, 0];
    this.positions.set(thread.id, { pc, frame, step: thread.nextStep?.step });
    this.phase = this.machine.cycles.phase?.name;
  }
}
