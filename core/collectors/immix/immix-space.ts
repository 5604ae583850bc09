import {
  type Address,
  type Addresses,
  type Copier,
  type Host,
  type IntList,
  NULL,
  ObjectStarts,
  PageSpace,
  type Range,
  type SideTable,
} from '../../api';
import { Defrag } from './defrag';
import type { Geometry } from './geometry';
import { Lines } from './lines';
import { SWEEP } from './phases';
import { Pins } from './pins';

const HEADROOM_PERCENT = 2;

/** Blocks that are divided into lines. Objects are marked, and memory is reclaimed by the line. */
export class ImmixSpace {
  readonly range: Range;
  readonly blocks: PageSpace;
  readonly lines: Lines;
  readonly starts: ObjectStarts;
  readonly marks: SideTable;
  readonly pins: Pins;
  readonly defrag: Defrag;
  /** Blocks in which the last sweep found holes, and which no allocator has taken since. The last is taken first. */
  readonly reusable: IntList;
  private readonly state: { blockCount: number };

  constructor(
    private readonly host: Host,
    addresses: Addresses,
    readonly geometry: Geometry,
    private readonly copier: Copier,
  ) {
    const { blockBytes, lineBytes } = geometry;
    const range = (this.range = addresses.take(host.heapBytes - (host.heapBytes % blockBytes)));
    this.blocks = new PageSpace(host.store, host.memory, host.budget, range.start, range.end, blockBytes);
    this.lines = new Lines(host, addresses, range, lineBytes);
    this.starts = new ObjectStarts(host, addresses, range);
    this.marks = addresses.table({ name: 'mark', note: 'The collection has reached the object.' }, range);
    this.pins = new Pins(host, addresses, range);
    this.defrag = new Defrag(host, addresses, range, geometry);
    this.reusable = host.store.list();
    this.state = host.store.record({ blockCount: 0 });
  }

  /** What the script must leave free, so that a collection has somewhere to evacuate to. */
  get headroomBytes(): number {
    return Math.ceil((this.state.blockCount * HEADROOM_PERCENT) / 100) * this.geometry.blockBytes;
  }

  blockEnd(address: Address): Address {
    return this.blocks.runContaining(address) + this.geometry.blockBytes;
  }

  /** NULL if there is none. Only copies may use the headroom. */
  takeCleanBlock(isForCopies: boolean): Address {
    const { blockBytes } = this.geometry;
    if (!isForCopies && this.host.budget.freeBytes - blockBytes < this.headroomBytes) return NULL;
    const block = this.blocks.allocate(blockBytes);
    if (block !== NULL) this.state.blockCount++;
    return block;
  }

  /** NULL if there is none. A block that is being evacuated is passed over. */
  takeReusableBlock(): Address {
    while (this.reusable.length > 0) {
      const block = this.reusable.pop();
      if (this.defrag.isSource(block)) continue;
      this.defrag.holes.set(block, 0);
      return block;
    }
    return NULL;
  }

  prepare(): void {
    const blocks = this.blocks.allRuns();
    for (const block of blocks) this.marks.clear(block, this.blockEnd(block));
    this.defrag.chooseSources(blocks, this.reusable.view());
    this.lines.prepare();
  }

  markLines(object: Address): void {
    this.lines.mark(object, object + this.copier.bytesInPlace(object));
  }

  release(): void {
    this.lines.release();
    this.reusable.length = 0;
    this.defrag.forgetHistogram();
    for (const block of this.blocks.allRuns()) this.sweep(block);
    this.reusable.view().reverse();
  }

  private sweep(block: Address): void {
    const end = this.blockEnd(block);
    this.host.events.emit({ kind: 'sweep', block, step: SWEEP.count });
    this.forgetDead(block, end);
    this.host.meter?.swept(end - block, (end - block) / this.geometry.lineBytes);
    const { marked, holes } = this.lines.sweep(block, end);
    this.defrag.record(block, marked, holes);
    if (marked === 0) {
      this.blocks.release(block);
      this.state.blockCount--;
    } else if (holes > 0) this.reusable.push(block);
  }

  /** Upstream never visits the dead. Here they lose their start bits, so that `isLive` can judge any address. */
  private forgetDead(block: Address, end: Address): void {
    for (let from = block; from < end;) {
      const survivor = this.marks.next(from, end) || end;
      if (survivor > from) {
        this.starts.free(from, survivor, SWEEP.forget);
        this.pins.forget(from, survivor);
      }
      from = survivor === end ? end : survivor + this.copier.bytesInPlace(survivor);
    }
  }
}
