import type { Address, Host, Meter, SideTable, Steps } from '../../../api';
import type { Generations } from '../generations';

/** Hears of the slots of `owner` that lie from `start` up to `end`. The range may reach beyond the object. */
export type SlotVisitor = (owner: Address, start: Address, end: Address) => void;

/**
 * A write barrier and its remembered set. `before` and `after` surround the stores to the owner's slots from `start` up
 * to `end`: one slot, or many in an array copy.
 */
export abstract class Barrier {
  constructor(
    protected readonly host: Host,
    protected readonly heap: Generations,
    readonly table: SideTable,
  ) {}

  *before(_owner: Address, _start: Address, _end: Address): Steps {}

  after(_owner: Address, _start: Address, _end: Address): void {}

  /** Every slot of an old object that may have been written since `forget`. */
  abstract forEachRemembered(visit: SlotVisitor): void;

  abstract forget(): void;

  /** Tells of the set's size, and of any work that it takes to find its entries. */
  abstract report(meter: Meter): void;
}
