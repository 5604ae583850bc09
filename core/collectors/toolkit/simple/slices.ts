import { type Address, alignUp, formatBytes, KB, NULL } from '../../../heap/address';
import { bisect } from '../../../heap/bisect';
import type { BlockDescription, Space } from '../spaces/space';
import type { ObjectTable } from './object-table';

const SLICE_BYTES = 4 * KB;

/** A heap with no blocks of its own, at one moment. Each slice ends with the object that crosses its last byte. */
export class Slices implements Space {
  readonly name = 'Heap';
  private found: Record<'starts' | 'ends', Address[]> | undefined = undefined;

  constructor(
    private readonly table: ObjectTable,
    private readonly heapEnd: Address,
  ) {}

  blocks(): Address[] {
    return this.bounds.starts;
  }

  blockContaining(address: Address): Address {
    const { starts, ends } = this.bounds;
    const index = this.indexOf(address);
    return address >= starts[index] && address < ends[index] ? starts[index] : NULL;
  }

  describeBlock(block: Address): BlockDescription {
    const { table } = this;
    const end = this.bounds.ends[this.indexOf(block)];
    const objects = table.all(block, end);
    const cuts = objects.map((object) => object + table.bytesAt(object));
    return { bytes: end - block, label: `${formatBytes(SLICE_BYTES)} slice`, objects, cuts };
  }

  /** Of the slices that hold anything. */
  private get bounds(): Record<'starts' | 'ends', Address[]> {
    if (this.found !== undefined) return this.found;
    const [starts, ends]: Address[][] = [[], []];
    for (const object of this.table.all()) {
      const base = object - (object % SLICE_BYTES);
      if (starts.length === 0 || object >= alignUp(starts.at(-1)! + 1, SLICE_BYTES)) {
        starts.push(Math.min(object, Math.max(base, ends.at(-1) ?? base)));
        ends.push(Math.min(base + SLICE_BYTES, this.heapEnd));
      }
      ends.push(Math.max(ends.pop()!, object + this.table.bytesAt(object)));
    }
    return (this.found = { starts, ends });
  }

  private indexOf(address: Address): number {
    const { starts } = this.bounds;
    return bisect(1, starts.length, (index) => starts[index] > address) - 1;
  }
}
