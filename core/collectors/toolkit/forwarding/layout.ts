import { alignUp, INT_BYTES, WORD_BYTES } from '../../../heap/address';
import type { ObjectModel } from '../../../heap/object-model';

/** Where the parts of a header lie, in bytes from the start of the object. */
export interface Layout {
  readonly headerBytes: number;
  /** Undefined if the forwarding bits are in a side table. */
  readonly gcByte: number | undefined;
  readonly forwardingWord: number;
  /** Where the forwarding bits lie in the forwarding word, 0 or 56, if one store can write both. */
  readonly unifiedShift: number | undefined;
  readonly minimumBytes: number;
  /** The byte whose low two bits are the hash state. */
  readonly hashByte: number;
  readonly shape: number;
}

/** The forwarding word's offset from the GC byte, if the byte is that word's lowest or highest. */
function gcByteOffsetInForwardingWord(offset: number): number | undefined {
  // Upstream takes a signed remainder, and so misses that -1 is a high byte too.
  const byteInWord = offset & (WORD_BYTES - 1);
  if (byteInWord === 0) return 0;
  return byteInWord === WORD_BYTES - 1 ? 1 - WORD_BYTES : undefined;
}

/** A negative offset counts back from the end of the header, as in a VM whose references point past it. */
export function layoutFor(offset: number | 'side'): Layout {
  const word = { headerBytes: WORD_BYTES, minimumBytes: WORD_BYTES, hashByte: 1, shape: INT_BYTES };
  if (offset === 'side') return { ...word, gcByte: undefined, forwardingWord: 0, unifiedShift: undefined };

  const headerBytes = alignUp(offset < 0 ? -offset : offset + 1, WORD_BYTES);
  const gcByte = offset < 0 ? headerBytes + offset : offset;
  const wordOffset = gcByteOffsetInForwardingWord(offset);
  const isUnified = wordOffset !== undefined;
  const inFirstWord = gcByte < WORD_BYTES;
  const otherWord = inFirstWord ? WORD_BYTES : 0;
  return {
    headerBytes,
    gcByte,
    forwardingWord: isUnified ? gcByte + wordOffset : otherWord,
    unifiedShift: isUnified ? 8 * Math.abs(wordOffset) : undefined,
    minimumBytes: isUnified ? headerBytes : 2 * WORD_BYTES,
    hashByte: inFirstWord || isUnified ? gcByte ^ 1 : word.hashByte,
    shape: inFirstWord && gcByte >= INT_BYTES ? 0 : word.shape,
  };
}

export function objectModelFor({ headerBytes, minimumBytes, shape: shapeOffset }: Layout): ObjectModel {
  return {
    headerBytes,
    minimumBytes,
    alignment: WORD_BYTES,
    shapeOffset,
    initializeHeader(memory, object, shape) {
      memory.storeWord(object, 0, 0);
      if (headerBytes > WORD_BYTES) memory.storeWord(object + WORD_BYTES, 0, 0);
      memory.i32[(object + shapeOffset) >> 2] = shape;
    },
  };
}
