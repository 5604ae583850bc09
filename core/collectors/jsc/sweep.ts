import { type Address, hex, NULL } from '../../heap/address';
import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { protocol, type Step, type Steps } from '../../machine/steps';
import { isZapped, scribble, zap, ZAPPED_BY_DESTRUCTION } from './cell';
import { Bit } from './directory';
import { SCRIBBLE_ON_SWEEP_ONLY } from './faults';
import { type FreeList, type Secret, setNext } from './free-list';
import { atomOf, HANDLE, MARKS, NEWLY_ALLOCATED } from './geometry';
import type { MarkedSpace } from './marked-space';
import { BUMP } from './options';
import { webkit } from './upstream';
import { NULL_VERSION } from './versions';

const SWEEP = protocol('sweep', webkit('MarkedBlockInlines.h', 'MarkedBlock::Handle::specializedSweep'), {
  start: ['store', 'clear the unswept bit; with no free list wanted and no destructors pending, that is all'],
  modes: ['load', "take the block's lock if marking is on; see which of its bitmaps count"],
  destroyAll: ['local', 'if the block is empty: unlock, and destroy every cell that is not zapped'],
  scribble: ['store', '    then, only if a free list is wanted: scribble over the payload, if that option is on'],
  bump: ['store', '        and hand it out as one range'],
  find: ['load', 'otherwise a cell survives if it is marked or newly allocated; unlock when all are judged'],
  destroy: ['local', '    destroy and zap each dead cell that is not zapped (during marking: only after unlocking)'],
  link: ['store', '    and, if a free list is wanted, push it with its link XOR the secret'],
  finish: ['store', 'the block is now free-listed; or, if no list was wanted and nothing survived, empty'],
});

enum DestructionMode {
  NoDestructors,
  HasDestructors,
  /** Upstream a destructor may do anything, so none may run under the block's lock. */
  HasDestructorsAndCollectorIsRunning,
}

/** Sweeps one block: to a free list, or only to run its destructors. */
export class Sweeper {
  /** The block in the middle of a sweep, whose bits say little until it is over. */
  readonly state: { block: Address };
  private readonly bumps: boolean;

  constructor(
    private readonly host: Host,
    private readonly space: MarkedSpace,
  ) {
    this.state = host.store.record({ block: NULL });
    this.bumps = host.option(BUMP);
  }

  *sweep(block: Address, freeList: FreeList | undefined): Steps {
    const { space } = this;
    yield SWEEP.start.at(block + HANDLE);
    if (this.host.events.watched.sweep) this.host.events.emit({ kind: 'sweep', block, step: SWEEP.start });
    space.set(block, Bit.Unswept, false);
    const needsDestruction = space.directoryOf(block).needsDestruction && space.has(block, Bit.Destructible);
    if (freeList === undefined && !needsDestruction) return;
    if (space.isFreeListed(block)) throw violation('a free-listed block is not swept', `block ${hex(block)}`);
    if (space.has(block, Bit.Allocated)) throw violation('an allocated block is not swept', `block ${hex(block)}`);

    if (space.state.isMarking) yield* space.locks.lock(block);
    yield SWEEP.modes.at(block + MARKS);
    this.state.block = block;
    space.set(block, Bit.Destructible, false);
    const mode = this.destructionMode(needsDestruction);
    if (this.bumps && space.has(block, Bit.Empty) && !space.hasAnyNewlyAllocated(block)) {
      yield* this.sweepEmpty(block, freeList, mode);
    } else {
      yield* this.sweepCellByCell(block, freeList, mode);
    }
    this.state.block = NULL;
  }

  private destructionMode(needsDestruction: boolean): DestructionMode {
    if (!needsDestruction) return DestructionMode.NoDestructors;
    return this.space.state.isMarking
      ? DestructionMode.HasDestructorsAndCollectorIsRunning
      : DestructionMode.HasDestructors;
  }

  private areMarksUseful(block: Address): boolean {
    const { space } = this;
    if (!space.areMarksStale(block)) return true;
    const { isMarking, isFull } = space.state;
    return isMarking && isFull && space.marksConveyLivenessDuringMarking(space.markingVersionOf(block));
  }

