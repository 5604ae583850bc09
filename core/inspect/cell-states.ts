import { CELL_STATES, type CellCounts, type CellState } from '../../protocol/heap';
import type { BlockView, HeapView } from '../collectors/view';
import type { Address } from '../heap/address';

const INDEX = Object.fromEntries(CELL_STATES.map((state, index) => [state, index])) as Record<CellState, number>;

/** The state of every cell at one stop. It outlives the stop, so that the next can show what has changed. */
export class CellStates {
  readonly counts: CellCounts = {};
  private readonly blocks = new Map<Address, { label: string; states: Uint8Array }>();

  constructor(view: HeapView) {
    const totals = new Array<number>(CELL_STATES.length).fill(0);
    for (const address of view.spaces().flatMap(({ blocks }) => blocks)) {
      const block = view.blockContaining(address)!;
      const states = new Uint8Array(block.cellCount);
      for (let index = 0; index < states.length; index++) totals[(states[index] = INDEX[block.cellState(index)])]++;
      this.blocks.set(address, { label: block.label, states });
    }
    for (const state of view.states) this.counts[state] = totals[INDEX[state]];
  }

  /** Indices into CELL_STATES. A block that did not exist then, or held cells of another kind, counts as free. */
  of({ address, label, cellCount }: BlockView): Uint8Array {
    const states = new Uint8Array(cellCount).fill(INDEX.free);
    const known = this.blocks.get(address);
    if (known?.label === label) states.set(known.states.subarray(0, cellCount));
    return states;
  }
}
