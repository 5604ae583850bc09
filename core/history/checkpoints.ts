import type { Checkpoint, Machine } from '../machine/machine';

/** A checkpoint, with where in the run it was taken. */
export interface Waypoint {
  readonly slice: number;
  readonly clock: number;
  readonly allocations: number;
  /** The number of the first move that a replay from here has in its log. */
  readonly movesFrom: number;
  /** The player's `lastLine`. */
  readonly lastLine: string;
  readonly checkpoint: Checkpoint;
  /** By counter, its total so far. Counters that come later add theirs when a replay passes. */
  readonly totals: WeakMap<object, number>;
}

/** What a piece of a checkpoint costs beyond its bytes. */
const PIECE_BYTES = 200;

/** The checkpoints of one run, thinned out to stay within a budget. The first, at its start, always stays. */
export class Checkpoints {
  /** In the run's order. */
  readonly waypoints: Waypoint[] = [];
  private used = 0;
  /** Checkpoints share the pieces that did not change between them, so each is paid for once. */
  private readonly holders = new Map<object, number>();

  constructor(readonly budget: number) {}

  get bytes(): number {
    return this.used;
  }

  latest(accepts: (waypoint: Waypoint) => boolean): Waypoint {
    return this.waypoints.findLast(accepts) ?? this.waypoints[0];
  }

  /** The latest that is not after the slice's start. */
  before(slice: number): Waypoint {
    return this.latest((waypoint) => waypoint.slice <= slice);
  }

  /** The machine must be at rest, where there is no waypoint yet. Gives nothing if the budget cannot hold it. */
  take(machine: Machine, lastLine: string): Waypoint | undefined {
    const { scheduler, clock, counts, memory, moveLog } = machine;
    if (this.waypoints.length > 0 && memory.bytesInUse > this.budget) return undefined;
    const checkpoint = machine.checkpoint();
    const { slices: slice } = scheduler;
    const waypoint = {
      slice,
      clock: clock.now,
      allocations: counts.allocations,
      movesFrom: moveLog!.loggedFrom,
      lastLine,
      checkpoint,
      totals: new WeakMap(),
    };
    this.waypoints.splice(this.waypoints.findLastIndex((other) => other.slice < slice) + 1, 0, waypoint);
    this.hold(checkpoint, 1);
    while (this.used > this.budget && this.waypoints.length > 1) this.drop(this.leastUseful(waypoint));
    return this.waypoints.includes(waypoint) ? waypoint : undefined;
  }

  dropAfter(slice: number): void {
    while (this.waypoints.at(-1)!.slice > slice) this.drop(this.waypoints.length - 1);
  }

  /** The one whose loss leaves the shortest stretch to replay. The newest goes last. */
  private leastUseful(newest: Waypoint): number {
    const { waypoints } = this;
    let [best, shortest] = [waypoints.indexOf(newest), Infinity];
    for (let index = 1; index < waypoints.length; index++) {
      const stretch = (waypoints[index + 1]?.clock ?? Number.MAX_SAFE_INTEGER) - waypoints[index - 1].clock;
      if (waypoints[index] !== newest && stretch < shortest) [best, shortest] = [index, stretch];
    }
    return best;
  }

  private drop(index: number): void {
    this.hold(this.waypoints.splice(index, 1)[0].checkpoint, -1);
  }

  private hold(data: unknown, change: 1 | -1): void {
    if (typeof data !== 'object' || data === null) return;
    if (ArrayBuffer.isView(data)) {
      const holders = (this.holders.get(data) ?? 0) + change;
      if (holders === 0) this.holders.delete(data);
      else this.holders.set(data, holders);
      if (holders === Math.max(change, 0)) this.used += change * (data.byteLength + PIECE_BYTES);
      return;
    }
    const items = data instanceof Map ? [...data.values()] : Object.values(data);
    this.used += change * (PIECE_BYTES + 16 * items.length);
    for (const item of items) this.hold(item, change);
  }
}
