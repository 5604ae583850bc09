import * as v from 'valibot';
import type { Thread } from '../../../../core/machine/threads';
import { integer, RequestError } from '../../arguments';
import type { Debugger } from '../debugger';
import { anyEvent, eventOfKind, type Goal, oneStepOf, statementOf } from '../goals';
import { backFrom } from '../journeys';
import { ownFramesOf, ownLineOf } from '../own/frames';
import type { Stop } from '../stop';
import { clientThreadId, machineThreadId, threadFor } from '../views/threads';
import { type Handler, handler, type Handlers } from './handler';

function goBack({ stop, launched, breakpoints }: Debugger, goal?: Goal): void {
  launched.resume(undefined, backFrom(stop.moment, breakpoints, goal));
}

type Direction = 'in' | 'over' | 'out' | 'back';

/** A thread that is shown in a user's own collector goes by the lines of that, until it is back in the script. */
function goalOf(stop: Stop, thread: Thread, direction: Direction): Goal {
  const { machine, cause } = stop;
  const [own] = thread.kind === 'gc' || cause.isInOwnCode ? ownFramesOf(machine, thread.id) : [];
  if (thread.kind === 'script') {
    if (own === undefined) return statementOf(stop, thread, direction);
    return ownLineOf(
      machine,
      thread.id,
      own,
      direction,
      statementOf(stop, thread, direction === 'back' ? 'back' : 'over'),
    );
  }
  const leaves = own === undefined || (direction === 'out' && own.depth === 0);
  return leaves ? anyEvent(machine, thread.id) : ownLineOf(machine, thread.id, own, direction, undefined);
}

function step(direction: Direction): Handler {
  return handler({ threadId: integer }, (state, { threadId }) => {
    const { stop } = state;
    const thread = threadFor(stop.machine, threadId);
    const goal = goalOf(stop, thread, direction);
    if (direction === 'back') goBack(state, goal);
    else state.launched.resume(goal);
  });
}

/** A client knows only of DAP's own requests that they resume the run. */
export function announceResumption({ launched, mailbox }: Debugger, stop = launched.stop): void {
  if (stop) mailbox.emit('continued', { threadId: clientThreadId(stop.cause.thread), allThreadsContinued: true });
}

/** Every thread resumes, whichever is named: holding one back would change the run. `stepThread` alone does that. */
export const STEPPING_REQUESTS: Handlers = {
  continue: handler({ threadId: v.optional(integer) }, ({ stop, launched }, { threadId }) => {
    if (threadId !== undefined) threadFor(stop.machine, threadId);
    launched.resume();
    return { allThreadsContinued: true };
  }),
  next: step('over'),
  stepIn: step('in'),
  stepOut: step('out'),
  stepBack: step('back'),
  reverseContinue: handler({}, (state) => goBack(state)),

  // The thread may have ended since the client heard of it, and another will do.
  pause: handler({ threadId: v.optional(integer, 1) }, ({ unfinished }, { threadId }) =>
    unfinished.pause(machineThreadId(threadId)),
  ),

  'tricolor/step': handler(
    { to: v.picklist(['phase', 'event', 'collection']), back: v.optional(v.boolean(), false) },
    (state, { to, back }) => {
      const { machine } = state.stop;
      const goal = to === 'event' ? anyEvent(machine) : eventOfKind(to);
      announceResumption(state);
      if (back) goBack(state, goal);
      else state.launched.resume(goal);
      return {};
    },
  ),

  'tricolor/stepThread': handler({ threadId: integer }, (state, { threadId }) => {
    const { machine } = state.stop;
    const { id } = threadFor(machine, threadId);
    if (!machine.scheduler.atomic)
      throw new RequestError('Threads can be stepped alone only at atomic grain: set the option grain to atomic.');
    if (machine.outcome) throw new RequestError('The run has failed, so no thread can go on. Step back first.');
    announceResumption(state);
    state.launched.resume(oneStepOf(id));
    return {};
  }),
};
