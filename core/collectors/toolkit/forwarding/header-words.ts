import type { BitField } from '../../../../protocol/heap';
import { type Address, WORD_BYTES } from '../../../heap/address';
import type { Memory } from '../../../heap/memory';
import type { HeaderWord } from '../../collector';
import { bitsOf, hex64 } from '../../word-layout';
import type { GcByte } from './gc-byte';
import type { Layout } from './layout';
import { FORWARDING_WORD, forwardedFields, pointerField, stateField } from './word-layouts';

const HASH_MEANINGS = ['00: never hashed', '01: hashed at this address', '10: invalid', '11: hashed, then moved'];

/** Decodes the header word at `offset` from its bits alone. */
export function headerFields(layout: Layout, offset: number, word: bigint): BitField[] {
  const { gcByte, hashByte, shape, forwardingWord, unifiedShift } = layout;
  const bitOf = (byte: number | undefined): number | undefined =>
    byte !== undefined && byte >= offset && byte < offset + WORD_BYTES ? 8 * (byte - offset) : undefined;
  const [stateBit, hashBit, shapeBit] = [gcByte, hashByte, shape].map(bitOf);

  if (offset === forwardingWord) {
    const forwarded = unifiedShift === undefined ? undefined : forwardedFields(word, unifiedShift);
    if (forwarded !== undefined) return forwarded;
    // A bare pointer leaves the high half zero, which no shape id is.
    if (unifiedShift === undefined && bitsOf(word, 32, 32) === 0n) return [pointerField(word, 0, 64)];
  }
  const fields: BitField[] = [];
  if (stateBit !== undefined) fields.push(stateField(word, stateBit));
  if (hashBit !== undefined) {
    const meaning = HASH_MEANINGS[Number(bitsOf(word, hashBit, 2))];
    fields.push({ name: 'hash state', low: hashBit, width: 2, meaning });
  }
  if (shapeBit !== undefined)
    fields.push({ name: 'shape id', low: shapeBit, width: 32, meaning: `${bitsOf(word, shapeBit, 32)}` });
  return fields.sort((a, b) => a.low - b.low);
}

/** Every word that forwarding reads or writes. Side bits are shown as a word of their own. */
export function headerWordsOf(memory: Memory, layout: Layout, gcByte: GcByte): HeaderWord[] {
  const word = (name: string, read: HeaderWord['read'], decode: (word: bigint) => BitField[]): HeaderWord => ({
    name,
    read,
    layout: { name, description: name, upstream: FORWARDING_WORD, decode },
  });
  const at = (offset: number) => (object: Address, half: number) => memory.i32[((object + offset) >> 2) + half];

  const words = [word('header', at(0), (bits) => headerFields(layout, 0, bits))];
  if (layout.headerBytes > WORD_BYTES) {
    words.push(word('second header word', at(WORD_BYTES), (bits) => headerFields(layout, WORD_BYTES, bits)));
  } else if (layout.forwardingWord === WORD_BYTES) {
    const name = 'object data, until the forwarding pointer replaces it';
    words.push(word('forwarding word', at(WORD_BYTES), (bits) => [{ name, low: 0, width: 64, meaning: hex64(bits) }]));
  }
  if (layout.gcByte === undefined) {
    const read: HeaderWord['read'] = (object, half) => (half === 0 ? gcByte.read(object) : 0);
    words.push(word('side bits', read, (bits) => [stateField(bits, 0)]));
  }
  return words;
}
