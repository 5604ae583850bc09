import { type Address, formatBytes, hex } from '../../../heap/address';
import { PageSpace } from '../../../heap/page-space';
import type { Host } from '../../../machine/host';
import { protocol, type Steps } from '../../../machine/steps';
import type { TraceProgress } from '../cycle/parallel-collector';
import { type GcByte, SideGcByte } from '../forwarding/gc-byte';
import { mmtk } from '../forwarding/upstream';
import type { Probe, Reason } from '../view/reason';
import type { Addresses } from './addresses';
import type { BlockDescription, Space } from './space';

/** In the GC byte. With no forwarding here, 01 is a lawful value. */
const MARK_BIT = 0b01;

const source = (symbol: string): ReturnType<typeof mmtk> => mmtk('policy/largeobjectspace.rs', symbol);

const MARK = protocol('mark a large object', source('LargeObjectSpace::test_and_mark'), {
  load: ['load', 'load the GC byte; if its mark bit is set, there is nothing to do'],
  mark: ['cas', 'compare and swap the bit to 1; on failure start over'],
});

const SWEEP = protocol('sweep large objects', source('LargeObjectSpace::release'), {
  test: ['load', 'for each large object, test its mark bit'],
  free: ['store', 'give back the pages of the unmarked, and clear the marks of the rest'],
});

const upstream = source('LargeObjectSpace::is_live');
const WHITE = { live: true, state: 'allocated', upstream } as const;
const ALLOCATED: Reason = {
  ...WHITE,
  brief: 'live: large object',
  reason: 'The large-object space holds it, and no collection has found it unreachable.',
  ifGarbage: 'The next trace of the whole heap will not mark it, and it will be freed.',
};
const NOT_MARKED_YET: Reason = {
  ...WHITE,
  brief: 'live: not yet marked',
  reason: 'The mark bit of this large object is clear, but tracing is not complete, so it may yet be reached.',
  ifGarbage: 'This collection will not mark it, and will free it.',
};
const MARKED: Reason = {
  live: true,
  reached: true,
  state: 'marked',
  brief: 'live: marked',
  reason: 'This collection has reached the large object, and marked it.',
  upstream,
};
const NOT_MARKED: Reason = {
  live: false,
  state: 'dead',
  brief: 'dead: not marked',
  reason: 'Tracing is complete and never reached this large object: its mark bit is clear.',
  ifUnswept: 'Its pages are given back in Release, later in this pause.',
  upstream,
};

/** Objects too large to be worth copying. Each has its own pages, and is marked and swept in place. */
export class LargeObjectSpace implements Space {
  readonly name = 'Large objects';
  readonly upstream = source('LargeObjectSpace');
  readonly pages: PageSpace;
  readonly start: Address;

  /** It takes the rest of the addresses, so make it last. Its marks are in a side table unless `marks` is given. */
  constructor(
    private readonly host: Host,
    addresses: Addresses,
    pageBytes: number,
    private readonly marks: GcByte = new SideGcByte(host.memory, addresses),
  ) {
    const { start, end } = addresses.rest();
    this.start = start;
    this.pages = new PageSpace(host.store, host.memory, host.budget, start, end, pageBytes);
  }

  /** For an object or null. */
  contains(object: Address, probe?: Probe): boolean {
    probe?.('Is it in the large-object space?', object >= this.start, `that space starts at ${hex(this.start)}`);
    return object >= this.start;
  }

  /** For any address. */
  holdsObject(address: Address): boolean {
    return address >= this.start && this.pages.runContaining(address) === address;
  }

  /** NULL if the heap is full. */
  allocate(bytes: number): Address {
    return this.pages.allocate(bytes);
  }

  isMarked(object: Address): boolean {
    return (this.marks.read(object) & MARK_BIT) !== 0;
  }

  /** True for the one thread that sets the mark. `from` is NULL unless a slot of an object led here. */
  *testAndMark(object: Address, from: Address): Steps<boolean> {
    const { marks } = this;
    for (;;) {
      yield MARK.load.at(marks.addressOf(object));
      const old = marks.read(object);
      if ((old & MARK_BIT) !== 0) return false;
      if (yield* marks.compareExchange(object, old, old | MARK_BIT, MARK.mark)) break;
    }
    this.host.marked(object, from, MARK.mark);
    return true;
  }

  /** The marks go last, so that at any event they still tell the live from the dead. */
  sweep(): void {
    const { host, pages } = this;
    for (const object of pages.allRuns()) {
      host.events.emit({ kind: 'sweep', block: object, step: SWEEP.test });
      host.meter?.swept(pages.bytesOf(object), 1);
      if (this.isMarked(object)) continue;
      host.free(object, object + pages.bytesOf(object), SWEEP.free);
      pages.release(object);
    }
    for (const object of pages.allRuns()) this.marks.reset(object);
  }

  /** For one of its objects. */
  decide(object: Address, trace: TraceProgress, probe?: Probe): Reason {
    const isMarked = this.isMarked(object);
    probe?.('Is its mark bit set?', isMarked, `mark bit ${Number(isMarked)}`);
    if (isMarked) return MARKED;
    if (trace.isTraceComplete(probe)) return NOT_MARKED;
    return trace.hasTraceBegun ? NOT_MARKED_YET : ALLOCATED;
  }

  blocks(): Address[] {
    return this.pages.allRuns();
  }

  blockContaining(address: Address): Address {
    return this.pages.runContaining(address);
  }

  describeBlock(object: Address): BlockDescription {
    const bytes = this.pages.bytesOf(object);
    return { bytes, label: `large object, ${formatBytes(bytes)}`, objects: [object] };
  }
}
