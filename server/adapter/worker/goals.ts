// Where a step is meant to end. Any other stop on the way cancels it.
import { EVENT_KINDS, type GcEvent } from '../../../core/machine/events';
import type { Machine } from '../../../core/machine/machine';
import type { ScriptThread } from '../../../core/machine/threads';
import { statementsOf } from './breakpoints/places';
import type { Stop } from './stop';

export interface Goal {
  readonly reason: 'entry' | 'step';
  /** The thread that is being stepped. */
  readonly thread?: number;
  /** What must be watched to see the end. */
  readonly events?: readonly string[];
  readonly statements?: readonly number[] | 'all';
  endsAtEvent?(event: GcEvent): boolean;
  endsAtStatement?(thread: ScriptThread): boolean;
}

export const FIRST_STATEMENT: Goal = { reason: 'entry', statements: 'all', endsAtStatement: () => true };

export const NEXT_PHASE: Goal = { reason: 'step', events: ['phase'], endsAtEvent: ({ kind }) => kind === 'phase' };

export function nextEvent({ definition }: Machine, thread?: number): Goal {
  const events = [...EVENT_KINDS, ...definition.events].map(({ name }) => name);
  return { reason: 'step', thread, events, endsAtEvent: () => true };
}

export function nextStatement(stop: Stop, thread: ScriptThread, direction: 'in' | 'over' | 'out'): Goal {
  const { program } = stop.machine;
  const { id, pc } = thread;
  // A deeper frame starts further up the stack.
  const deepest = { in: Infinity, over: thread.state.frame, out: thread.state.frame - 1 }[direction];
  // A thread that has yet to begin the statement that it is shown at would otherwise step to where it stands.
  let standsStill = !thread.progress.announced && stop.cause.announced !== thread && !!program.code[pc].statement;
  const onStack = (): Set<number> =>
    new Set(stop.frameStarts(thread).map((start) => program.code[thread.stack.items[start]].owner));
  return {
    reason: 'step',
    thread: id,
    // Functions that are not on the stack stay compiled.
    statements:
      direction === 'in' ? 'all' : [...onStack()].flatMap((fn) => statementsOf(program, program.functions[fn])),
    endsAtStatement(reached) {
      if (reached.id !== id) return false;
      const hasMoved = !standsStill;
      standsStill = false;
      return hasMoved && reached.state.frame <= deepest;
    },
  };
}
