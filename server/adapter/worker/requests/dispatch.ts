import { InspectionError } from '../../../../core/inspect/inspector';
import { OptionError } from '../../../../core/options/option';
import { QueryError } from '../../../../core/query/query-error';
import { blameOwnCode } from '../../../own/supervisor';
import { FileError } from '../../../read-script';
import { RequestError } from '../../arguments';
import type { WorkerMessage, WorkerRequest } from '../../messages';
import { Deferred } from '../backlog';
import type { Debugger } from '../debugger';
import { BREAKPOINT_REQUESTS } from './breakpoints';
import { CANCEL_REQUESTS } from './cancel';
import { EVALUATE_REQUESTS } from './evaluate';
import { GRAPH_REQUESTS } from './graph';
import { HEAP_REQUESTS } from './heap';
import { LANDMARK_REQUESTS } from './landmarks';
import { LANE_REQUESTS } from './lanes';
import { LAUNCH_REQUESTS } from './launch';
import { SITE_REQUESTS } from './sites';
import { STACK_REQUESTS } from './stack';
import { STEPPING_REQUESTS } from './stepping';
import { STORY_REQUESTS } from './story';
import { THING_REQUESTS } from './things';
import { TIME_REQUESTS } from './time';
import { TIMELINE_REQUESTS } from './timeline';
import { VIOLATION_REQUESTS } from './violation';

const HANDLERS = new Map(
  [
    LAUNCH_REQUESTS,
    BREAKPOINT_REQUESTS,
    STEPPING_REQUESTS,
    TIME_REQUESTS,
    CANCEL_REQUESTS,
    STACK_REQUESTS,
    EVALUATE_REQUESTS,
    HEAP_REQUESTS,
    GRAPH_REQUESTS,
    LANDMARK_REQUESTS,
    LANE_REQUESTS,
    SITE_REQUESTS,
    STORY_REQUESTS,
    THING_REQUESTS,
    TIMELINE_REQUESTS,
    VIOLATION_REQUESTS,
  ].flatMap((family) => Object.entries(family)),
);

const USER_ERRORS = [RequestError, QueryError, InspectionError, OptionError, FileError];

/** Never throws, since the machine's own code may be beneath it on the stack. */
export function dispatch(state: Debugger, request: WorkerRequest): void {
  const { command, args } = request;
  const reply = (outcome: () => unknown): void => {
    const message = attempt(state, request, outcome);
    if ('body' in message && message.body instanceof Deferred)
      state.backlog.add({ deferred: message.body, stop: state.execution?.stop, reply });
    else state.mailbox.send(message);
  };
  reply(() => {
    const handle = HANDLERS.get(command);
    if (handle === undefined) throw new RequestError(`Tricolor does not support the request '${command}'.`);
    return handle(state, command, args);
  });
  state.backlog.keepTo(state.execution?.stop);
}

function attempt(state: Debugger, { id, command }: WorkerRequest, outcome: () => unknown): WorkerMessage {
  try {
    return { kind: 'result', id, body: outcome() };
  } catch (error) {
    const message = blameOwnCode(state.execution?.machine, error) ?? (error as Error).message;
    const isForUser = USER_ERRORS.some((kind) => error instanceof kind);
    return { kind: 'error', id, message: isForUser ? message : `'${command}' failed: ${message}` };
  } finally {
    state.output.flush();
  }
}
