import type { DebugProtocol } from '@vscode/debugprotocol';
import { Player } from '../../../core/history/player';
import { BOUNDARY, compareRoughly, NOTHING, type Point, watchAll } from '../../../core/history/points';
import { NoSuchMoment, Replay } from '../../../core/history/replay';
import { Timeline } from '../../../core/history/timeline';
import { exitStatus, type Failure } from '../../../core/machine/failure';
import type { Machine } from '../../../core/machine/machine';
import type { TerminatedBody, WithLastOutput } from '../../../protocol/adapter';
import { describeFailure } from '../../describe-failure';
import { blameOwnCode } from '../../own/supervisor';
import { afterLoneStep, atArrival, atFailure, atPause, atPoint, atThreadEnd, type Cause } from './causes';
import type { Debugger } from './debugger';
import type { Goal } from './goals';
import { Cancelled, type Job } from './jobs';
import { type Arrival, type Journey, recount } from './journeys';
import type { Script } from './script';
import { Stop } from './stop';
import { clientThreadId } from './views/threads';

const OUTPUT_WAIT_MS = 5;

function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Unwinds the machine's code, which is beneath every stop, so that the machine can be put somewhere else. */
class Departure {}

/** Drives one run. It stops by serving requests inside the machine's callback, and resumes by returning. */
export class Execution {
  readonly player: Player;
  readonly machine: Machine;
  readonly timeline: Timeline;
  /** Set while paused. */
  stop: Stop | undefined = undefined;
  isOver = false;
  private goal: Goal | undefined = undefined;
  private journey: Journey | undefined = undefined;
  /** While so, the journey's own listener is the player's. */
  private isTravelling = false;
  /** Whether the thread that is stepped alone has been given its slice. */
  private hasHadTurn = false;
  private pauseOn: number | undefined = undefined;
  /** Set once the console has been told of the run's failure. */
  private failureText: string | undefined = undefined;
  private hasTravelledSinceStop = false;
  private scoutPlayer: Player | undefined = undefined;

  constructor(
    private readonly state: Debugger,
    readonly script: Script,
    readonly noDebug: boolean,
  ) {
    this.player = new Player(script.run, {
      print: (line) => state.output.writeLine('stdout', line),
      log: (message) => state.output.writeLine('console', message),
      milestone: (event) => this.timeline.milestone(event),
      sliceEnded: () => this.timeline.sliceEnded(),
      time: processorTime,
    });
    this.machine = this.player.machine;
    this.machine.moveLog!.isLazy = true;
    this.timeline = new Timeline(this.player);
  }

  /** A second machine, on which to look at the past while this one stays paused. */
  get scout(): Player {
    return (this.scoutPlayer ??= new Player(this.machine, undefined, this.player.checkpoints));
  }

  /** Returns when the run is over, or another has taken its place. */
  run(): void {
    const { machine, player, state } = this;
    this.updateWatch();
    while (state.execution === this && !this.isOver) {
      try {
        if (this.journey) this.travel(this.journey);
        while (machine.outcome === undefined) player.playSlice();
        this.isOver = true;
      } catch (error) {
        if (!(error instanceof Departure)) this.abandon(error);
      }
    }
    if (!this.isOver) return;
    state.output.flush();
    state.mailbox.emit('exited', { exitCode: exitStatus(machine.outcome!) });
    state.mailbox.emit('terminated', { lastOutput: this.lastOutput } satisfies TerminatedBody);
  }

  /** Takes effect when the request in hand has been answered. With a journey, the goal is for after it. */
  resume(goal?: Goal, journey?: Journey): void {
    this.state.jobs.cancel();
    this.goal = goal;
    this.journey = journey;
    this.stop = undefined;
    this.hasHadTurn = false;
  }

  pause(thread: number): void {
    if (this.stop !== undefined) return;
    this.pauseOn = thread;
    this.state.jobs.cancel();
  }

  /** Between slices: whatever was to come after this point is forgotten. */
  branch(): void {
    this.machine.schedule.dropFrom(this.player.slice);
    this.player.branch();
    this.timeline.cut();
    this.scoutPlayer = undefined;
    this.failureText = undefined;
  }

  /** Watches no more than the breakpoints and the goal need, since most watches slow the run. */
  updateWatch(): void {
    if (this.isTravelling) return;
    const { breakpoints } = this.state;
    this.player.count(breakpoints.counters);
    this.player.follow({
      watch: watchAll(breakpoints.watch, this.goal?.watch ?? NOTHING),
      hear: (point) => this.hear(point),
    });
  }

  private get lastOutput(): WithLastOutput['lastOutput'] {
    const failure = this.machine.outcome?.failure && this.failureText;
    return failure ? { category: 'stderr', output: failure } : { category: 'stdout', output: this.player.lastLine };
  }

  /** A user's collector may throw while it is being looked at, which ends the run. Any other error is ours. */
  private abandon(error: unknown): void {
    const message = blameOwnCode(this.machine, error);
    if (message === undefined) throw error;
    this.state.output.writeLine('stderr', (this.failureText = `error: ${message}`));
    this.machine.outcome = { failure: { kind: 'collector', message, thread: 0, span: undefined, cell: undefined } };
    this.isOver = true;
  }

