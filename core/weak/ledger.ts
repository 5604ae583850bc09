import type { Address } from '../heap/address';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import type { FateLog } from './fate-log';
import { WEAK_PHASE_NAMES, WEAK_PHASES, type WeakPhaseName } from './phases';
import { FATES, Reason } from './reasons';

const COUNTS = ['visited', 'kept', 'updated', 'cleared', 'skipped', 'resurrected'] as const;
/** Every entry that is visited is counted once more, under its fate. */
type Counts = Record<(typeof COUNTS)[number], number>;

const NONE = -1;

/** How far weak processing has got in this collection, and what each phase has done. */
export class Ledger {
  private readonly counts: Int32Array;
  /** Indexes into WEAK_PHASE_NAMES: the furthest phase begun, and the last of those that had entries. */
  private readonly progress: { reached: number; shown: number };

  constructor(
    private readonly machine: Machine,
    store: Store,
    readonly log: FateLog | undefined,
  ) {
    this.counts = store.table(WEAK_PHASE_NAMES.length * COUNTS.length);
    this.progress = store.record({ reached: NONE, shown: NONE });
  }

  /** Undefined outside weak processing. */
  get phase(): WeakPhaseName | undefined {
    return this.progress.shown === NONE ? undefined : WEAK_PHASE_NAMES[this.progress.shown];
  }

  hasReached(phase: WeakPhaseName): boolean {
    return this.progress.reached >= WEAK_PHASE_NAMES.indexOf(phase);
  }

  reset(): void {
    this.counts.fill(0);
    this.progress.reached = NONE;
  }

  /** A phase begins when the first thread gets to it. The debugger can stop there if it has entries. */
  enter(phase: WeakPhaseName, entries: number): void {
    if (this.hasReached(phase)) return;
    this.progress.reached = WEAK_PHASE_NAMES.indexOf(phase);
    if (entries === 0) return;
    this.progress.shown = this.progress.reached;
    this.machine.events.emit({ kind: 'phase', phase: WEAK_PHASES[phase] });
  }

  finish(): void {
    this.progress.reached = WEAK_PHASE_NAMES.length;
    this.progress.shown = NONE;
  }

  /** `entry` is a handle, a registration's number, or the address of a reference object. */
  record(phase: WeakPhaseName, entry: number, object: Address, reason: Reason): void {
    const [fate] = FATES[reason];
    this.machine.clock.tick(1);
    this.machine.meter?.scanned(1);
    this.log?.record(phase, entry, object, reason);
    if (fate === 'pending') return;
    this.counts[cell(phase, 'visited')]++;
    this.counts[cell(phase, fate)]++;
  }

  /** An entry outside the heap follows its object. One made since its phase ran is none of this collection's. */
  recordLateMove(phase: WeakPhaseName, entry: number, object: Address, wasKept: boolean): void {
    this.log?.revise(phase, entry, object, Reason.MovedLater);
    if (!wasKept) return;
    this.counts[cell(phase, 'kept')]--;
    this.counts[cell(phase, 'updated')]++;
  }

  countsOf(phase: WeakPhaseName): Counts {
    return Object.fromEntries(COUNTS.map((name) => [name, this.counts[cell(phase, name)]])) as Counts;
  }
}

function cell(phase: WeakPhaseName, count: keyof Counts): number {
  return WEAK_PHASE_NAMES.indexOf(phase) * COUNTS.length + COUNTS.indexOf(count);
}
