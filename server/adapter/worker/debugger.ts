import { RequestError } from '../arguments';
import { Client } from '../client';
import { Breakpoints } from './breakpoints/breakpoints';
import { Execution } from './execution';
import type { Goal } from './goals';
import type { Mailbox } from './mailbox';
import { Output } from './output';
import type { Script } from './script';
import type { Stop } from './stop';
import { Listings } from './views/listings';

/** All that the worker keeps for a session, which requests read and change. */
export class Debugger {
  readonly output: Output;
  readonly breakpoints: Breakpoints;
  readonly listings = new Listings();
  client = new Client({ linesStartAt1: true, columnsStartAt1: true, pathFormat: 'path' });
  configured = false;
  execution: Execution | undefined = undefined;

  constructor(readonly mailbox: Mailbox) {
    this.output = new Output(mailbox);
    this.breakpoints = new Breakpoints(this);
  }

  /** Never returns: the main thread ends the worker. */
  serve(): never {
    while (!this.configured || this.execution === undefined) this.mailbox.serveNext();
    this.execution.run();
    for (;;) this.mailbox.serveNext();
  }

  launch(script: Script, noDebug: boolean, goal: Goal | undefined): void {
    this.execution = new Execution(this, script, noDebug, goal);
    this.breakpoints.bindPending();
  }

  get launched(): Execution {
    if (this.execution === undefined) throw new RequestError('No script has been launched.');
    return this.execution;
  }

  get unfinished(): Execution {
    if (this.launched.isOver) throw new RequestError('The run is over.');
    return this.launched;
  }

  get stop(): Stop {
    const { stop } = this.unfinished;
    if (stop !== undefined) return stop;
    throw new RequestError(this.configured ? 'The script is running. Pause it first.' : 'The script has not started.');
  }
}
