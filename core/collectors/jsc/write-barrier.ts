import { type Address, hex, NULL } from '../../heap/address';
import type { ArrayCopy } from '../../machine/array-copy';
import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import { CELL_STATE_OFFSET, DEFINITELY_WHITE, POSSIBLY_BLACK, POSSIBLY_GREY } from './cell';
import { BARRIER_BEFORE_STORE, NO_BARRIER_AFTER_SHIFT } from './faults';
import type { MarkedSpace } from './marked-space';
import type { Marker } from './marking';
import { webkit } from './upstream';

/** Only black cells take the slow path. */
const BLACK_THRESHOLD = POSSIBLY_BLACK;
/** Every cell does, because during marking a state can be trusted only after a fence. */
const TAUTOLOGICAL_THRESHOLD = 100;

const BARRIER = protocol('write barrier', webkit('Heap.cpp', 'Heap::writeBarrierSlowPath'), {
  store: ['store', 'store the reference'],
  swap: ['cas', '    (or compare and swap it, and stop if that fails)'],
  test: ['load', "load the owner's cell state; stop if it is above the threshold, or the reference is null"],
  fence: ['fence', 'during marking: store-load fence'],
  reload: ['load', '    load the cell state again; stop unless it is PossiblyBlack'],
  marked: [
    'load',
    "    if the owner is unmarked, its black is the last collection's, and this one has yet to visit it:",
  ],
  whiten: ['cas', '        CAS the state from PossiblyBlack to DefinitelyWhite'],
  recheck: ['load', '        see whether it has been marked meanwhile'],
  blacken: ['store', '        if so, store PossiblyBlack again; stop either way'],
  remember: ['store', 'store PossiblyGrey, and push the owner on the mutator mark stack, to be visited again'],
});

/**
 * Invariant: a visited cell that has gained a reference is visited again before marking ends. The same rule serves
 * eden collections, to which every old cell looks visited.
 */
export class WriteBarrier {
  readonly state: { threshold: number };
  private readonly u8: Uint8Array;
  private readonly comesFirst: boolean;

  constructor(
    private readonly host: Host,
    private readonly space: MarkedSpace,
    private readonly marker: Marker,
  ) {
    this.state = host.store.record({ threshold: BLACK_THRESHOLD });
    this.u8 = host.memory.u8;
    this.comesFirst = host.hasFault(BARRIER_BEFORE_STORE);
  }

  setMutatorShouldBeFenced(fenced: boolean): void {
    this.state.threshold = fenced ? TAUTOLOGICAL_THRESHOLD : BLACK_THRESHOLD;
  }

  /** The store comes first: a visit that fell between the barrier and the store would miss the new reference. */
  *write(owner: Address, slot: Address, target: Address): Steps {
    if (this.comesFirst) yield* this.barrier(owner, target !== NULL);
    yield BARRIER.store.at(slot);
    this.host.memory.storeReference(slot, target);
    if (!this.comesFirst) yield* this.barrier(owner, target !== NULL);
  }

  *compareAndSwap(owner: Address, slot: Address, expected: Address, target: Address): Steps<boolean> {
    yield BARRIER.swap.at(slot);
    const swapped = this.host.memory.compareAndSwapReference(slot, expected, target);
    if (swapped) yield* this.barrier(owner, target !== NULL);
    return swapped;
  }

  /** One barrier serves all the elements. A move within one cell needs it too, since a marker may be half-way through. */
  *copy(copy: ArrayCopy): Steps {
    yield* copy.moveSlots();
    if (copy.source === copy.owner && this.host.hasFault(NO_BARRIER_AFTER_SHIFT)) return;
    yield* this.barrier(copy.owner, true);
  }

  private *barrier(owner: Address, storesCell: boolean): Steps {
    yield BARRIER.test.at(owner + CELL_STATE_OFFSET);
    if (this.u8[owner + CELL_STATE_OFFSET] <= this.state.threshold && storesCell) yield* this.slowPath(owner);
  }

  private *slowPath(owner: Address): Steps {
    const { u8, marker, host } = this;
    const state = owner + CELL_STATE_OFFSET;
    if (host.events.watched.barrier) host.events.emit({ kind: 'barrier', cell: owner, step: BARRIER.test });
    if (this.state.threshold === TAUTOLOGICAL_THRESHOLD) {
      yield BARRIER.fence.at(state);
      yield BARRIER.reload.at(state);
      if (u8[state] !== POSSIBLY_BLACK) return;
      yield BARRIER.marked.at(marker.markLocation(owner));
      if (!marker.isMarked(owner)) return yield* this.whiten(owner);
    } else if (!marker.isMarked(owner)) {
      throw violation('between collections, a black cell is marked', hex(owner), owner);
    }
    yield BARRIER.remember.at(state);
    u8[state] = POSSIBLY_GREY;
    marker.mutatorStack.push(owner);
  }

  /** Spares later stores the slow path's second half. */
  private *whiten(owner: Address): Steps {
    const { u8, marker } = this;
    const state = owner + CELL_STATE_OFFSET;
    if (!this.space.state.isFull)
      throw violation('only in a full collection is a black cell unmarked', hex(owner), owner);
    yield BARRIER.whiten.at(state);
    if (u8[state] !== POSSIBLY_BLACK) return;
    u8[state] = DEFINITELY_WHITE;
    yield BARRIER.recheck.at(marker.markLocation(owner));
    if (!marker.isMarked(owner)) return;
    // The black that was overwritten may have been a marker's, and a visited cell must not stay white.
    yield BARRIER.blacken.at(state);
    u8[state] = POSSIBLY_BLACK;
  }
}
