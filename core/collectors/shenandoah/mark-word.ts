// A "mark" here is the low half of the mark word. It holds the tag, a whole forwarding address, and a compact klass.
import { type Address, WORD_BYTES } from '../../heap/address';
import type { ObjectModel } from '../../heap/object-model';

const LOCK_MASK = 0b11;
const UNLOCKED = 0b01;
export const MONITOR = 0b10;
export const MARKED = 0b11;
/** The lock bits and the self-forwarded bit. */
export const TAG_MASK = 0b111;
/** The tag of an original whose copy has a hidden hash field that the original lacks. */
export const FWDED_HASH_TRANSITION = 0b111;

/** Where an ordinary header's 31-bit hash starts, and a compact header's two hash-control bits. */
export const HASH_SHIFT = 11;
export const HASH_CONTROL_MASK = 0b11 << HASH_SHIFT;
export const HASHED = 0b01 << HASH_SHIFT;
export const EXPANDED = 0b10 << HASH_SHIFT;
export const KLASS_SHIFT = 13;

/** Where an ordinary header keeps the klass. */
export const KLASS_OFFSET = WORD_BYTES;

export function isForwardedMark(mark: number): boolean {
  return (mark & TAG_MASK) > MONITOR;
}

export function isMarkedMark(mark: number): boolean {
  return (mark & LOCK_MASK) === MARKED;
}

export function decodePointer(mark: number): Address {
  return mark & ~TAG_MASK;
}

export function isHashedNotExpanded(mark: number): boolean {
  return (mark & HASH_CONTROL_MASK) === HASHED;
}

export const ORDINARY_MODEL: ObjectModel = {
  headerBytes: 2 * WORD_BYTES,
  minimumBytes: 2 * WORD_BYTES,
  alignment: WORD_BYTES,
  shapeOffset: KLASS_OFFSET,
  initializeHeader(memory, object, shape) {
    memory.storeWord(object, UNLOCKED, 0);
    memory.storeWord(object + KLASS_OFFSET, shape, 0);
  },
};

export const COMPACT_MODEL: ObjectModel = {
  headerBytes: WORD_BYTES,
  minimumBytes: WORD_BYTES,
  alignment: WORD_BYTES,
  shapeOffset: 0,
  shapeShift: KLASS_SHIFT,
  initializeHeader(memory, object, shape) {
    memory.storeWord(object, (shape << KLASS_SHIFT) | UNLOCKED, 0);
  },
};
