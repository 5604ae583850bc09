import { type Address, formatBytes, hex, KB, NULL } from '../../../heap/address';
import type { Host } from '../../../machine/host';
import type { Step } from '../../../machine/steps';
import type { Addresses } from './addresses';
import { ObjectStarts } from './object-starts';
import type { Range } from './side-table';
import type { BlockDescription, Space } from './space';

const STRETCH_BYTES = 32 * KB;

/** One run of objects, each allocated straight after the last. */
export class BumpSpace implements Space, Range {
  readonly start: Address;
  readonly end: Address;
  readonly starts: ObjectStarts;
  /** Memory is committed up to `mapped`. */
  private readonly state: { cursor: Address; mapped: Address };

  constructor(
    private readonly host: Host,
    addresses: Addresses,
    readonly name: string,
    bytes: number,
  ) {
    const range = addresses.take(bytes);
    this.start = range.start;
    this.end = range.end;
    this.starts = new ObjectStarts(host, addresses, range);
    this.state = host.store.record({ cursor: this.start, mapped: this.start });
  }

  /** Where the next object goes. */
  get cursor(): Address {
    return this.state.cursor;
  }

  contains(address: Address): boolean {
    return address >= this.start && address < this.state.cursor;
  }

  /** NULL if the space or the heap is full. */
  allocate(bytes: number): Address {
    const { state, host } = this;
    const object = state.cursor;
    if (bytes > this.end - object || bytes > host.budget.freeBytes) return NULL;
    state.cursor += bytes;
    host.budget.freeBytes -= bytes;
    if (state.cursor > state.mapped) {
      state.mapped = Math.min(this.end, state.cursor + KB);
      host.memory.commit(object, state.mapped);
    }
    this.starts.add(object);
    return object;
  }

  /** In address order. */
  objects(): Address[] {
    return this.starts.within(this.start, this.state.cursor);
  }

  /** Gives up the objects that start in the range. Their room comes back only with `rewind`. */
  free(start: Address, end: Address, step: Step): void {
    this.starts.free(start, end, step);
  }

  /** Starts again at the bottom, and leaves the bytes as they are. Free the dead first, and allocate the rest anew. */
  rewind(): void {
    this.starts.clear(this.start, this.state.cursor);
    this.host.budget.freeBytes += this.state.cursor - this.start;
    this.state.cursor = this.start;
  }

  // The map draws the space in stretches, each from the first object after a multiple of 32 KB.

  blocks(): Address[] {
    const blocks: Address[] = [];
    for (let block = this.start; block < this.shownEnd; block = this.endOf(block)) blocks.push(block);
    return blocks;
  }

  blockContaining(address: Address): Address {
    if (address < this.start || address >= this.shownEnd) return NULL;
    for (let from = this.stretchOf(address); from > this.start; from -= STRETCH_BYTES) {
      const first = this.starts.first(from, Math.min(address + 1, from + STRETCH_BYTES));
      if (first !== NULL) return first;
    }
    return this.start;
  }

  describeBlock(block: Address): BlockDescription {
    const { cursor } = this.state;
    const end = this.endOf(block);
    const facts = [
      { name: 'used', value: formatBytes(cursor - this.start), note: 'In the whole space.' },
      { name: 'cursor', value: hex(cursor), note: 'Where the next object goes.' },
    ];
    return { bytes: end - block, label: 'bump space', objects: this.starts.within(block, end), cuts: [cursor], facts };
  }

  private get shownEnd(): Address {
    return Math.min(this.end, this.stretchOf(this.state.cursor) + STRETCH_BYTES);
  }

  private stretchOf(address: Address): Address {
    return address - ((address - this.start) % STRETCH_BYTES);
  }

  private endOf(block: Address): Address {
    return this.starts.first(this.stretchOf(block) + STRETCH_BYTES, this.state.cursor) || this.shownEnd;
  }
}
