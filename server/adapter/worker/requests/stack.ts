import type { DebugProtocol } from '@vscode/debugprotocol';
import * as v from 'valibot';
import type { Violation } from '../../../../core/machine/failure';
import { violationFacts } from '../../../describe-failure';
import { integer, natural, RequestError } from '../../arguments';
import { ownScopesOf } from '../own/variables';
import { scopesOf } from '../views/scopes';
import { stackOf } from '../views/stack';
import { describeThreads, threadFor } from '../views/threads';
import { handler, type Handlers } from './handler';

/** The most children in one reply, for a client that does not page. */
export const MAX_VARIABLES = 10_000;

const fromZero = v.optional(natural, 0);

function summarize(violation: Violation): string {
  const [invariant, ...facts] = violationFacts(violation);
  const lines = [`${invariant} (${violation.statement})`, `found: ${violation.detail}`, ...facts];
  if (violation.clues.length > 0) lines.push('cause: to go there, type "goto cause" in the Debug Console');
  return lines.join('\n');
}

export const STACK_REQUESTS: Handlers = {
  threads: handler({}, ({ execution }) => ({
    threads: execution && !execution.isOver ? describeThreads(execution.machine, execution.stop !== undefined) : [],
  })),

  stackTrace: handler({ threadId: integer, startFrame: fromZero, levels: fromZero }, (state, args) =>
    stackOf(state, threadFor(state.stop.machine, args.threadId), args.startFrame, args.levels),
  ),

  source: handler(
    { sourceReference: v.optional(integer, 0), source: v.optional(v.object({ sourceReference: v.optional(integer) })) },
    ({ listings }, { source, sourceReference }) => ({
      content: listings.text(source?.sourceReference ?? sourceReference),
      // The manifest gives this type a language, whose lines wrap.
      mimeType: 'text/x-tricolor-listing',
    }),
  ),

  scopes: handler({ frameId: integer }, ({ stop }, { frameId }) => {
    const { frame, own } = stop.frames.get(frameId);
    return { scopes: [...(own ? ownScopesOf(stop, own) : []), ...scopesOf(stop, frame)] };
  }),

  variables: handler(
    {
      variablesReference: integer,
      filter: v.optional(v.picklist(['indexed', 'named'])),
      start: fromZero,
      count: fromZero,
    },
    ({ stop }, { variablesReference, filter, start, count }) => {
      const { named, indexed } = stop.containers.get(variablesReference);
      const end = start + Math.min(count || MAX_VARIABLES, MAX_VARIABLES);
      if (named) return { variables: filter === 'indexed' ? [] : named().slice(start, end) };
      const length = filter === 'named' ? 0 : Math.max(0, Math.min(end, indexed!.count) - start);
      return { variables: Array.from({ length }, (_, offset) => indexed!.at(start + offset)) };
    },
  ),

  exceptionInfo: handler(
    { threadId: integer },
    ({ stop }, { threadId }): DebugProtocol.ExceptionInfoResponse['body'] => {
      threadFor(stop.machine, threadId);
      const { failure } = stop.cause;
      if (failure === undefined) throw new RequestError('The script has not failed.');
      const { violation } = failure;
      if (violation) return { exceptionId: failure.kind, description: summarize(violation), breakMode: 'unhandled' };
      return { exceptionId: failure.kind, description: failure.message, breakMode: 'unhandled' };
    },
  ),
};
