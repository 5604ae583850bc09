import { type Address, hex } from '../../heap/address';
import type { Memory } from '../../heap/memory';
import { violation } from '../../machine/failure';
import type { Forwarding } from './forwarding';
import type { MarkingContext } from './marking-context';
import type { Region, Regions } from './regions';

/** No object has this mark, since scripts take no locks. The upper half of a filler's word is its size. */
const FILLER_MARK = 0;

/** Invariant: at every step, a region is objects and fillers from its bottom to its top, with nothing between. */
export class Walker {
  constructor(
    private readonly memory: Memory,
    private readonly regions: Regions,
    private readonly forwarding: Forwarding,
    private readonly context: MarkingContext,
  ) {}

  fill(start: Address, end: Address): void {
    if (start < end) this.memory.storeWord(start, FILLER_MARK, end - start);
  }

  isFiller(cell: Address): boolean {
    return this.forwarding.markOf(cell) === FILLER_MARK;
  }

  /** Where the next object or filler starts. */
  after(cell: Address): Address {
    const bytes = this.isFiller(cell) ? this.memory.i32[(cell >> 2) + 1] : this.forwarding.size(cell);
    if (bytes > 0) return cell + bytes;
    throw violation('a region can be walked from bottom to top', `${hex(cell)} holds no object and no filler`, cell);
  }

  /** The region must not be a humongous continuation. */
  cellsOf(region: Region): Address[] {
    const cells: Address[] = [];
    const top = this.regions.tops[region];
    for (let cell = this.regions.bottom(region); cell < top; cell = this.after(cell)) cells.push(cell);
    return cells;
  }

  /** The first marked object from `from` on, by the bitmap below TAMS and by sizes above; `limit` or more if none. */
  nextMarked(region: Region, from: Address, limit: Address): Address {
    const tams = this.context.tams[region];
    let cell = from < tams ? this.context.nextBit(from, tams) : from;
    while (cell < limit && this.isFiller(cell)) cell = this.after(cell);
    return cell;
  }
}
