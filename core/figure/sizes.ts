// The room that each part of a graph takes.
import type { Box } from '../../protocol/graph';
import { clip, textWidth } from './marks';
import type { Scene } from './scene';

export const TITLE_SIZE = 12;
export const SMALL_SIZE = 10;
export const NODE_HEIGHT = 34;
const STALE_HEIGHT = 18;
/** Where objects move, each has this much room above it, for a stale copy and its forwarding arrow. */
const STALE_ROOM = STALE_HEIGHT + 16;
const MIN_WIDTH = 82;
const MAX_CHARACTERS = 20;

/** A root, or an object with the room above it. */
export interface Slot {
  readonly key: string;
  readonly isRoot: boolean;
  readonly width: number;
  readonly height: number;
}

export function shorten(name: string): string {
  return clip(name, MAX_CHARACTERS);
}

/** A size depends on nothing that changes in the life of its root or object. */
export function slotsOf({ roots, objects, moves }: Scene): Slot[] {
  return [
    ...roots.map(({ key, name, place }) => ({
      key,
      isRoot: true,
      width: 20 + Math.max(textWidth(shorten(name), TITLE_SIZE), textWidth(shorten(place), SMALL_SIZE)),
      height: NODE_HEIGHT,
    })),
    ...objects.map(({ key, label }) => ({
      key,
      isRoot: false,
      width: Math.max(MIN_WIDTH, 28 + textWidth(shorten(label), TITLE_SIZE)),
      height: NODE_HEIGHT + (moves ? STALE_ROOM : 0),
    })),
  ];
}

export function nodeBox(slot: Box): Box {
  return { ...slot, y: slot.y + slot.height - NODE_HEIGHT, height: NODE_HEIGHT };
}

export function staleBox(slot: Box): Box {
  return { ...slot, height: STALE_HEIGHT };
}

export function labelSize(label: string): { width: number; height: number } {
  return label === '' ? { width: 0, height: 0 } : { width: textWidth(shorten(label), SMALL_SIZE) + 4, height: 12 };
}
