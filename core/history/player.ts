import type { Moment } from '../../protocol/time';
import { eventName, type GcEvent } from '../machine/events';
import { Machine, type Observer, type Run, type Watch } from '../machine/machine';
import type { ScriptThread } from '../machine/threads';
import { HISTORY } from '../options/common';
import { valueOf } from '../options/option';
import { Checkpoints, type Waypoint } from './checkpoints';
import {
  BOUNDARY,
  DEAF,
  type Listener,
  NOTHING,
  OUTPUT,
  type Point,
  type Sieve,
  type SievedWatch,
  Trail,
  watchAll,
} from './points';

/** Hears of each thing in a run once, however often it is replayed. */
interface Audience extends Pick<Observer, 'print' | 'log'> {
  /** A collection starts, enters a phase or ends. */
  milestone(event: GcEvent): void;
  sliceEnded(): void;
  /** The processor time so far, in milliseconds. It decides only where checkpoints fall, since ticks differ in cost. */
  time?(): number;
}

/** A running total over the whole run, such as a breakpoint's hits. The player keeps it right as it moves. */
export interface Counter {
  readonly watch: SievedWatch;
  total: number;
  counts(point: Point): boolean;
  /** The player has been put somewhere else. */
  reset(): void;
}

const MILESTONES: Watch = { events: new Set(['collection', 'phase', 'collection-end']), statements: new Set() };

/** Copying into new pages is what a checkpoint costs. One is due when playing has taken about fifteen times as long. */
const BYTES_PER_MS = 50_000;
/** A jump replays up to one spacing. */
const MOST_SPACING_MS = 600;
const LEAST_SPACING_TICKS = 500_000;
/** Just after a collection there is least to copy, so one is taken there once this share of the spacing has passed. */
const EARLY = 0.75;
/** Reading the time is a system call. */
const TICKS_BETWEEN_LOOKS = 100_000;
/** For a player that has not been told the time. */
const TICKS_PER_MS = 16_000;

/** Plays a run forwards from any of its checkpoints, and always knows where it stands. */
export class Player implements Observer {
  readonly machine: Machine;
  readonly checkpoints: Checkpoints;
  /** The furthest that the run has been: whole slices, and outputs and milestones of the next. */
  readonly frontier = { slice: 0, clock: 0, heard: 0 };
  /** How many slices are over. */
  slice = 0;
  /** True from a slice's start to its end, and for good if a listener throws, until the next `rewind`. */
  isMidSlice = false;
  /** The last line, not counting empty ones, that the script had printed by this point. */
  lastLine = '';
  private readonly trail: Trail;
  private listener = DEAF;
  private watch: SievedWatch = NOTHING;
  /** The name of the latest event, and its sieve. */
  private sievedName = '';
  private sieve: Sieve<GcEvent> | undefined = undefined;
  private counters: readonly Counter[] = [];
  private uncounted = false;
  private heard = 0;
  /** The latest waypoint behind the player, and the slice at which to look at the waypoints again. */
  private passed = { clock: 0, time: 0, nextSlice: 0 };
  private nextLook = 0;

  /** With `checkpoints` and no audience it is a second machine, on which to look at another player's past. */
  constructor(
    run: Run,
    private readonly audience?: Audience,
    checkpoints?: Checkpoints,
  ) {
    this.machine = new Machine(run, this, { identities: true });
    this.trail = new Trail(run.program);
    this.checkpoints = checkpoints ?? new Checkpoints(valueOf(HISTORY, run.settings));
    if (checkpoints === undefined) this.checkpoints.take(this.machine, this.lastLine);
    this.follow(DEAF);
  }

  get moment(): Moment {
    return { clock: this.machine.clock.now, slice: this.slice, legs: this.trail.legs() };
  }

  /** Whether a counter has been added that only a replay can bring up to date. */
  get needsRecount(): boolean {
    return this.uncounted;
  }

  /** How many ticks take about as long as `ticks` do at full speed. */
  scaled(ticks: number): number {
    const { scheduler, verifier } = this.machine;
    return Math.ceil(ticks / (scheduler.atomic ? 40 : verifier ? 5 : 1));
  }

  /** Takes effect at once, even in the middle of a slice. */
  follow(listener: Listener): void {
    this.trail.settle();
    this.listener = listener;
    const counted = this.counters.map(({ watch }) => watch);
    this.watch = watchAll(listener.watch, MILESTONES, ...counted);
    this.sievedName = '';
    this.machine.watch(this.watch);
  }

  count(counters: readonly Counter[]): void {
    const hasStarted = this.slice > 0 || this.isMidSlice;
    this.uncounted ||= hasStarted && counters.some((counter) => !this.counters.includes(counter));
    this.counters = counters;
    this.follow(this.listener);
  }

  /** The latest accepted waypoint from which every counter can go on. */
  startingPoint(accepts: (waypoint: Waypoint) => boolean): Waypoint {
    return this.checkpoints.latest(
      (waypoint) => accepts(waypoint) && this.counters.every((counter) => waypoint.totals.has(counter)),
    );
  }

