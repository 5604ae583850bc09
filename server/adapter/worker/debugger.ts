import { isDeepStrictEqual } from 'node:util';
import { getDefaults } from 'valibot';
import type { Run } from '../../../core/machine/machine';
import { isOwn } from '../../../core/machine/supervisor';
import { RequestError } from '../arguments';
import { Client, CONVENTIONS } from '../client';
import { Backlog } from './backlog';
import { Breakpoints } from './breakpoints/breakpoints';
import { Execution } from './execution';
import { FIRST_STATEMENT } from './goals';
import { Jobs } from './jobs';
import { RESTART, toFinding, toSaved } from './journeys';
import type { Mailbox } from './mailbox';
import { Output } from './output';
import type { Script } from './script';
import type { Stop } from './stop';
import { Listings } from './views/listings';

/** All that the worker keeps for a session, which requests read and change. */
export class Debugger {
  readonly output: Output;
  readonly breakpoints: Breakpoints;
  readonly jobs: Jobs;
  readonly backlog: Backlog;
  readonly listings = new Listings();
  client = new Client(getDefaults(CONVENTIONS));
  configured = false;
  execution: Execution | undefined = undefined;
  lastStop: Stop | undefined = undefined;
  /** The arguments of the launch, for a restart that brings none. */
  launchArguments: unknown = undefined;

  constructor(readonly mailbox: Mailbox) {
    this.output = new Output(mailbox);
    this.jobs = new Jobs(mailbox);
    this.backlog = new Backlog(this.jobs);
    this.breakpoints = new Breakpoints(this);
  }

  /** Never returns: the main thread ends the worker. */
  serve(): never {
    for (;;) {
      if (this.configured && this.execution?.isOver === false) this.execution.run();
      else this.mailbox.serveNext();
    }
  }

  /** Starts the script, or starts it again. The same run as before keeps its history, and prints nothing twice. */
  launch(script: Script, noDebug: boolean, stopOnEntry: boolean): void {
    const last = this.execution;
    const { saved, replay } = script;
    const journey = noDebug ? undefined : saved ? toSaved(saved) : replay?.goesToEnd ? toFinding(replay) : undefined;
    const goal = stopOnEntry && !noDebug && !journey ? FIRST_STATEMENT : undefined;
    if (last && !last.isOver && !noDebug && !last.noDebug && isSameRun(last, script))
      return last.resume(goal, journey ?? RESTART);
    last?.resume();
    this.execution = new Execution(this, script, noDebug);
    this.execution.resume(goal, journey);
    this.breakpoints.bindAll();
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

function isSameRun({ script: last, machine }: Execution, { path, text, run }: Script): boolean {
  const hashOf = ({ definition }: Run): string | false => isOwn(definition) && definition.source.hash;
  return isDeepStrictEqual(
    [last.path, last.text, hashOf(machine), machine.settings, machine.schedule.turns],
    [path, text, hashOf(run), run.settings, run.schedule?.turns ?? []],
  );
}
