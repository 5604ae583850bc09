// The calls of a user's own collector, as the debugger shows and steps through them.
import { NOTHING, type Point, watchAll } from '../../../../core/history/points';
import type { Machine } from '../../../../core/machine/machine';
import { isStatementEvent, type OwnFrame } from '../../../own/call-stacks';
import { supervisorOf } from '../../../own/supervisor';
import type { Goal } from '../goals';

/** Innermost first. Empty for any other collector. */
export function ownFramesOf(machine: Machine, thread: number): OwnFrame[] {
  return supervisorOf(machine)?.stacks?.framesOf(thread) ?? [];
}

/** The frame that is about to run a statement, if that is what the point is. */
export function ownFrameAt(machine: Machine, point: Point): OwnFrame | undefined {
  if (point.kind !== 'event' || !isStatementEvent(point.event)) return undefined;
  return supervisorOf(machine)!.stacks!.running.top;
}

/** `outside` ends the step instead if the thread comes there first, having left the user's code. */
export function ownLineOf(
  machine: Machine,
  thread: number,
  from: OwnFrame,
  direction: 'in' | 'over' | 'out' | 'back',
  outside: Goal | undefined,
): Goal {
  const lines = supervisorOf(machine)!.code.sources.statements.filter(({ startsLine }) => startsLine);
  const events = new Set(lines.map(({ event }) => event.name));
  const deepest = { in: Infinity, over: from.depth, back: from.depth, out: from.depth - 1 }[direction];
  return {
    reason: 'step',
    thread,
    watch: watchAll({ ...NOTHING, events }, outside?.watch ?? NOTHING),
    endsAt(point) {
      const frame = ownFrameAt(machine, point);
      if (frame === undefined) return outside?.endsAt(point) === true;
      return machine.host.runningThread === thread && frame.statement!.startsLine && frame.depth <= deepest;
    },
  };
}