  /** Not from within a listener: throw out of the slice first. */
  rewind(waypoint: Waypoint): void {
    this.machine.restore(waypoint.checkpoint);
    this.slice = waypoint.slice;
    this.lastLine = waypoint.lastLine;
    this.isMidSlice = this.uncounted = false;
    this.trail.clear();
    this.passed.nextSlice = this.nextLook = 0;
    for (const counter of this.counters) {
      counter.total = waypoint.totals.get(counter) ?? 0;
      counter.reset();
    }
  }

  /** The listener hears of the slice's points, and then of the boundary after it. */
  playSlice(): void {
    const { machine, frontier } = this;
    const collections = machine.cycles.completed;
    this.heard = 0;
    this.isMidSlice = true;
    machine.runSlice();
    this.isMidSlice = false;
    this.trail.clear();
    if (++this.slice > frontier.slice) {
      Object.assign(frontier, { slice: this.slice, clock: machine.clock.now, heard: 0 });
      this.audience?.sliceEnded();
    }
    this.tally(BOUNDARY);
    if (this.slice >= this.passed.nextSlice) this.pass(this.checkpoints.before(this.slice));
    const hasCollected = machine.cycles.completed > collections;
    if (hasCollected || machine.clock.now >= this.nextLook) this.keepSpacing(hasCollected ? EARLY : 1);
    this.listener.hear(BOUNDARY);
  }

  /** Between slices: takes a checkpoint, if it can, unless there is one in the last so many ticks. */
  keepCheckpointWithin(ticks: number): void {
    const { machine, checkpoints, slice } = this;
    if (slice >= this.passed.nextSlice) this.pass(checkpoints.before(slice));
    const isDue = machine.clock.now - this.passed.clock > this.scaled(ticks);
    if (!isDue || machine.outcome !== undefined || !machine.isAtRest) return;
    this.pass(checkpoints.take(machine, this.lastLine) ?? { slice, clock: machine.clock.now });
  }

  /** Between slices: the run will go another way from here, so its old future is forgotten. */
  branch(): void {
    this.checkpoints.dropAfter(this.slice);
    Object.assign(this.frontier, { slice: this.slice, clock: this.machine.clock.now, heard: 0 });
  }

  print(line: string): void {
    if (line !== '') this.lastLine = line;
    if (this.isNews()) this.audience?.print(line);
    this.reach(OUTPUT);
  }

  log(message: string): void {
    if (this.isNews()) this.audience?.log(message);
    this.reach(OUTPUT);
  }

  event(event: GcEvent): void {
    const name = eventName(event);
    if (name !== this.sievedName) {
      this.sievedName = name;
      this.sieve = this.watch.eventSieves?.get(name);
    }
    // It is counted all the same, so that a moment does not depend on the conditions.
    if (this.sieve !== undefined && !this.sieve(event)) this.trail.passKey(name);
    else this.reachEvent(event);
  }

  statement(thread: ScriptThread, pc: number): void {
    this.reach({ kind: 'statement', thread, pc });
  }

  passesOver(thread: ScriptThread, pc: number): boolean {
    if (this.watch.statementSieves?.get(pc)?.(thread) !== false) return false;
    this.trail.passKey(pc);
    return true;
  }

  private get time(): number {
    return this.audience?.time?.() ?? this.machine.clock.now / this.scaled(TICKS_PER_MS);
  }

  private keepSpacing(share: number): void {
    const { clock, memory, isAtRest } = this.machine;
    if (!isAtRest) return;
    this.nextLook = clock.now + this.scaled(TICKS_BETWEEN_LOOKS);
    const spacing = share * Math.min(memory.bytesInUse / BYTES_PER_MS, MOST_SPACING_MS);
    if (this.time - this.passed.time >= spacing) this.keepCheckpointWithin(share * LEAST_SPACING_TICKS);
  }

  private reachEvent(event: GcEvent): void {
    if (MILESTONES.events.has(event.kind) && this.isNews()) this.audience?.milestone(event);
    this.reach({ kind: 'event', event });
  }

  private reach(point: Point): void {
    this.trail.pass(point);
    this.tally(point);
    this.listener.hear(point);
  }

  private tally(point: Point): void {
    for (const counter of this.counters) if (counter.counts(point)) counter.total++;
  }

  private isNews(): boolean {
    const { frontier } = this;
    if (++this.heard <= frontier.heard || this.slice < frontier.slice) return false;
    frontier.heard = this.heard;
    return true;
  }

  private pass({ slice, clock, totals }: Pick<Waypoint, 'slice' | 'clock'> & Partial<Waypoint>): void {
    const nextSlice = this.checkpoints.waypoints.find((waypoint) => waypoint.slice > this.slice)?.slice ?? Infinity;
    this.passed = { clock, time: this.time, nextSlice };
    if (slice !== this.slice || this.uncounted) return;
    for (const counter of this.counters) totals?.set(counter, counter.total);
  }
}
