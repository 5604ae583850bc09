import { type Address, hex, NULL, WORD_BYTES } from '../../heap/address';
import type { IntList } from '../../heap/int-list';
import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import { NO_FREE_CELL_TRACED } from '../../verify/invariants';
import type { Tracer } from '../collector';
import { CELL_STATE_OFFSET, isZapped, POSSIBLY_BLACK, POSSIBLY_GREY } from './cell';
import { Bit } from './directory';
import { IGNORE_INTERIOR_POINTERS } from './faults';
import {
  atomOf,
  BIASED_MARK_COUNT,
  blockOf,
  HANDLE,
  isPrecise,
  MARK_COUNT_BIAS,
  MARKING_VERSION,
  MARKS,
  NEWLY_ALLOCATED,
  NEWLY_ALLOCATED_VERSION,
} from './geometry';
import { type Liveness, saysLive } from './liveness';
import type { MarkedSpace } from './marked-space';
import { IS_MARKED, type PreciseSpace } from './precise-space';
import { webkit } from './upstream';

const MARK_STACK = -3;

const SCAN = protocol('conservative scan', webkit('HeapUtil.h', 'HeapUtil::findGCObjectPointersForMarking'), {
  gather: ['local', 'gather the words of the stacks and globals, and round each down to the start of its cell'],
  mark: ['local', 'mark each such cell that is a precise allocation, or that isLive accepts'],
});

const VISIT = protocol('visit', webkit('SlotVisitor.cpp', 'SlotVisitor::visitChildren'), {
  pop: ['cas', 'pop a cell from the mark stack'],
  black: ['store', 'store cell state = PossiblyBlack'],
  fence: ['fence', 'store-load fence, so that a racing store sees black or is seen'],
  load: ['load', 'load each of its references, and mark the target'],
});

const MARK = protocol('mark', webkit('SlotVisitor.cpp', 'SlotVisitor::setMarkedAndAppendToMarkStack'), {
  version: ['load', "load the block's marking version; if it is stale, run aboutToMarkSlow"],
  set: ['cas', 'test and set the mark bit; if it was set, stop'],
  grey: ['store', 'store cell state = PossiblyGrey'],
  loadCount: ['load', "load the block's biased mark count"],
  storeCount: ['store', 'store it plus one; at 0 the block is full enough to be retired'],
  push: ['cas', 'push the cell on the mark stack'],
});

const ABOUT_TO_MARK = protocol('aboutToMarkSlow', webkit('MarkedBlock.cpp', 'MarkedBlock::aboutToMarkSlow'), {
  recheck: ['load', "take the block's lock; if another marker has made its marks current meanwhile, stop"],
  copy: ['store', 'if the old marks are all that says which cells are live: copy them to newlyAllocated'],
  clear: ['store', 'clear the marks'],
  date: ['store', 'if they were copied, make the newlyAllocated version current'],
  fence: ['fence', 'reset the mark count; store-store fence'],
  publish: ['store', 'make the marking version current'],
  note: ['store', "set the directory's markingNotEmpty bit, and unlock"],
});

/** Marks cells and visits them. All marker threads share it, and its stack. */
export class Marker implements Tracer {
  readonly stack: IntList;
  /** Cells that the write barrier has made grey again. Between collections, this is the remembered set. */
  readonly mutatorStack: IntList;
  /** `active` counts the threads that may be holding a popped cell. */
  readonly state: { active: number; bytesVisited: number };
  private readonly u8: Uint8Array;

  constructor(
    private readonly host: Host,
    private readonly space: MarkedSpace,
    private readonly precise: PreciseSpace,
    private readonly liveness: Liveness,
  ) {
    this.stack = host.store.list();
    this.mutatorStack = host.store.list();
    this.state = host.store.record({ active: 0, bytesVisited: 0 });
    this.u8 = host.memory.u8;
  }

  get didReachTermination(): boolean {
    return this.stack.length === 0 && this.state.active === 0;
  }

  /** Takes any word that points into a live cell for a reference to it. The world must be stopped. */
  *scanConservatively(): Steps {
    yield SCAN.gather.at(MARK_STACK);
    for (const cell of this.host.roots().map(({ word }) => this.cellAlign(word))) {
      if (cell === NULL) continue;
      // Dead precise allocations are freed before the script goes on, so one that is still there is live.
      const isInBlock = this.space.isBlock(blockOf(cell));
      if (!isInBlock || saysLive(yield* this.liveness.isLiveCell(cell))) yield* this.append(cell, NULL);
    }
  }

  mergeMutatorStack(): void {
    while (this.mutatorStack.length > 0) this.stack.push(this.mutatorStack.pop());
  }

  /** Visits up to `limit` cells, and gives their number. */
  *drain(limit: number): Steps<number> {
    let visited = 0;
    this.state.active++;
    for (; visited < limit; visited++) {
      yield VISIT.pop.at(MARK_STACK);
      if (this.stack.length === 0) break;
      yield* this.visitChildren(this.stack.pop());
    }
    this.state.active--;
    this.host.clock.tick(visited);
    return visited;
  }

  /** Whether this cycle's marking, or for sticky marks an earlier one, has reached the cell. */
  isMarked(cell: Address): boolean {
    if (isPrecise(cell)) return this.precise.isMarked(cell);
    const block = blockOf(cell);
    return !this.space.areMarksStale(block) && this.space.bitmaps.get(block + MARKS, atomOf(cell));
  }

  isAlive(cell: Address): boolean {
    return this.isMarked(cell);
  }

