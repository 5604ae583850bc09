import type { Point } from '../history/points';
import { ReachWatch, WEAK_LOADS } from '../history/reach-watch';
import type { Machine } from '../machine/machine';
import { WEAK_PHASES } from '../weak/phases';
import { CappedLog } from './capped-log';
import { statementStart } from './reach-causes';
import { findChanges } from './reach-changes';
import type { Scouting } from './scouting';

/** Questions may cost this much work, and a unit more for each tick of the replay. */
const FREE_WORK = 2_000_000;
/** After this many slices have been played again, only the object's final loss is looked for. */
const MAX_CLOSE_LOOKS = 48;
/** The same after this many changes, as when a loop keeps taking the object out of a weak cache. */
const MAX_CHANGES = 1000;

/**
 * When an object became unreachable, and reachable again. It asks between slices, as often as it can afford, and
 * bisects when the answer has changed. Only a weak load or a finalizer can undo a loss unseen, so it asks at those too.
 */
export class ReachHistory {
  readonly log = new CappedLog();
  /** Set once nothing can lead to the object again. */
  isOver = false;
  private readonly watch: ReachWatch;
  private readonly weakLoads: ReadonlySet<number>;
  /** The last boundary at which the answer is known, and the answer. */
  private known: { slice: number; isReachable: boolean };
  /** The last boundary at which the object was seen to be reachable. */
  private lastHeld: number;
  /** The boundary up to which slices must be looked at more closely. */
  private due: number;
  private isSuspect = false;
  private closeLooks = 0;
  private changeCount = 0;
  private lookedUntil = 0;
  private hasSkipped = false;
  private wasHeldWeakly = false;

  /** `slice` is the one in which the object is allocated, and `clock` when. */
  constructor(
    private readonly machine: Machine,
    id: number,
    slice: number,
    private readonly clock: number,
  ) {
    const { program } = machine;
    const loads = [...program.code.keys()].filter((pc) => WEAK_LOADS.includes(program.code[pc].builtin!));
    this.weakLoads = new Set(loads.map((pc) => statementStart(program, pc)));
    this.watch = new ReachWatch(machine, id);
    this.known = { slice, isReachable: true };
    this.lastHeld = slice;
    this.due = slice + 1;
  }

  /** Whether a brief loss and return may have gone unseen. */
  get mayHaveGaps(): boolean {
    return this.wasHeldWeakly && this.hasSkipped && this.weakLoads.size > 0;
  }

  get statements(): ReadonlySet<number> {
    return this.isOver || this.isWeary ? new Set() : this.weakLoads;
  }

  get isBehind(): boolean {
    return !this.isOver && this.known.slice < this.due;
  }

  /** The machine has been put somewhere else. */
  reset(): void {
    this.watch.reset();
  }

  hear(point: Point): void {
    const isFinalizing =
      point.kind === 'event' && point.event.kind === 'phase' && point.event.phase === WEAK_PHASES.finalizers;
    if (this.isOver || this.isSuspect || this.isWeary || !(isFinalizing || point.kind === 'statement')) return;
    if (!isFinalizing && !this.canAfford) this.hasSkipped = true;
    else this.isSuspect = !this.watch.isReachable() && !this.watch.isGone;
  }

  /** At the boundary after `slice` slices. It must ask if this is the last, for now or for good. */
  pass(slice: number, mustAsk: boolean): void {
    const { watch, known, isSuspect } = this;
    this.isSuspect = false;
    if (this.isOver || this.isBehind || !(mustAsk || isSuspect || this.canAfford)) return;
    const isReachable = watch.isReachable();
    if (this.isWeary && watch.isGone && this.lastHeld >= this.lookedUntil) {
      this.known = { slice: this.lastHeld, isReachable: true };
      this.due = slice;
    } else if (!this.isWeary && (isSuspect || isReachable !== known.isReachable)) {
      this.due = slice;
    } else {
      this.learn(slice, isReachable);
    }
  }

  /** Finds the changes that `pass` has noticed. `clock` is that of the boundary. It leaves the scout elsewhere. */
  catchUp(scouting: Scouting, clock: number): void {
    const { work } = this.watch;
    while (this.isBehind) {
      const slice = this.bisect(scouting);
      const changes = findChanges(scouting, this.watch, slice, slice === this.due - 1 ? clock : Infinity);
      for (const entry of changes.entries) this.log.add(entry);
      this.wasHeldWeakly ||= changes.entries.some(({ kind }) => kind === 'resurrected');
      this.closeLooks++;
      this.changeCount += changes.entries.length;
      this.hasSkipped ||= !changes.isComplete || this.isWeary;
      this.lookedUntil = slice + 1;
      this.learn(slice + 1, changes.isReachable);
    }
    this.watch.work = work;
  }

  private get canAfford(): boolean {
    return this.watch.work < FREE_WORK + this.machine.clock.now - this.clock;
  }

  private get isWeary(): boolean {
    return this.closeLooks >= MAX_CLOSE_LOOKS || this.changeCount >= MAX_CHANGES;
  }

  private learn(slice: number, isReachable: boolean): void {
    this.known = { slice, isReachable };
    if (isReachable) this.lastHeld = slice;
    this.isOver = this.watch.isGone;
    this.wasHeldWeakly ||= !isReachable && !this.isOver;
  }

  /** A slice in which the answer changes; failing that, the last that is due. */
  private bisect(scouting: Scouting): number {
    let [low, high] = [this.known.slice, this.due];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      scouting.goTo(middle);
      this.watch.reset();
      if (this.watch.isReachable() === this.known.isReachable) low = middle;
      else high = middle;
    }
    return low;
  }
}
