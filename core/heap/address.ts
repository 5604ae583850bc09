/** A byte address below 2^31, so that it fits the low half of a word. */
export type Address = number;

export const NULL: Address = 0;
export const WORD_BYTES = 8;
export const INT_BYTES = 4;

export const KB = 1024;
export const MB = 1024 * KB;

export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}

/** A 32-bit value, read as unsigned. */
export function hex(value: number): string {
  return `0x${(value >>> 0).toString(16)}`;
}

export { formatBytes } from '../../protocol/format';
