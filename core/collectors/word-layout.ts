import type { BitField, DecodedWord, Upstream } from '../../protocol/heap';

/** How a real VM lays out a 64-bit header word. It decodes words from our heap and from a real crash alike. */
export interface WordLayout {
  /** For `tricolor decode --as`, such as `jsc-cell`. */
  readonly name: string;
  readonly description: string;
  readonly upstream: Upstream;
  /** From the low bits up. Any of the 64 bits may be set. */
  decode(word: bigint): BitField[];
}

export function decodeAs(layout: Pick<WordLayout, 'decode'>, word: bigint): DecodedWord {
  return { hex: word.toString(16).padStart(16, '0'), fields: layout.decode(word) };
}

export function bitsOf(word: bigint, low: number, width: number): bigint {
  return BigInt.asUintN(width, word >> BigInt(low));
}

export function hex64(value: bigint): string {
  return `0x${value.toString(16)}`;
}
