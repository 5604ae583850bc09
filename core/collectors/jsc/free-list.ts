import { type Address, NULL } from '../../heap/address';
import type { Memory } from '../../heap/memory';
import type { Store } from '../../heap/store';

/** A free cell's link is its second word, so that the first can go on saying that the cell is zapped. */
export const LINK_OFFSET = 8;

export interface Secret {
  readonly low: number;
  readonly high: number;
}

/** Links are stored XOR a secret, so that whoever overwrites one cannot choose where the allocator goes. */
export function setNext(memory: Memory, cell: Address, next: Address, secret: Secret): void {
  memory.storeWord(cell + LINK_OFFSET, next ^ secret.low, secret.high);
}

/** The free cells of one block: a range to bump through, or a scrambled list. */
export class FreeList {
  readonly state: Record<
    'scrambledHead' | 'secretLow' | 'secretHigh' | 'payloadEnd' | 'remaining' | 'originalBytes',
    number
  >;
  private readonly i32: Int32Array;

  constructor(
    store: Store,
    memory: Memory,
    readonly cellBytes: number,
  ) {
    this.state = store.record({
      scrambledHead: 0,
      secretLow: 0,
      secretHigh: 0,
      payloadEnd: 0,
      remaining: 0,
      originalBytes: 0,
    });
    this.i32 = memory.i32;
  }

  get head(): Address {
    return this.state.scrambledHead ^ this.state.secretLow;
  }

  get allocationWillFail(): boolean {
    return this.head === NULL && this.state.remaining === 0;
  }

  clear(): void {
    this.initializeBump(NULL, 0);
  }

  initializeBump(payloadEnd: Address, bytes: number): void {
    const { state } = this;
    state.scrambledHead = state.secretLow = state.secretHigh = 0;
    state.payloadEnd = payloadEnd;
    state.remaining = state.originalBytes = bytes;
  }

  initializeList(head: Address, secret: Secret, bytes: number): void {
    const { state } = this;
    state.scrambledHead = head ^ secret.low;
    state.secretLow = secret.low;
    state.secretHigh = secret.high;
    state.payloadEnd = state.remaining = 0;
    state.originalBytes = bytes;
  }

  /** NULL when the list is used up. */
  allocate(): Address {
    const { state } = this;
    const { remaining } = state;
    if (remaining !== 0) {
      state.remaining = remaining - this.cellBytes;
      return state.payloadEnd - remaining;
    }
    const cell = this.head;
    if (cell !== NULL) state.scrambledHead = this.i32[(cell + LINK_OFFSET) >> 2];
    return cell;
  }

  /** Each link is read before its cell is visited, so the visitor may overwrite it. */
  forEach(visit: (cell: Address) => void): void {
    const { payloadEnd, remaining } = this.state;
    for (let cell = payloadEnd - remaining; cell < payloadEnd; cell += this.cellBytes) visit(cell);
    for (let cell = this.head; cell !== NULL;) {
      const next = this.next(cell);
      visit(cell);
      cell = next;
    }
  }

  next(cell: Address): Address {
    return this.i32[(cell + LINK_OFFSET) >> 2] ^ this.state.secretLow;
  }

  /** NULL if no cell passes. It gives up on a list that runs in a circle. */
  find(test: (cell: Address) => boolean): Address {
    const { payloadEnd, remaining, originalBytes } = this.state;
    for (let cell = payloadEnd - remaining; cell < payloadEnd; cell += this.cellBytes) if (test(cell)) return cell;
    for (let cell = this.head, left = originalBytes; cell !== NULL && left > 0; left -= this.cellBytes) {
      if (test(cell)) return cell;
      cell = this.next(cell);
    }
    return NULL;
  }

  contains(target: Address): boolean {
    return this.find((cell) => cell === target) !== NULL;
  }
}
