import type { ClockRange, TimelineView } from '../../protocol/timeline';
import type { GcEvent } from '../machine/events';
import type { Machine } from '../machine/machine';
import type { Player } from './player';
import { BOUNDARY, type Point } from './points';
import { Activity, CollectionTrack } from './tracks/activity';
import { HitLog } from './tracks/hit-log';
import { Lanes } from './tracks/lanes';
import { Occupancy } from './tracks/occupancy';
import { PhaseLog } from './tracks/phase-log';
import type { Track } from './tracks/track';

/** `rows` is for all tracks together. Past it, the oldest rows are summed up; the oldest phases and hits are dropped. */
const CAPACITY = { rows: 400_000, phases: 200_000, hits: 5000 };
/** The rows are counted this many times while the tracks fill up. */
const COUNTS_PER_FILL = 100;
/** The room that a phase or a hit needs to be told from the next. */
const COLUMNS_PER_PHASE = 2;
const COLUMNS_PER_HIT = 12;

/** A summary of the run so far, for drawing. It only reads the machine. */
export class Timeline {
  private readonly machine: Machine;
  private readonly lanes: Lanes;
  private readonly collections = new CollectionTrack();
  private readonly pauses = new Activity();
  private readonly occupancy: Occupancy;
  private readonly phases: PhaseLog;
  private readonly hits: HitLog;
  /** The clock at the last look, and what has gone on since then. Collections count from 1. */
  private clock = 0;
  private collection = 0;
  private isPaused = false;
  private looksUntilCount = 0;

  constructor(
    readonly player: Player,
    private readonly capacity = CAPACITY,
  ) {
    this.machine = player.machine;
    this.lanes = new Lanes(this.machine);
    this.occupancy = new Occupancy(this.bytesInUse);
    this.phases = new PhaseLog(player, capacity.phases);
    this.hits = new HitLog(player, capacity.hits);
  }

  /** How many rows and phases are held. */
  get size(): number {
    return this.tracks.reduce((sum, { size }) => sum + size, this.phases.size);
  }

  /** Called once for each collection's start, phase and end, however often the run is replayed. */
  milestone(event: GcEvent): void {
    this.look();
    if (event.kind === 'phase') this.phases.enter();
    else if (event.kind === 'collection') this.collections.add(this.clock, this.clock, this.collection);
    else this.phases.close();
  }

  /** Called once for each slice, likewise. */
  sliceEnded(): void {
    this.look();
  }

  /** A breakpoint stops the run where the player stands, perhaps not for the first time. */
  breakpointHit(point: Point): void {
    this.hits.add(point);
  }

  /** What came after the boundary at which the player stands will not happen after all. */
  cut(): void {
    const { clock, cycles, scheduler } = this.machine;
    this.clock = clock.now;
    this.collection = cycles.isRunning ? cycles.number : 0;
    this.isPaused = scheduler.isWorldStopped;
    this.lanes.cut(clock.now);
    this.pauses.cut(clock.now);
    this.collections.cut(clock.now, cycles.number);
    this.occupancy.cut(clock.now, this.bytesInUse);
    this.phases.cut();
    this.hits.cut();
  }

  /** With no range, the whole run. `point` is the one at which the player stands. */
  view(columns: number, wanted?: ClockRange, point = BOUNDARY): TimelineView {
    const { clock, definition, host } = this.machine;
    // The player may stand in the middle of a slice that has never ended.
    if (clock.now > this.clock) this.look();
    const range = wanted ?? { from: 0, to: Math.max(1, this.clock) };
    return {
      ...range,
      present: clock.now,
      furthest: this.clock,
      status: this.describePresent(),
      lanes: this.lanes.read(range, columns),
      collections: this.collections.read(range, columns),
      pauses: this.pauses.read(range, columns),
      phaseKinds: definition.phases,
      phases: this.phases.read(range, columns / COLUMNS_PER_PHASE),
      heap: {
        limit: host.heapBytes,
        initial: this.occupancy.before(range.from),
        changes: this.occupancy.read(range, columns),
      },
      hits: this.hits.read(range, Math.ceil(columns / COLUMNS_PER_HIT)),
      nearestCollection: this.collections.nearest(clock.now),
      nearPhases: this.phases.around(point),
      nearHits: this.hits.around(point),
    };
  }

  private get tracks(): Track<ClockRange>[] {
    return [...this.lanes.tracks, this.collections, this.pauses, this.occupancy];
  }

  private get bytesInUse(): number {
    const { heapBytes, budget } = this.machine.host;
    return heapBytes - budget.freeBytes;
  }

  /** Books the ticks since the last look. The world stops and resumes only at a milestone or at the end of a slice. */
  private look(): void {
    const { clock, cycles, scheduler } = this.machine;
    const from = this.clock;
    const to = (this.clock = clock.now);
    if (to > from) {
      this.lanes.add(scheduler.running!, from, to);
      this.phases.extend(to);
      if (this.isPaused) this.pauses.add(from, to);
      if (this.collection > 0) this.collections.add(from, to, this.collection);
    }
    this.occupancy.add(from, to, this.bytesInUse);
    this.collection = cycles.isRunning ? cycles.number : 0;
    this.isPaused = scheduler.isWorldStopping && (this.isPaused || scheduler.isWorldStopped);
    if (--this.looksUntilCount < 0) this.keepWithinCapacity();
  }

  private keepWithinCapacity(): void {
    const { tracks, capacity } = this;
    this.looksUntilCount = capacity.rows / COUNTS_PER_FILL;
    while (this.size - this.phases.size > capacity.rows) tracks.reduce((a, b) => (a.size >= b.size ? a : b)).thin();
  }

  private describePresent(): string {
    const { cycles, scheduler } = this.machine;
    if (!cycles.isRunning) return cycles.number === 0 ? 'before any collection' : `after collection ${cycles.number}`;
    const parts = [`collection ${cycles.number}`, cycles.phase?.name, scheduler.isWorldStopped && 'world stopped'];
    return parts.filter(Boolean).join(', ');
  }
}
