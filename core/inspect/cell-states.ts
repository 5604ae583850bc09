import { CELL_STATES, type CellCounts, type CellState } from '../../protocol/heap';
import type { BlockView, HeapView } from '../collectors/view';
import type { Address } from '../heap/address';
import type { Work } from '../work';

const INDEX = new Map(CELL_STATES.map((state, index) => [state, index]));
const FREE = INDEX.get('free')!;

const SLAB_BYTES = 1 << 18;

export const CELLS_PER_YIELD = 8192;

/**
 * The states of cells at one stop, as indices into CELL_STATES. A block is judged when it is first asked for. What has
 * been judged outlives the stop, so that the next can show what has changed.
 */
export class CellStates {
  private readonly blocks = new Map<Address, { label: string; states: Uint8Array }>();
  private readonly totals = new Int32Array(CELL_STATES.length);
  /** `count` has dealt with this many of the addresses. */
  private counted = 0;
  private unused = new Uint8Array();

  /** `addresses` are those of all the blocks. */
  constructor(
    private readonly view: HeapView,
    readonly addresses: readonly Address[] = view.spaces().flatMap(({ blocks }) => blocks),
  ) {}

  get isCounted(): boolean {
    return this.counted === this.addresses.length;
  }

  /** Judges every block. */
  *count(): Work<CellCounts> {
    const { view, addresses, totals } = this;
    for (let cells = 0; !this.isCounted;) {
      cells += this.of(view.blockContaining(addresses[this.counted])!).length;
      this.counted++;
      if (cells < CELLS_PER_YIELD) continue;
      cells = 0;
      yield this.counted / addresses.length;
    }
    return Object.fromEntries(view.states.map((state) => [state, totals[INDEX.get(state)!]]));
  }

  /** Only while the machine is at this stop. */
  of(block: BlockView): Uint8Array {
    const known = this.blocks.get(block.address);
    if (known !== undefined) return known.states;
    const states = this.take(block.cellCount);
    // Neighbours are mostly in one state, which saves looking its name up.
    let last: CellState = 'free';
    for (let index = 0, number = FREE; index < states.length; index++) {
      const state = block.cellState(index);
      if (state !== last) number = INDEX.get((last = state))!;
      this.totals[(states[index] = number)]++;
    }
    this.blocks.set(block.address, { label: block.label, states });
    return states;
  }

  /**
   * For a block of a later stop. One that did not exist, or held cells of another kind, counts as free.
   * Undefined if it may have existed, and was never judged.
   */
  formerly({ address, label, cellCount }: BlockView): Uint8Array | undefined {
    const known = this.blocks.get(address);
    if (known === undefined && !this.isCounted) return undefined;
    const states = new Uint8Array(cellCount).fill(FREE);
    if (known?.label === label) states.set(known.states.subarray(0, cellCount));
    return states;
  }

  /** Beside a large heap, each new buffer makes V8 do a step of its own marking. So many blocks share one. */
  private take(length: number): Uint8Array {
    if (this.unused.length < length) this.unused = new Uint8Array(Math.max(length, SLAB_BYTES));
    const taken = this.unused.subarray(0, length);
    this.unused = this.unused.subarray(length);
    return taken;
  }
}
