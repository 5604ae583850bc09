import { type Address, type Addresses, type Host, NULL, type Range, type SideTable } from '../../api';

const FIRST_STATE = 1;
const LAST_STATE = 127;

/**
 * A mark byte for each line. It holds the number of the collection that set it, so no collection need clear the marks
 * first, and the holes that the last one left can still be found while this one marks.
 */
export class Lines {
  readonly marks: SideTable;
  private readonly state: { marked: number; unavailable: number };

  constructor(
    host: Host,
    addresses: Addresses,
    private readonly range: Range,
    readonly bytes: number,
  ) {
    const note = 'The line in which the cell starts is marked: a survivor lies in it, at least in part.';
    this.marks = addresses.table({ name: 'line', note, bits: 8, granule: bytes }, range);
    this.state = host.store.record({ marked: FIRST_STATE, unavailable: FIRST_STATE });
  }

  lineOf(address: Address): Address {
    return address - ((address - this.range.start) & (this.bytes - 1));
  }

  /** By the collection in progress, or else the last. */
  isMarked(address: Address): boolean {
    return this.marks.get(address) === this.state.marked;
  }

  /** Marks every line that the range touches. */
  mark(start: Address, end: Address): void {
    for (let line = this.lineOf(start); line < end; line += this.bytes) this.marks.set(line, this.state.marked);
  }

  /** The first line of the next hole from `line` up to `end`, or NULL. */
  holeStart(line: Address, end: Address): Address {
    while (line < end && !this.isAvailable(line)) line += this.bytes;
    return line < end ? line : NULL;
  }

  holeEnd(line: Address, end: Address): Address {
    while (line < end && this.isAvailable(line)) line += this.bytes;
    return line;
  }

  prepare(): void {
    this.state.marked = this.state.marked === LAST_STATE ? FIRST_STATE : this.state.marked + 1;
  }

  release(): void {
    this.state.unavailable = this.state.marked;
  }

  /** Counts a block's marked lines and holes. Old marks are cleared, or in time one would pass for new. */
  sweep(block: Address, end: Address): { marked: number; holes: number } {
    let marked = 0;
    let holes = 0;
    let isInHole = false;
    for (let line = block; line < end; line += this.bytes) {
      const isFree = !this.isMarked(line);
      if (isFree && this.marks.isSet(line)) this.marks.set(line, 0);
      if (!isFree) marked++;
      else if (!isInHole) holes++;
      isInHole = isFree;
    }
    return { marked, holes };
  }

  private isAvailable(line: Address): boolean {
    const mark = this.marks.get(line);
    return mark !== this.state.unavailable && mark !== this.state.marked;
  }
}
