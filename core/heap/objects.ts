import { type Address, INT_BYTES, NULL, WORD_BYTES } from './address';
import type { Memory } from './memory';
import type { ObjectModel } from './object-model';
import type { Shapes } from './shapes';

/** Finds the parts of an object from its address. Nothing here runs a barrier or checks a bound. */
export class Objects {
  /** Whether a new object's reference slots are given a poisoned null. */
  poisonsNulls: boolean;
  private readonly headerBytes: number;
  private readonly shapeOffset: number;
  private readonly shapeShift: number;

  constructor(
    private readonly memory: Memory,
    readonly model: ObjectModel,
    readonly shapes: Shapes,
  ) {
    this.poisonsNulls = memory.poisons;
    this.headerBytes = model.headerBytes;
    this.shapeOffset = model.shapeOffset;
    this.shapeShift = model.shapeShift ?? 0;
  }

  initialize(object: Address, shape: number): void {
    this.model.initializeHeader(this.memory, object, shape);
    this.memory.zero(object + this.headerBytes, object + this.shapes.bytes(shape));
    if (this.poisonsNulls) this.poisonNulls(object);
  }

  /** Zeroed memory would load as null, but a CAS that expects null would never find it. */
  private poisonNulls(object: Address): void {
    const end = this.referencesEnd(object);
    for (let slot = this.referenceSlot(object, 0); slot < end; slot += WORD_BYTES)
      this.memory.storeReference(slot, NULL);
  }

  shapeOf(object: Address): number {
    return this.memory.i32[(object + this.shapeOffset) >> 2] >>> this.shapeShift;
  }

  bytesOf(object: Address): number {
    return this.shapes.bytes(this.shapeOf(object));
  }

  referenceSlot(object: Address, index: number): Address {
    return object + this.headerBytes + index * WORD_BYTES;
  }

  intSlot(object: Address, index: number): Address {
    return this.referencesEnd(object) + index * INT_BYTES;
  }

  /** The end of all the reference slots, weak ones included. */
  referencesEnd(object: Address): Address {
    return this.referenceSlot(object, this.shapes.references(this.shapeOf(object)));
  }

  /** The slots that a collector follows run from `referenceSlot(object, 0)` up to here. */
  tracedEnd(object: Address): Address {
    return this.referenceSlot(object, this.shapes.traced(this.shapeOf(object)));
  }
}
