import * as v from 'valibot';
import { integer } from '../../arguments';
import { NEXT_PHASE, nextEvent, nextStatement } from '../goals';
import { clientThreadId, machineThreadId, threadFor } from '../views/threads';
import { type Handler, handler, type Handlers } from './handler';

function step(direction: 'in' | 'over' | 'out'): Handler {
  return handler({ threadId: integer }, ({ stop, launched }, { threadId }) => {
    const thread = threadFor(stop.machine, threadId);
    launched.resume(thread.kind === 'gc' ? nextEvent(stop.machine, thread.id) : nextStatement(stop, thread, direction));
  });
}

/** Every thread resumes, whichever is named: holding one back would change the run. */
export const STEPPING_REQUESTS: Handlers = {
  continue: handler({ threadId: v.optional(integer) }, ({ stop, launched }, { threadId }) => {
    if (threadId !== undefined) threadFor(stop.machine, threadId);
    launched.resume();
    return { allThreadsContinued: true };
  }),
  next: step('over'),
  stepIn: step('in'),
  stepOut: step('out'),

  // The thread may have ended since the client heard of it, and another will do.
  pause: handler({ threadId: v.optional(integer, 1) }, ({ unfinished }, { threadId }) =>
    unfinished.pause(machineThreadId(threadId)),
  ),

  'tricolor/step': handler({ to: v.picklist(['phase', 'event']) }, ({ stop, launched, mailbox }, { to }) => {
    launched.resume(to === 'phase' ? NEXT_PHASE : nextEvent(stop.machine));
    mailbox.emit('continued', { threadId: clientThreadId(stop.cause.thread), allThreadsContinued: true });
    return {};
  }),
};