  private *sweepEmpty(block: Address, freeList: FreeList | undefined, mode: DestructionMode): Steps {
    const { space, host } = this;
    if (this.areMarksUseful(block) && !space.bitmaps.isEmpty(block + MARKS)) {
      throw violation('an empty block has no marks that count', `block ${hex(block)}`);
    }
    const { cellBytes, payloadBytes } = space.directoryOf(block);
    const payloadEnd = block + payloadBytes;
    host.meter?.swept(payloadBytes, mode === DestructionMode.NoDestructors ? 0 : payloadBytes / cellBytes);
    if (freeList !== undefined) this.setIsFreeListed(block);
    if (space.state.isMarking) yield* space.locks.unlock(block);

    if (mode !== DestructionMode.NoDestructors) {
      for (let cell = block; cell < payloadEnd; cell += cellBytes) this.destroy(cell, SWEEP.destroyAll);
    }
    if (freeList !== undefined) host.free(block, payloadEnd, SWEEP.bump);
    // A sweep that builds no list must not scribble: that would erase the zaps, and the next would destroy again.
    if (space.scribbles && (freeList !== undefined || host.hasFault(SCRIBBLE_ON_SWEEP_ONLY))) {
      yield SWEEP.scribble.at(block);
      scribble(host.memory, block, payloadEnd);
    }
    freeList?.initializeBump(payloadEnd, payloadBytes);
  }

  private *sweepCellByCell(block: Address, freeList: FreeList | undefined, mode: DestructionMode): Steps {
    const { space, host } = this;
    const { bitmaps } = space;
    const { cellBytes, payloadBytes, cellCount } = space.directoryOf(block);
    const hasNewlyAllocated = space.hasAnyNewlyAllocated(block);
    const mayHaveSurvivors = !space.has(block, Bit.Empty);
    const marksCount = mayHaveSurvivors && this.areMarksUseful(block);
    const newlyAllocatedCounts = mayHaveSurvivors && hasNewlyAllocated;
    const secret = freeList && { low: host.random.bits32(), high: host.random.bits32() };
    const postponed: Address[] = [];
    let head = NULL;
    let deadCount = 0;
    host.meter?.swept(payloadBytes, cellCount);

    for (let cell = block; cell < block + payloadBytes; cell += cellBytes) {
      if (marksCount && bitmaps.get(block + MARKS, atomOf(cell))) continue;
      if (newlyAllocatedCounts && bitmaps.get(block + NEWLY_ALLOCATED, atomOf(cell))) continue;
      deadCount++;
      if (mode === DestructionMode.HasDestructorsAndCollectorIsRunning) postponed.push(cell);
      else head = this.handleDeadCell(cell, cellBytes, mode, secret, head);
    }
    // The free list takes over the job of saying what is live. Without one, the bits are all there is.
    if (freeList !== undefined && hasNewlyAllocated) space.setNewlyAllocatedVersion(block, NULL_VERSION);
    if (space.state.isMarking) yield* space.locks.unlock(block);
    for (const cell of postponed) head = this.handleDeadCell(cell, cellBytes, mode, secret, head);

    yield SWEEP.finish.at(block + HANDLE);
    if (freeList !== undefined) {
      freeList.initializeList(head, secret!, deadCount * cellBytes);
      this.setIsFreeListed(block);
    } else if (deadCount === cellCount) {
      space.set(block, Bit.Empty, true);
    }
  }

  /** Gives the list's new head. There is a secret only if a list is wanted. */
  private handleDeadCell(
    cell: Address,
    bytes: number,
    mode: DestructionMode,
    secret: Secret | undefined,
    head: Address,
  ): Address {
    const { host } = this;
    if (mode !== DestructionMode.NoDestructors) this.destroy(cell, SWEEP.destroy);
    if (secret === undefined) return NULL;
    host.free(cell, cell + bytes, SWEEP.link);
    if (this.space.scribbles) scribble(host.memory, cell, cell + bytes);
    setNext(host.memory, cell, head, secret);
    return cell;
  }

  private destroy(cell: Address, step: Step): void {
    if (isZapped(this.host.memory, cell)) return;
    this.host.destroy(cell, step);
    zap(this.host.memory, cell, ZAPPED_BY_DESTRUCTION);
  }

  private setIsFreeListed(block: Address): void {
    this.space.set(block, Bit.Empty, false);
    this.space.setFreeListed(block, true);
  }
}
