import type { Address } from './address';
import type { Memory } from './memory';

/** How a collector lays out an object's header. Reference slots follow the header, then int slots. */
export interface ObjectModel {
  readonly headerBytes: number;
  readonly minimumBytes: number;
  readonly alignment: number;
  /** The shape id is the 32 bits at this offset, shifted right by `shapeShift`. It is never 0 in an object. */
  readonly shapeOffset: number;
  readonly shapeShift?: number;
  initializeHeader(memory: Memory, object: Address, shape: number): void;
}
