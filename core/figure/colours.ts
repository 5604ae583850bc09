import type { CellState } from '../../protocol/heap';
import type { Address } from '../heap/address';
import type { Machine } from '../machine/machine';

type Colour = 'white' | 'grey' | 'black';

export interface Look {
  readonly state: CellState;
  readonly colour: Colour;
}

export function usualLook(state: CellState): Look {
  return { state, colour: state === 'marked' ? 'black' : state === 'grey' ? 'grey' : 'white' };
}

/** A new object has no mark. Some collectors must still reach it, and to others it is black from birth. */
export function lookOf({ cycles, collector }: Machine, cell: Address, state: CellState): Look {
  const isBornBlack = state === 'newly-allocated' && cycles.isRunning && collector.tracer.isAlive(cell);
  return isBornBlack ? { state, colour: 'black' } : usualLook(state);
}