  private hear(point: Point): void {
    const { machine, state } = this;
    const hits = state.breakpoints.hitsAt(point, state.output);
    if (machine.outcome?.failure) return this.reportFailure(machine.outcome.failure, hits);
    if (machine.outcome) return;
    const goal = this.goal?.endsAt(point) ? this.goal : undefined;
    if (hits.length > 0) this.timeline.breakpointHit(point);
    if (hits.length > 0 || goal) this.halt(atPoint(machine, point, hits, goal));
    else this.attend(point);
    if (point === BOUNDARY) this.betweenSlices();
  }

  /** Sees to the goals that concern a whole thread. Each stop may set another. */
  private betweenSlices(): void {
    const { machine, player } = this;
    this.state.output.flushIfDue();
    for (let goal = this.goal; goal?.thread !== undefined; goal = this.goal) {
      const { thread, isAlone } = goal;
      if (machine.thread(thread) === undefined) this.halt(atThreadEnd(machine, thread));
      else if (!isAlone) return;
      else if (this.hasHadTurn || !machine.scheduler.runnable.some(({ id }) => id === thread)) {
        this.halt(afterLoneStep(machine, thread, this.hasHadTurn));
      } else {
        if (machine.schedule.threadAt(player.slice) !== thread) {
          this.branch();
          machine.schedule.force(player.slice, thread);
        }
        this.hasHadTurn = true;
        return;
      }
    }
  }

  /** Answers what has come in while running, holds a script that prints too fast, and pauses if asked to. */
  private attend(point: Point): void {
    const { mailbox, output } = this.state;
    if (!mailbox.hasRequest && !output.isFull && this.pauseOn === undefined) return;
    while (this.pauseOn === undefined && (mailbox.hasRequest || output.isFull)) {
      mailbox.serveNext(OUTPUT_WAIT_MS);
      output.flushIfDue();
    }
    this.departIfBound();
    if (this.pauseOn !== undefined) this.halt(atPause(this.machine, this.pauseOn, point));
  }

  private travel(journey: Journey): void {
    const { machine, player, state } = this;
    const arrive = (job: Job, point: Point, arrival?: Arrival): void => {
      job.end();
      this.isTravelling = false;
      state.breakpoints.reset();
      if (arrival?.remark) state.output.writeLine('important', arrival.remark);
      const failure = machine.outcome?.failure;
      if (failure) this.reportFailure(failure);
      else if (arrival) this.halt(atArrival(machine, point, arrival));
      else this.goOn();
      if (point === BOUNDARY && !failure) this.betweenSlices();
    };
    this.journey = undefined;
    this.isTravelling = this.hasTravelledSinceStop = true;
    player.count(state.breakpoints.counters);
    state.jobs.run(journey.title, undefined, (job) => {
      const onSlice = (from: number, to: number): void => {
        do job.proceed((machine.clock.now - from) / (to - from));
        while (this.isWaitingOnOutput());
      };
      try {
        journey.make(new Replay(player, onSlice), (point, arrival) => arrive(job, point, arrival));
      } catch (error) {
        if (!(error instanceof Cancelled || error instanceof NoSuchMoment)) throw error;
        if (this.journey || state.execution !== this) throw new Departure();
        const remark =
          error instanceof Cancelled
            ? `${journey.title}: cancelled part of the way.`
            : (journey.ifLost?.(machine) ?? error.message);
        // A run that has ended well can be looked at only at its last event.
        if (machine.outcome)
          new Replay(player).goToClock(Infinity, (point) => arrive(job, point, { reason: 'goto', remark }));
        else arrive(job, BOUNDARY, { reason: 'goto', remark });
      }
    });
  }

  private isWaitingOnOutput(): boolean {
    const { mailbox, output } = this.state;
    output.flushIfDue();
    if (output.isFull) mailbox.serveNext(OUTPUT_WAIT_MS);
    return output.isFull;
  }

  /** `hits` is left out after a journey, which stops there in any case. */
  private reportFailure(failure: Failure, hits?: Cause['hits']): void {
    const { machine, script } = this;
    if (this.failureText === undefined) {
      this.failureText = describeFailure(machine, failure, script.path, script.text);
      this.state.output.writeLine('stderr', this.failureText);
    }
    if (this.noDebug || (failure.kind === 'violation' && hits?.length === 0)) return;
    this.halt(atFailure(machine, failure, hits));
  }

  private halt(cause: Cause): void {
    const { state } = this;
    this.pauseOn = undefined;
    const { moment } = this.player;
    const last = state.lastStop;
    const isOnward =
      last?.machine === this.machine && (!this.hasTravelledSinceStop || compareRoughly(moment, last.moment) > 0);
    this.hasTravelledSinceStop = false;
    this.stop = state.lastStop = new Stop(this.machine, this.script.path, cause, moment, last, isOnward);
    state.output.flush();
    state.mailbox.emit('stopped', {
      reason: cause.reason,
      description: cause.description,
      text: cause.failure?.message,
      threadId: clientThreadId(cause.thread),
      allThreadsStopped: true,
      hitBreakpointIds: cause.hits?.length ? cause.hits.map(({ id }) => id) : undefined,
      lastOutput: this.lastOutput,
    } satisfies DebugProtocol.StoppedEvent['body'] & WithLastOutput);
    while (this.stop !== undefined) state.mailbox.serveNext();
    this.goOn();
  }

  private goOn(): void {
    this.updateWatch();
    this.departIfBound();
  }

  private departIfBound(): void {
    if (this.player.needsRecount) this.journey ??= recount(this.player.moment);
    if (this.journey || this.state.execution !== this) throw new Departure();
  }
}
