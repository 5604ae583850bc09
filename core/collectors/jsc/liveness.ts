import { type Address, hex, NULL } from '../../heap/address';
import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import { NO_COUNT } from './counting-lock';
import { Bit } from './directory';
import { ISLIVE_NO_LOCK } from './faults';
import {
  ATOM_BYTES,
  atomOf,
  blockOf,
  endAtom,
  HANDLE,
  LOCK,
  MARKING_VERSION,
  MARKS,
  NEWLY_ALLOCATED,
  NEWLY_ALLOCATED_VERSION,
} from './geometry';
import type { MarkedSpace } from './marked-space';
import { IS_MARKED, type PreciseSpace } from './precise-space';
import { webkit } from './upstream';

/** The branch that decided. Those from `BlockAllocated` on say live. */
export enum Reason {
  NotInHeap,
  NotACell,
  NotNewlyAllocated,
  StaleMarks,
  StaleMarksWhileMarking,
  NotMarked,
  NotMarkedLastTime,
  PreciseDead,
  BlockAllocated,
  NewlyAllocated,
  Marked,
  MarkedLastTime,
  PreciseMarked,
  PreciseNewlyAllocated,
}

export function saysLive(reason: Reason): boolean {
  return reason >= Reason.BlockAllocated;
}

export type Test =
  | 'atom'
  | 'allocated'
  | 'lock'
  | 'newlyAllocatedVersion'
  | 'newlyAllocatedBit'
  | 'markingVersion'
  | 'isMarking'
  | 'conveys'
  | 'markBit'
  | 'preciseMarked'
  | 'preciseNewlyAllocated';

/** Hears of each test, with the values that it compared. */
export type Probe = (test: Test, answer: boolean, value?: number, against?: number) => void;

const IS_LIVE = protocol('isLive', webkit('MarkedBlockInlines.h', 'MarkedBlock::Handle::isLive'), {
  allocated: ['load', "if the directory's allocated bit is set for the block, answer live"],
  count: ['load', "read the count of the block's lock; if the lock is held, go to the last line"],
  newlyAllocatedVersion: ['load', "check newly allocated: load the block's newlyAllocated version"],
  newlyAllocatedBit: ['load', "    if it is current, the answer is the cell's newlyAllocated bit"],
  markingVersion: ['load', "check marks: load the block's marking version; if stale and of no use, the answer is dead"],
  markBit: ['load', "    otherwise the answer is the cell's mark bit"],
  validate: ['load', 'if the count has not changed, give the answer'],
  locked: ['local', 'otherwise take the lock, and decide again'],
});

const PRECISE_IS_LIVE = protocol('isLive', webkit('PreciseAllocation.h', 'PreciseAllocation::isLive'), {
  flags: ['load', 'a precise allocation is live if it is marked or newly allocated'],
});

/** Whether a cell is live: it survived the last collection, or has been allocated since. */
export class Liveness {
  private readonly checksApart: boolean;

  constructor(
    private readonly host: Host,
    private readonly space: MarkedSpace,
    private readonly precise: PreciseSpace,
  ) {
    this.checksApart = host.hasFault(ISLIVE_NO_LOCK);
  }

  /** For any address at all. */
  *decide(address: Address, probe?: Probe): Steps<Reason> {
    if (this.space.isBlock(blockOf(address))) return yield* this.isLiveCell(address, probe);
    const cell = this.precise.cellContaining(address);
    if (cell === NULL) return Reason.NotInHeap;
    if (cell !== address) return Reason.NotACell;

    yield PRECISE_IS_LIVE.flags.at(cell + IS_MARKED);
    const marked = this.precise.isMarked(cell);
    probe?.('preciseMarked', marked);
    if (marked) return Reason.PreciseMarked;
    const newlyAllocated = this.precise.isNewlyAllocated(cell);
    probe?.('preciseNewlyAllocated', newlyAllocated);
    return newlyAllocated ? Reason.PreciseNewlyAllocated : Reason.PreciseDead;
  }

  /** Whether a cell starts at this address in a block. */
  isAtom(address: Address): boolean {
    const { cellBytes } = this.space.directoryOf(blockOf(address));
    const atom = atomOf(address);
    return address % ATOM_BYTES === 0 && atom % (cellBytes / ATOM_BYTES) === 0 && atom < endAtom(cellBytes);
  }