  *keepAlive(cell: Address): Steps<Address> {
    if (!this.isMarked(cell)) yield* this.append(cell, NULL);
    return cell;
  }

  markLocation(cell: Address): Address {
    return isPrecise(cell) ? cell + IS_MARKED : this.space.bitmaps.wordOf(blockOf(cell) + MARKS, atomOf(cell));
  }

  /** Rounds down, since a compiler may keep only the address of a field. */
  private cellAlign(word: Address): Address {
    const block = blockOf(word);
    if (!this.space.isBlock(block)) return this.precise.cellContaining(word);
    if (this.host.hasFault(IGNORE_INTERIOR_POINTERS)) return word;
    return word - ((word - block) % this.space.directoryOf(block).cellBytes);
  }

  private *visitChildren(cell: Address): Steps {
    const { objects, memory } = this.host;
    if (isZapped(memory, cell)) {
      const evidence = { objects: [cell], clues: [{ kind: 'word', address: cell } as const] };
      throw violation(NO_FREE_CELL_TRACED, `${hex(cell)} is to be visited, and is zapped`, evidence);
    }
    yield VISIT.black.at(cell + CELL_STATE_OFFSET);
    this.u8[cell + CELL_STATE_OFFSET] = POSSIBLY_BLACK;
    yield VISIT.fence.at(cell);
    const end = objects.tracedEnd(cell);
    this.host.meter?.scanned((end - objects.referenceSlot(cell, 0)) / WORD_BYTES, this.stack.length);
    for (let slot = objects.referenceSlot(cell, 0); slot < end; slot += WORD_BYTES) {
      yield VISIT.load.at(slot);
      const target = memory.loadReference(slot);
      if (target !== NULL) yield* this.append(target, cell);
    }
  }

  private *append(cell: Address, from: Address): Steps {
    const { space, precise } = this;
    const block = blockOf(cell);
    if (isPrecise(cell)) {
      yield MARK.set.at(this.markLocation(cell));
      if (precise.testAndSetMarked(cell)) return;
    } else {
      yield MARK.version.at(block + MARKING_VERSION);
      if (space.areMarksStale(block)) yield* this.aboutToMarkSlow(block);
      yield MARK.set.at(this.markLocation(cell));
      if (space.bitmaps.testAndSet(block + MARKS, atomOf(cell))) return;
    }
    yield MARK.grey.at(cell + CELL_STATE_OFFSET);
    this.u8[cell + CELL_STATE_OFFSET] = POSSIBLY_GREY;
    if (!isPrecise(cell)) yield* this.noteMarked(block);
    yield MARK.push.at(MARK_STACK);
    this.state.bytesVisited += isPrecise(cell) ? precise.cellBytes(cell) : space.directoryOf(block).cellBytes;
    this.stack.push(cell);
    this.host.marked(cell, from, MARK.push);
  }

  /** Not atomic: a lost count only means that a full block gets swept in vain. */
  private *noteMarked(block: Address): Steps {
    const { i16 } = this.host.memory;
    yield MARK.loadCount.at(block + BIASED_MARK_COUNT);
    const count = i16[(block + BIASED_MARK_COUNT) >> 1] + 1;
    yield MARK.storeCount.at(block + BIASED_MARK_COUNT);
    i16[(block + BIASED_MARK_COUNT) >> 1] = count;
    if (count === 0) this.space.set(block, Bit.MarkingRetired, true);
  }

  /** A block's first mark since the version changed. This is where its marks are cleared, and not at the start. */
  private *aboutToMarkSlow(block: Address): Steps {
    const { space, host } = this;
    const { bitmaps } = space;
    yield* space.locks.lock(block);
    yield ABOUT_TO_MARK.recheck.at(block + MARKING_VERSION);
    if (!space.areMarksStale(block)) return yield* space.locks.unlock(block);

    const marksSayLive =
      !space.has(block, Bit.Allocated) && space.marksConveyLivenessDuringMarking(space.markingVersionOf(block));
    const keepsMarks = marksSayLive && !space.hasAnyNewlyAllocated(block);
    if (keepsMarks) {
      yield ABOUT_TO_MARK.copy.at(block + NEWLY_ALLOCATED);
      bitmaps.copy(block + NEWLY_ALLOCATED, block + MARKS);
    } else if (marksSayLive && !bitmaps.subsumes(block + NEWLY_ALLOCATED, block + MARKS)) {
      throw violation('current newlyAllocated bits include the old marks', `block ${hex(block)}`);
    }
    yield ABOUT_TO_MARK.clear.at(block + MARKS);
    bitmaps.clearAll(block + MARKS);
    if (keepsMarks) {
      yield ABOUT_TO_MARK.date.at(block + NEWLY_ALLOCATED_VERSION);
      space.setNewlyAllocatedVersion(block, space.state.newlyAllocatedVersion);
    }
    host.memory.i16[(block + BIASED_MARK_COUNT) >> 1] = host.memory.i16[(block + MARK_COUNT_BIAS) >> 1];
    yield ABOUT_TO_MARK.fence.at(block + MARKS);
    yield ABOUT_TO_MARK.publish.at(block + MARKING_VERSION);
    space.setMarkingVersion(block, space.state.markingVersion);
    yield ABOUT_TO_MARK.note.at(block + HANDLE);
    space.set(block, Bit.MarkingNotEmpty, true);
    yield* space.locks.unlock(block);
    host.events.emit({ kind: 'own', name: 'about-to-mark', block, step: ABOUT_TO_MARK.note });
  }
}
