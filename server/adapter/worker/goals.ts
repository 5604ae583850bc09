// Where a step is meant to end, in either direction. Any other stop on the way cancels it.
import { NOTHING, type Point } from '../../../core/history/points';
import { eventName, eventNamesOf } from '../../../core/machine/events';
import type { Machine, Watch } from '../../../core/machine/machine';
import type { ScriptThread } from '../../../core/machine/threads';
import { isStatementEvent } from '../../own/call-stacks';
import { statementsOf } from './breakpoints/places';
import type { Stop } from './stop';

export interface Goal {
  readonly reason: 'entry' | 'step';
  /** The thread that is being stepped. */
  readonly thread?: number;
  /** Set if no other thread is to run. */
  readonly isAlone?: boolean;
  /** What must be watched to see the end. */
  readonly watch: Watch;
  endsAt(point: Point): boolean;
}

export const FIRST_STATEMENT: Goal = {
  reason: 'entry',
  watch: { ...NOTHING, statements: 'all' },
  endsAt: ({ kind }) => kind === 'statement',
};

export function eventOfKind(kind: 'phase' | 'collection'): Goal {
  return {
    reason: 'step',
    watch: { ...NOTHING, events: new Set([kind]) },
    endsAt: (point) => point.kind === 'event' && point.event.kind === kind,
  };
}

export function anyEvent({ definition }: Machine, thread?: number): Goal {
  const events = new Set(eventNamesOf(definition));
  const endsAt = (point: Point): boolean =>
    point.kind === 'event' && events.has(eventName(point.event)) && !isStatementEvent(point.event);
  return { reason: 'step', thread, watch: { ...NOTHING, events }, endsAt };
}

/** The execution ends it, after the one slice that it gives the thread. */
export function oneStepOf(thread: number): Goal {
  return { reason: 'step', thread, isAlone: true, watch: NOTHING, endsAt: () => false };
}

export function statementOf(stop: Stop, thread: ScriptThread, direction: 'in' | 'over' | 'out' | 'back'): Goal {
  const { program } = stop.machine;
  const { id, pc } = thread;
  const { frame } = thread.state;
  // A deeper frame starts further up the stack.
  const deepest = { in: Infinity, over: frame, back: frame, out: frame - 1 }[direction];
  // A thread that has yet to begin the statement that it is shown at would otherwise step to where it stands.
  const isUnannounced = !thread.progress.announced && stop.cause.announced !== thread;
  let standsStill = direction !== 'back' && isUnannounced && !!program.code[pc].statement;
  const onStack = new Set(stop.frameStarts(thread).map((start) => program.code[thread.stack.items[start]].owner));
  // Functions that are not on the stack stay compiled.
  const statements = new Set([...onStack].flatMap((fn) => statementsOf(program, program.functions[fn])));
  return {
    reason: 'step',
    thread: id,
    watch: { ...NOTHING, statements: direction === 'in' ? 'all' : statements },
    endsAt(point) {
      if (point.kind !== 'statement' || point.thread.id !== id) return false;
      const hasMoved = !standsStill;
      standsStill = false;
      // An earlier call's frames lay where those on the stack do now.
      return hasMoved && point.thread.state.frame <= deepest && (direction !== 'back' || statements.has(point.pc));
    },
  };
}
