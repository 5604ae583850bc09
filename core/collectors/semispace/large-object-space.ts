import { type Address, NULL } from '../../heap/address';
import { PageSpace } from '../../heap/page-space';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import type { GcByte, SideGcByte } from '../toolkit/forwarding/gc-byte';
import type { Geometry } from './geometry';
import { mmtk } from '../toolkit/forwarding/upstream';

/** In the GC byte. With no forwarding here, 01 is a lawful value. */
export const MARK_BIT = 0b01;

const MARK = protocol('mark a large object', mmtk('policy/largeobjectspace.rs', 'LargeObjectSpace::test_and_mark'), {
  load: ['load', 'load the GC byte; if its mark bit is set, there is nothing to do'],
  mark: ['cas', 'compare and swap the bit to 1; on failure start over'],
});

const SWEEP = protocol('sweep large objects', mmtk('policy/largeobjectspace.rs', 'LargeObjectSpace::release'), {
  test: ['load', 'for each large object, test its mark bit'],
  free: ['store', 'give back the pages of the unmarked, and clear the marks of the rest'],
});

/** Objects too large to be worth copying. Each has its own pages, and is marked and swept in place. */
export class LargeObjectSpace {
  readonly pages: PageSpace;

  constructor(
    private readonly host: Host,
    { largeStart, largeEnd, pageBytes }: Geometry,
    private readonly gcByte: GcByte,
    private readonly side: SideGcByte | undefined,
  ) {
    this.pages = new PageSpace(host.store, host.memory, host.budget, largeStart, largeEnd, pageBytes);
  }

  allocate(bytes: number): Address {
    const object = this.pages.allocate(bytes);
    if (object !== NULL) this.side?.commit(object, object + this.pages.pageBytes);
    return object;
  }

  isMarked(object: Address): boolean {
    return (this.gcByte.read(object) & MARK_BIT) !== 0;
  }

  /** True for the one thread that sets the mark. `from` is NULL unless a slot of an object led here. */
  *testAndMark(object: Address, from: Address): Steps<boolean> {
    const { gcByte } = this;
    for (;;) {
      yield MARK.load.at(gcByte.addressOf(object));
      const old = gcByte.read(object);
      if ((old & MARK_BIT) !== 0) return false;
      if (yield* gcByte.compareExchange(object, old, old | MARK_BIT, MARK.mark)) break;
    }
    this.host.marked(object, from, MARK.mark);
    return true;
  }

  /** The marks go last, so that at any event they still tell the live from the dead. */
  sweep(): void {
    const { host, pages } = this;
    for (const object of pages.allRuns()) {
      host.events.emit({ kind: 'sweep', block: object, step: SWEEP.test });
      if (this.isMarked(object)) continue;
      host.free(object, object + pages.bytesOf(object), SWEEP.free);
      pages.release(object);
    }
    for (const object of pages.allRuns()) this.gcByte.reset(object);
  }
}
