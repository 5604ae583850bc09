import type { Tracer } from '../collectors/collector';
import type { Address } from '../heap/address';
import type { IntList } from '../heap/int-list';
import { MinQueue } from '../heap/min-queue';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import type { Steps } from '../machine/steps';
import type { Handle } from './handles';
import type { Ledger } from './ledger';
import { Reason } from './reasons';
import { WeakTable } from './weak-table';

export const BLOCK_ENTRIES = 64;
const HALF_BITS = 32;
const HALVES = BLOCK_ENTRIES / HALF_BITS;
const FULL = -1;

/** Weak handles in blocks of 64, each with a mask of its allocated entries. A cleared entry stays until it is released. */
export class OopStorage extends WeakTable {
  /** Each block's mask, the low half first. */
  private readonly masks: IntList;
  /** Every half before this one is full. */
  private readonly search: { from: number };
  /** The halves that are not full, so that the search passes over the others at once. It follows from the masks. */
  private readonly roomy: MinQueue;

  constructor(machine: Machine, store: Store, ledger: Ledger, phase: 'jni' | 'vm') {
    super(machine, store, ledger, phase);
    this.masks = store.list();
    this.search = store.record({ from: 0 });
    this.roomy = new MinQueue(store.unhashed().list());
  }

  get blockCount(): number {
    return this.masks.length / HALVES;
  }

  /** Takes the lowest free entry. */
  add(handle: Handle, object: Address): void {
    const { masks, roomy } = this;
    if (roomy.isEmpty) {
      for (let half = masks.extend(HALVES); half < masks.length; half++) roomy.add(half);
      this.grow(BLOCK_ENTRIES);
    }
    const half = (this.search.from = roomy.least);
    const bit = lowestBit(~masks.items[half]);
    if ((masks.items[half] |= 1 << bit) === FULL) roomy.dropLeast();
    this.occupy(half * HALF_BITS + bit, handle, object);
  }

  release(handle: Handle): void {
    const index = this.vacate(handle);
    const half = Math.floor(index / HALF_BITS);
    if (this.masks.items[half] === FULL) this.roomy.add(half);
    this.masks.items[half] &= ~(1 << (index % HALF_BITS));
    this.search.from = Math.min(this.search.from, half);
  }

  /** Visits the block's allocated entries, from the lowest bit of its mask up. */
  *weakOopsDo(block: number, tracer: Tracer): Steps {
    for (let half = block * HALVES; half < (block + 1) * HALVES; half++) {
      for (let mask = this.masks.items[half]; mask !== 0; mask &= mask - 1) {
        yield* this.visit(half * HALF_BITS + lowestBit(mask), tracer, Reason.Dead);
      }
    }
  }
}

function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}
