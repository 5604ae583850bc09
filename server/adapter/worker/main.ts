import { parentPort, workerData } from 'node:worker_threads';
import { Debugger } from './debugger';
import { Mailbox } from './mailbox';
import { dispatch } from './requests/dispatch';

const mailbox = new Mailbox(parentPort!, workerData, (request) => dispatch(state, request));
const state: Debugger = new Debugger(mailbox);
state.serve();
