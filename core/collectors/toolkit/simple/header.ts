// The default header: two words, each of two 32-bit halves.
import type { BitField } from '../../../../protocol/heap';
import { hex, NULL, WORD_BYTES } from '../../../heap/address';
import type { Memory } from '../../../heap/memory';
import type { ObjectModel } from '../../../heap/object-model';
import type { HeaderWord } from '../../collector';
import { bitsOf } from '../../word-layout';

/** Offsets in bytes. The shape id is at 0. */
export const HEADER = { mark: 4, forwarding: 8, hash: 12 } as const;

export const SIMPLE_MODEL: ObjectModel = {
  headerBytes: 2 * WORD_BYTES,
  minimumBytes: 2 * WORD_BYTES,
  alignment: WORD_BYTES,
  shapeOffset: 0,
  initializeHeader(memory, object, shape) {
    memory.storeWord(object, shape, 0);
    memory.storeWord(object + HEADER.forwarding, NULL, 0);
  },
};

export function decodeHeaderWord(offset: number, word: bigint): BitField[] | undefined {
  const [low, high] = [0, 32].map((bit) => Number(bitsOf(word, bit, 32)));
  if (offset === 0) {
    return [
      { name: 'shape id', low: 0, width: 32, meaning: `${low}` },
      { name: 'mark', low: 32, width: 1, meaning: high & 1 ? '1: marked' : '0: unmarked' },
    ];
  }
  if (offset !== HEADER.forwarding) return undefined;
  return [
    { name: 'forwarding address', low: 0, width: 32, meaning: low === NULL ? 'none' : hex(low) },
    { name: 'hash', low: 32, width: 32, meaning: high === 0 ? 'not taken' : `${high}` },
  ];
}

export function forwardingWordIn({ i32 }: Memory): HeaderWord {
  return {
    name: 'forwarding word',
    layout: { decode: (word) => decodeHeaderWord(HEADER.forwarding, word)! },
    read: (object, half) => i32[((object + HEADER.forwarding) >> 2) + half],
  };
}
