import type { Fact, Flag, Upstream } from '../../../../protocol/heap';
import type { Address } from '../../../heap/address';

/** What the block map needs of a space. Those of the toolkit have it; a space of your own needs these four members. */
export interface Space {
  readonly name: string;
  readonly upstream?: Upstream;
  /** Their addresses, in order. */
  blocks(): Address[];
  /** For any address; NULL if it is in no block of this space. */
  blockContaining(address: Address): Address;
  describeBlock(block: Address): BlockDescription;
}

/** A cell starts at the block's start, at each object and at each cut, and runs to the next. */
export interface BlockDescription {
  readonly bytes: number;
  /** What it holds. It should not change while the block is in use. */
  readonly label: string;
  readonly objects: readonly Address[];
  /** Where free room starts, in any order. */
  readonly cuts?: readonly Address[];
  readonly facts?: readonly Fact[];
  readonly flags?: readonly Flag[];
  readonly upstream?: Upstream;
}
