import type { StoryKind } from '../../protocol/story';
import { type Address, hex, NULL } from '../heap/address';
import type { Player } from '../history/player';
import { compareRoughly, DEAF, type Listener, type Point } from '../history/points';
import { ObjectInfo } from '../inspect/object-info';
import { CappedLog } from './capped-log';
import { wordingOf } from './collector-entries';
import { Ending } from './ending';
import { type Entry, entryAt } from './entries';
import { ReachHistory } from './reach-history';
import type { Scouting } from './scouting';

/** Watching these leaves the compiled tier on. */
const QUIET_EVENTS = ['mark', 'weak-clear', 'finalize'];

/** The order of things that happen within one tick of one slice. */
const STAGES: Partial<Record<StoryKind, number>> = { allocated: -1, unreachable: 1, resurrected: 1 };
const LAST_STAGE = 2;

/** What is known of the object from its allocation on. */
interface Life {
  readonly label: string;
  readonly bytes: number;
  readonly isDestructible: boolean;
  readonly allocated: Entry;
  readonly reach: ReachHistory;
  /** Where it is, or was last. */
  cell: Address;
}

/**
 * All that happens to one object, worked out on a second player. It plays the object's lifetime once at nearly full
 * speed, and a few slices of it again with everything watched. If it is given up part of the way, it can go on later.
 */
export class LifeStory {
  private life: Life | undefined = undefined;
  /** One log, since nothing else keeps the order of the events within a tick. */
  private readonly traced = new CappedLog();
  private readonly ending: Ending;
  /** The boundary up to which the run has been played. */
  private played = { slice: 0, clock: 0, isEnd: false };
  /** Whether the object has its number, or gets it in the next slice. */
  private isNear = false;
  private isEndingDue = false;
  private hasLeftCell = false;

  constructor(
    private readonly scout: Player,
    readonly id: number,
  ) {
    this.ending = new Ending(scout.machine, id);
  }

  /** Undefined if the object has not been allocated so far. */
  get subject(): Pick<Life, 'label' | 'bytes'> | undefined {
    return this.life;
  }

  /** Undefined once nothing more can happen. */
  get knownUntil(): number | undefined {
    return this.played.isEnd || this.ending.has('reused') ? undefined : this.played.clock;
  }

  get mayHaveGaps(): boolean {
    return this.life?.reach.mayHaveGaps === true;
  }

  /** In the run's order. */
  get entries(): Entry[] {
    const { life, traced, ending } = this;
    if (life === undefined) return [];
    const stageOf = (entry: Entry): number => (ending.entries.includes(entry) ? LAST_STAGE : (STAGES[entry.kind] ?? 0));
    return [life.allocated, ...traced.entries, ...life.reach.log.entries, ...ending.entries].sort(
      (a, b) => compareRoughly(a.moment, b.moment) || stageOf(a) - stageOf(b),
    );
  }

  /** Whether it has all that happens up to the end of this slice. */
  covers(frontier: number): boolean {
    return !this.isBehind && (this.played.slice > frontier || this.knownUntil === undefined);
  }

  /** Works on up to the end of the slice in which the run has been furthest. */
  extend(scouting: Scouting): void {
    if (!this.isNear) this.approach(scouting);
    while (!this.covers(scouting.frontier)) {
      if (this.isBehind) this.lookCloser(scouting);
      else this.playOn(scouting);
    }
  }

  private get isBehind(): boolean {
    return this.isEndingDue || this.life?.reach.isBehind === true;
  }

  /** Finds the slice in which the object gets its number, with nothing watched. */
  private approach(scouting: Scouting): void {
    const { scout, id } = this;
    const { slice } = scout.checkpoints.latest(({ allocations }) => allocations < id);
    scouting.goTo(Math.max(slice, this.played.slice));
    scout.follow(DEAF);
    this.noteBoundary();
    while (!this.covers(scouting.frontier)) {
      scouting.proceed();
      scouting.playSlice();
      if ((this.isNear = scout.machine.counts.allocations >= id)) return;
      this.noteBoundary();
    }
  }

  /** Until a slice needs a closer look. */
  private playOn(scouting: Scouting): void {
    const { scout, ending } = this;
    scouting.goTo(this.played.slice, this.played.clock);
    this.life?.reach.reset();
    scout.follow(this.listener());
    while (!this.isBehind && !this.covers(scouting.frontier)) {
      scouting.proceed();
      scouting.playSlice();
      this.noteBoundary();
      const { life, played } = this;
      if (life === undefined) continue;
      this.isEndingDue = ending.hasNews(life.cell, life.bytes);
      life.reach.pass(played.slice, this.isEndingDue || played.isEnd || played.slice > scouting.frontier);
    }
  }

  private lookCloser(scouting: Scouting): void {
    const { reach, cell, bytes } = this.life!;
    reach.catchUp(scouting, this.played.clock);
    if (!this.isEndingDue) return;
    scouting.goTo(this.played.slice - 1, this.played.clock);
    this.ending.examine(scouting, cell, bytes);
    this.isEndingDue = false;
  }

  private noteBoundary(): void {
    const { slice, machine } = this.scout;
    this.played = { slice, clock: machine.clock.now, isEnd: machine.outcome !== undefined };
  }

  /** Moves and destructors are watched only during collections, when there is seldom a script to slow down. */
  private listener(): Listener {
    const { life } = this;
    const events = new Set(this.ending.has('freed') ? [] : QUIET_EVENTS);
    const { cycles, collector } = this.scout.machine;
    if (life === undefined) events.add('allocate');
    if (cycles.isRunning && !this.hasLeftCell) {
      if (collector.headerWords) events.add('forward');
      if (life?.isDestructible) events.add('destroy');
    }
    return { watch: { events, statements: life?.reach.statements ?? new Set() }, hear: (point) => this.hear(point) };
  }

  private hear(point: Point): void {
    const { scout, life, id } = this;
    const { machine } = scout;
    if (life && !this.hasLeftCell && machine.identities!.idAt(life.cell) !== id) this.findAgain(life);
    life?.reach.hear(point);
    if (point.kind !== 'event') return;
    const { event } = point;
    if (event.kind === 'collection' || event.kind === 'collection-end') return scout.follow(this.listener());
    const wording = wordingOf(machine, event, id);
    if (wording === undefined) return;
    const entry = entryAt(scout, wording);
    if (event.kind === 'allocate') this.begin(event.cell, entry);
    else if (event.kind === 'destroy') this.ending.entries.push(entry);
    else this.traced.add(entry);
    if (event.kind === 'forward' && life) life.cell = event.cell;
  }

  private begin(cell: Address, allocated: Entry): void {
    const { scout, id } = this;
    const { machine } = scout;
    const { label, bytes, type } = ObjectInfo.at(machine, cell)!;
    const reach = new ReachHistory(machine, id, scout.slice, machine.clock.now);
    this.life = { label, bytes, isDestructible: type?.destructible === true, allocated, reach, cell };
  }

  /** The object has been freed, or has slid, which raises no event. */
  private findAgain(life: Life): void {
    const identities = this.scout.machine.identities!;
    const cell = identities.addressOf(this.id);
    this.hasLeftCell = cell === NULL || identities.idAt(cell) !== this.id;
    if (this.hasLeftCell) return;
    const text = `from ${hex(life.cell)} to ${hex(cell)}, by sliding compaction`;
    this.traced.add(entryAt(this.scout, { kind: 'moved', title: 'Moved', text }));
    life.cell = cell;
  }
}
