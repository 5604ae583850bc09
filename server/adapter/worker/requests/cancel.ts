import * as v from 'valibot';
import type { Debugger } from '../debugger';
import { handler, type Handlers } from './handler';

function cancelJob({ jobs, backlog }: Debugger, id: string): void {
  jobs.cancel(id);
  backlog.cancel(id);
}

export const CANCEL_REQUESTS: Handlers = {
  // Editors also cancel the ordinary requests that a step has made pointless, by `requestId`. Those are over by then.
  cancel: handler({ progressId: v.optional(v.string()) }, (state, { progressId }) => {
    if (progressId !== undefined) cancelJob(state, progressId);
  }),
  'tricolor/cancelJob': handler({ job: v.string() }, (state, { job }) => {
    cancelJob(state, job);
    return {};
  }),
};
