import type { BitField, DecodedWord } from '../../../protocol/heap';

export const BITS = 64;

/** Indexed by bit number, the least significant first. */
export function bitsOf({ hex }: Pick<DecodedWord, 'hex'>): boolean[] {
  const value = BigInt(`0x${hex}`);
  return Array.from({ length: BITS }, (_, bit) => ((value >> BigInt(bit)) & 1n) === 1n);
}

export function changedBits(word: Pick<DecodedWord, 'hex'>, before: Pick<DecodedWord, 'hex'>): boolean[] {
  const old = bitsOf(before);
  return bitsOf(word).map((set, bit) => set !== old[bit]);
}

/** The text form of the marks on changed bits, such as `Changed bits: 0 to 1, 14.` */
export function describeChange(changed: readonly boolean[]): string {
  const runs = [...changed.map(Number).join('').matchAll(/1+/g)].map(({ 0: run, index }) =>
    run.length === 1 ? `${index}` : `${index} to ${index + run.length - 1}`,
  );
  return runs.length === 0 ? 'No bit changed.' : `Changed bits: ${runs.join(', ')}.`;
}

export function bitRange({ low, width }: BitField): string {
  return width === 1 ? `[${low}]` : `[${low + width - 1}:${low}]`;
}
