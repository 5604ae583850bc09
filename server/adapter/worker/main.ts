import { parentPort, workerData } from 'node:worker_threads';
import { Debugger } from './debugger';
import { Mailbox } from './mailbox';
import { dispatch } from './requests/dispatch';

const mailbox = new Mailbox(parentPort!, workerData, {
  serve: (request) => dispatch(state, request),
  workAhead: () => state.backlog.workAhead(),
});
const state: Debugger = new Debugger(mailbox);
state.serve();
