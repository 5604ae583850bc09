import { type Address, NULL } from '../../../heap/address';
import type { Store } from '../../../heap/store';
import type { CopySpace } from './copy-space';

/** Allocates from one block at a time, and abandons a block's tail when the next object does not fit there. */
export class BumpAllocator {
  private readonly state: { cursor: Address; limit: Address };

  constructor(
    store: Store,
    readonly name: string,
    private readonly blockBytes: number,
  ) {
    this.state = store.record({ cursor: NULL, limit: NULL });
  }

  get cursor(): Address {
    return this.state.cursor;
  }

  /** NULL if it has none. */
  get block(): Address {
    return this.state.limit === NULL ? NULL : this.state.limit - this.blockBytes;
  }

  fits(bytes: number): boolean {
    return this.state.cursor + bytes <= this.state.limit;
  }

  /** The bytes must fit. */
  take(bytes: number): Address {
    const object = this.state.cursor;
    this.state.cursor = object + bytes;
    return object;
  }

  /** False if the space has no block left. */
  refill(space: CopySpace): boolean {
    const block = space.acquireBlock();
    if (block === NULL) return false;
    this.retire(space);
    this.state.cursor = block;
    this.state.limit = block + this.blockBytes;
    return true;
  }

  /** Goes on where the other has stopped. It must have no block of its own. */
  takeOver(other: BumpAllocator): void {
    this.state.cursor = other.state.cursor;
    this.state.limit = other.state.limit;
    other.state.cursor = other.state.limit = NULL;
  }

  retire(space: CopySpace): void {
    if (this.block !== NULL) space.setFill(this.block, this.state.cursor);
    this.state.cursor = this.state.limit = NULL;
  }
}