  *isLiveCell(address: Address, probe?: Probe): Steps<Reason> {
    const isAtom = this.isAtom(address);
    probe?.('atom', isAtom, address, this.space.directoryOf(blockOf(address)).cellBytes);
    return isAtom ? yield* this.isLive(address, probe) : Reason.NotACell;
  }

  /**
   * The two bitmaps must be read as of one moment. A marker's first mark in a block moves the old marks into
   * newlyAllocated, so a reader that looks at newlyAllocated before that and at the marks after it finds the cell in
   * neither. The marker holds the block's lock, and the lock's count gives it away.
   */
  *isLive(cell: Address, probe?: Probe): Steps<Reason> {
    const { space } = this;
    const block = blockOf(cell);
    yield IS_LIVE.allocated.at(block + HANDLE);
    const allocated = space.has(block, Bit.Allocated);
    probe?.('allocated', allocated);
    if (allocated) return Reason.BlockAllocated;
    if (space.isFreeListed(block))
      throw violation('isLive is not asked of a free-listed block', `block ${hex(block)}`, cell);

    const unguarded = this.checksApart ? yield* this.checkNewlyAllocated(cell, probe) : undefined;
    if (unguarded !== undefined) return unguarded;
    yield IS_LIVE.count.at(block + LOCK);
    const count = space.locks.tryOptimisticRead(block);
    probe?.('lock', count !== NO_COUNT, space.locks.word(block));
    if (count !== NO_COUNT) {
      const reason = yield* this.criticalSection(cell, probe);
      yield IS_LIVE.validate.at(block + LOCK);
      if (space.locks.validate(block, count)) return reason;
    }

    yield* space.locks.lock(block);
    this.host.events.emit({ kind: 'own', name: 'locked-is-live', cell, step: IS_LIVE.locked });
    const reason = yield* this.criticalSection(cell, probe);
    yield* space.locks.unlock(block);
    return reason;
  }

  private *criticalSection(cell: Address, probe?: Probe): Steps<Reason> {
    return this.checksApart ? yield* this.checkMarks(cell, probe) : yield* this.readBitmaps(cell, probe);
  }

  *readBitmaps(cell: Address, probe?: Probe): Steps<Reason> {
    return (yield* this.checkNewlyAllocated(cell, probe)) ?? (yield* this.checkMarks(cell, probe));
  }

  /** Undefined if the bitmap is stale. */
  private *checkNewlyAllocated(cell: Address, probe?: Probe): Steps<Reason | undefined> {
    const { space } = this;
    const { bitmaps, state } = space;
    const block = blockOf(cell);
    const atom = atomOf(cell);

    yield IS_LIVE.newlyAllocatedVersion.at(block + NEWLY_ALLOCATED_VERSION);
    const hasNewlyAllocated = space.hasAnyNewlyAllocated(block);
    probe?.(
      'newlyAllocatedVersion',
      hasNewlyAllocated,
      space.newlyAllocatedVersionOf(block),
      state.newlyAllocatedVersion,
    );
    if (!hasNewlyAllocated) return undefined;
    yield IS_LIVE.newlyAllocatedBit.at(bitmaps.wordOf(block + NEWLY_ALLOCATED, atom));
    const newlyAllocated = bitmaps.get(block + NEWLY_ALLOCATED, atom);
    probe?.('newlyAllocatedBit', newlyAllocated, atom);
    return newlyAllocated ? Reason.NewlyAllocated : Reason.NotNewlyAllocated;
  }

  private *checkMarks(cell: Address, probe?: Probe): Steps<Reason> {
    const { space } = this;
    const { bitmaps, state } = space;
    const block = blockOf(cell);
    const atom = atomOf(cell);

    yield IS_LIVE.markingVersion.at(block + MARKING_VERSION);
    const version = space.markingVersionOf(block);
    const current = version === state.markingVersion;
    probe?.('markingVersion', current, version, state.markingVersion);
    if (!current) {
      probe?.('isMarking', state.isMarking);
      if (!state.isMarking) return Reason.StaleMarks;
      const conveys = space.marksConveyLivenessDuringMarking(version);
      probe?.('conveys', conveys, version, state.markingVersion);
      if (!conveys) return Reason.StaleMarksWhileMarking;
    }

    yield IS_LIVE.markBit.at(bitmaps.wordOf(block + MARKS, atom));
    const marked = bitmaps.get(block + MARKS, atom);
    probe?.('markBit', marked, atom);
    if (current) return marked ? Reason.Marked : Reason.NotMarked;
    return marked ? Reason.MarkedLastTime : Reason.NotMarkedLastTime;
  }
}
