// Jikes RVM's Poisoned plan stores every reference in the heap with its low bit set, null included. Code that skips a
// barrier then gets an odd address, and fails at once. Neither function checks its input.
import type { Address } from './address';

export const POISON_BIT = 1;

export function poison(reference: Address): number {
  return reference | POISON_BIT;
}

export function depoison(word: number): Address {
  return word & ~POISON_BIT;
}

export function isPoisoned(word: number): boolean {
  return (word & POISON_BIT) !== 0;
}
