import type { CellState } from '../../protocol/heap';
import { type Address, NULL, WORD_BYTES } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import { IntList } from '../heap/int-list';
import type { Machine } from '../machine/machine';

const KEPT: ReadonlySet<CellState> = new Set(['allocated', 'newly-allocated', 'grey', 'marked']);
/** Past this many cells, samples may look at one for every two allocations, so that their cost follows the run's. */
const FREE_CELLS = 200_000;

/** Sums over the ends of collections: what the collector has kept, what is reachable, and the blocks that hold it. */
export class HeapSamples {
  count = 0;
  keptBytes = 0;
  floatingBytes = 0;
  blockBytes = 0;
  private cells = 0;

  constructor(private readonly machine: Machine) {}

  /** The world must be stopped. */
  takeIfDue(): void {
    const { collector, counts, objects, identities } = this.machine;
    if (this.cells > FREE_CELLS + counts.allocations / 2) return;
    const view = collector.view();
    const isReachable = this.trace();
    this.count++;
    for (const space of view.spaces()) {
      // An object may run on into the following blocks.
      let last = { start: NULL, end: NULL };
      for (const address of space.blocks) {
        const block = view.blockContaining(address)!;
        for (let index = 0; index < block.cellCount; index++) {
          const cell = block.cellAddress(index);
          if (identities!.idAt(cell) === NO_IDENTITY || !KEPT.has(block.cellState(index))) continue;
          const bytes = objects.bytesOf(cell);
          this.keptBytes += bytes;
          if (!isReachable(cell)) this.floatingBytes += bytes;
          last = { start: cell, end: cell + bytes };
        }
        this.cells += block.cellCount;
        if (last.start < block.address + block.bytes && last.end > block.address) this.blockBytes += block.bytes;
      }
    }
  }

  /** From the true roots and whatever awaits its finalizer, through every slot that is not cleared. */
  private trace(): (object: Address) => boolean {
    const { memory, objects, identities, weak } = this.machine;
    const reached = new Uint8Array(Math.ceil(memory.size / WORD_BYTES / 8));
    const isReached = (object: Address): boolean => (reached[object >> 6] & (1 << ((object >> 3) & 7))) !== 0;
    const pending = new IntList();
    const reach = (address: Address): void => {
      const object = identities!.current(address);
      if (isReached(object) || identities!.idAt(object) === NO_IDENTITY) return;
      reached[object >> 6] |= 1 << ((object >> 3) & 7);
      pending.push(object);
    };
    for (const { object } of [...this.machine.roots(), ...weak.finalizers.entries()]) reach(object);
    while (pending.length > 0) {
      const object = pending.pop();
      const end = objects.referencesEnd(object);
      for (let slot = objects.referenceSlot(object, 0); slot < end; slot += WORD_BYTES)
        reach(memory.loadReference(slot));
    }
    return isReached;
  }
}
