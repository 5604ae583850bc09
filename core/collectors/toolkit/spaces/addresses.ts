import { type Address, alignUp, formatBytes, WORD_BYTES } from '../../../heap/address';
import type { Host } from '../../../machine/host';
import { type Range, SideTable, type SideTableSpec } from './side-table';

/** Shares out a collector's addresses when it is created: spaces from the bottom up, side tables from the top down. */
export class Addresses {
  /** All of them, whoever has got them since. */
  readonly all: Range;
  private low: Address;
  private high: Address;

  constructor(private readonly host: Host) {
    this.all = { start: host.heapStart, end: host.memory.size };
    this.low = this.all.start;
    this.high = this.all.end;
  }

  /** A range for a space. Addresses cost nothing against the heap's size until a space uses them. */
  take(bytes: number): Range {
    const start = this.low;
    this.low += this.checked(alignUp(bytes, WORD_BYTES));
    return { start, end: this.low };
  }

  /** Whatever is left, so ask for it last. */
  rest(): Range {
    return this.take(this.high - this.low);
  }

  table(spec: SideTableSpec, covers: Range = this.all): SideTable {
    this.high -= this.checked(SideTable.bytesFor(spec, covers));
    return new SideTable(this.host, spec, covers, this.high);
  }

  private checked(bytes: number): number {
    const left = this.high - this.low;
    if (bytes <= left) return bytes;
    const lack = `${formatBytes(bytes)} of addresses were asked for, and ${formatBytes(left)} are left`;
    throw new RangeError(`${lack}: raise addressSpace in the collector's definition`);
  }
}
