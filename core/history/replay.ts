import type { Moment } from '../../protocol/time';
import { EVENT_KINDS } from '../machine/events';
import type { Watch } from '../machine/machine';
import { LONG_SLICE } from '../machine/scheduler';
import { Approach, BOUNDARY, DEAF, type Listener, type Point, type SievedWatch, watchAll } from './points';
import type { Player } from './player';

/** A replay did not come to the moment that it was asked for. */
export class NoSuchMoment extends Error {
  constructor() {
    super('The run does not come to that moment.');
  }
}

/** Says whether a point is the one sought. */
interface Search {
  readonly watch: SievedWatch;
  /** The machine has been put somewhere else, between two slices: forget what was seen before. */
  reset?(): void;
  accepts(point: Point): boolean;
}

/** A move leaves a checkpoint this many ticks before its target, so that the next steps back are quick. */
const NEAR = 120_000;
/** A search backwards first looks this far, since most end there and watching slows a replay. */
const FIRST_WINDOW = 2 * LONG_SLICE;

class LeaveSlice {}

/**
 * Moves a player about. No method may be called from within a listener. `onSlice` is called between slices, with the
 * clock value that the replay set out from and the one that it is heading for; it may throw to give up.
 */
export class Replay {
  constructor(
    readonly player: Player,
    private readonly onSlice: (from: number, to: number) => void = () => {},
  ) {}

  /** Calls `arrive` at the moment, from the middle of the machine's code, and returns when that slice is over. */
  goTo(moment: Moment, arrive: (point: Point) => void): void {
    const { player } = this;
    this.seek(moment.slice, Infinity, moment.clock);
    if (player.slice !== moment.slice) throw new NoSuchMoment();
    if (moment.legs.length === 0) return arrive(BOUNDARY);
    const approach = new Approach(player.machine.program, moment.legs);
    player.follow({ watch: approach.watch, hear: (point) => approach.reaches(point) && arrive(point) });
    if (player.machine.outcome === undefined) player.playSlice();
    if (!approach.hasArrived) throw new NoSuchMoment();
  }

  /** As `goTo`, for the first point at which the clock has reached the value or, failing that, the run's end. */
  goToClock(clock: number, arrive: (point: Point) => void): void {
    const { player } = this;
    const { machine } = player;
    let hasArrived = false;
    const listen = (watch: Watch): Listener => ({
      watch,
      hear(point) {
        const isEnd = point.kind === 'event' ? point.event.kind === 'exit' : machine.outcome !== undefined;
        const isThere = watch.statements === 'all' && point.kind !== 'output' && machine.clock.now >= clock;
        if (hasArrived || !(isEnd || isThere)) return;
        hasArrived = true;
        arrive(point);
      },
    });
    const longestSlice = machine.scheduler.atomic ? machine.scheduler.quantum : LONG_SLICE;
    this.seek(Infinity, clock - longestSlice - 1, clock, listen({ events: new Set(['exit']), statements: new Set() }));
    if (hasArrived) return;
    const events = new Set([...EVENT_KINDS, ...machine.definition.events].map(({ name }) => name));
    player.follow(listen({ events, statements: 'all' }));
    // One long packet of a collector may have passed the value already.
    if (machine.outcome || (player.slice > 0 && machine.clock.now >= clock)) return arrive(BOUNDARY);
    while (!hasArrived) player.playSlice();
  }

  /** What `look` sees at the moment. The player is left in the middle of a slice. */
  visit<Seen>(moment: Moment, look: (point: Point) => Seen): Seen {
    let seen!: Seen;
    untilLeft(() =>
      this.goTo(moment, (point) => {
        seen = look(point);
        throw new LeaveSlice();
      }),
    );
    return seen;
  }

  /** Plays on from the boundary at which the player stands. The listener hears of each point before the moment. */
  playUntil(moment: Moment, listener: Listener): void {
    const { player } = this;
    const { machine } = player;
    const from = machine.clock.now;
    const hearBefore = (point: Point): void => {
      if (point !== BOUNDARY || player.slice < moment.slice || moment.legs.length > 0) listener.hear(point);
    };
    player.follow({ watch: listener.watch, hear: hearBefore });
    while (player.slice < moment.slice && machine.outcome === undefined) {
      this.onSlice(from, moment.clock);
      player.playSlice();
    }
    if (moment.legs.length === 0 || machine.outcome !== undefined) return;
    const approach = new Approach(machine.program, moment.legs);
    player.follow({
      watch: watchAll(listener.watch, approach.watch),
      hear(point) {
        if (approach.reaches(point)) throw new LeaveSlice();
        listener.hear(point);
      },
    });
    untilLeft(() => player.playSlice());
  }

  /** The last point before the moment that the search accepts. */
  findLast(before: Moment, search: Search): Moment | undefined {
    const { player } = this;
    let found: Moment | undefined;
    const hear = (point: Point): void => void (search.accepts(point) && (found = player.moment));
    let window = player.scaled(FIRST_WINDOW);
    for (let end = before; found === undefined && (end.slice > 0 || end.legs.length > 0); window = Infinity) {
      const slice = end.legs.length > 0 ? end.slice : end.slice - 1;
      if (window === Infinity) player.rewind(player.startingPoint((waypoint) => waypoint.slice <= slice));
      else this.seek(slice, end.clock - window, end.clock);
      const start = player.moment;
      search.reset?.();
      // A window takes in the boundary at which the next begins, where the search knew nothing yet.
      this.playUntil(end, { watch: search.watch, hear });
      if (end !== before) hear(BOUNDARY);
      end = start;
    }
    return found;
  }

  /**
   * Goes to the boundary after `slice` slices, or to the first one with the clock past `clock`, whichever is earlier.
   * `target` is the clock value that the caller is after.
   */
  seek(slice: number, clock: number, target: number, listener = DEAF): void {
    const { player } = this;
    const { machine } = player;
    const waypoint = player.startingPoint((each) => each.slice <= slice && each.clock <= clock);
    const isOnTheWay = player.slice >= waypoint.slice && player.slice <= slice && machine.clock.now <= clock;
    if (player.isMidSlice || player.needsRecount || !isOnTheWay) player.rewind(waypoint);
    const from = machine.clock.now;
    const near = target - player.scaled(NEAR);
    player.follow(listener);
    while (player.slice < slice && machine.clock.now <= clock && machine.outcome === undefined) {
      if (machine.clock.now >= near) player.keepCheckpointWithin(2 * NEAR);
      this.onSlice(from, target);
      player.playSlice();
    }
  }
}

function untilLeft(play: () => void): void {
  try {
    play();
  } catch (error) {
    if (!(error instanceof LeaveSlice)) throw error;
  }
}
