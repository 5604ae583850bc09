import type { Shapes } from '../heap/shapes';

/** Where a shadow object starts in the arena. */
export type Shadow = number;
/** The arena's first int is 0, so this one's address reads as NULL. */
export const NO_SHADOW: Shadow = 0;
export const FIRST_SHADOW: Shadow = 1;

// A shadow object: these ints, a Shadow for each reference slot, then the int slots.
export const ADDRESS = 0;
export const FORMER_ADDRESS = 1;
export const SHAPE = 2;
export const HASHED = 3;
export const HASH = 4;
export const SLOTS = 5;

export function intsFor(shapes: Shapes, shape: number): number {
  return SLOTS + shapes.references(shape) + shapes.ints(shape);
}
