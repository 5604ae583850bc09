// What can be asked at a stop on a broken invariant.
import { Replay } from '../../../../core/history/replay';
import { findCause } from '../../../../core/verify/cause/find-cause';
import type { CustomRequests } from '../../../../protocol/adapter';
import { describeCause } from '../../../describe-failure';
import { RequestError } from '../../arguments';
import type { Debugger } from '../debugger';
import { toCause } from '../journeys';
import { type Handler, handler } from './handler';
import { announceResumption } from './stepping';

/** Searches on the second machine, so that cancelling leaves the run at the violation. */
export function goToCause(state: Debugger): CustomRequests['tricolor/goToCause']['result'] {
  const { machine, moment, cause } = state.stop;
  if (cause.failure?.violation === undefined)
    throw new RequestError('The run is not paused on a broken invariant, so there is no cause to go to.');
  if (cause.failure.violation.clues.length === 0)
    return { sentence: 'The check that failed points to no earlier step.', hasMoved: false };
  const blame = state.jobs.run('Looking for the cause', undefined, (job) => {
    const { scout } = state.launched;
    let searched = 0;
    const onSlice = (from: number, to: number): void => {
      // Stretches are replayed forwards, from the last to the first.
      searched = Math.max(searched, moment.clock - to + scout.machine.clock.now - from);
      job.proceed(searched / moment.clock);
    };
    return findCause(machine, moment, new Replay(scout, onSlice));
  });
  const hasMoved = blame !== undefined && !blame.isViolation;
  if (hasMoved) {
    announceResumption(state);
    state.launched.resume(undefined, toCause(blame));
  }
  return { sentence: describeCause(blame), hasMoved };
}

type Name = 'tricolor/violation' | 'tricolor/goToCause';

export const VIOLATION_REQUESTS: { readonly [Each in Name]: Handler<CustomRequests[Each]['result']> } = {
  'tricolor/violation': handler({}, ({ stop: { cause, path } }) => {
    const { violation, span } = cause.failure ?? {};
    if (violation === undefined) return {};
    const place = span && { path, line: span.line, column: span.column };
    return { violation: { invariant: violation.invariant, place, hasClues: violation.clues.length > 0 } };
  }),

  'tricolor/goToCause': handler({}, (state) => {
    const result = goToCause(state);
    state.output.writeLine('console', result.sentence);
    return result;
  }),
};
