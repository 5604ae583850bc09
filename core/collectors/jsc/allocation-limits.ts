import { MB } from '../../heap/address';
import type { Store } from '../../heap/store';

const LARGE_HEAP_BYTES = 32 * MB;
const SMALL_HEAP_FRACTION = 0.25;
const MEDIUM_HEAP_FRACTION = 0.5;
const MIN_EDEN_FRACTION = 1 / 3;
/** How far the script may allocate past the trigger while marking runs beside it. */
const CONCURRENT_HEADROOM = 1.5;

/** When to collect, and when to make it a full collection. The heap option stands for the machine's RAM. */
export class AllocationLimits {
  readonly state: Record<'allocated' | 'allocatedAtStart' | 'maxEden' | 'maxHeap' | 'survived', number> & {
    shouldDoFull: boolean;
  };
  private readonly minHeap: number;

  constructor(
    store: Store,
    private readonly ramBytes: number,
  ) {
    const minHeap = (this.minHeap = Math.min(LARGE_HEAP_BYTES, Math.floor(ramBytes * SMALL_HEAP_FRACTION)));
    this.state = store.record({
      allocated: 0,
      allocatedAtStart: 0,
      maxEden: minHeap,
      maxHeap: minHeap,
      survived: 0,
      shouldDoFull: false,
    });
  }

  get shouldCollect(): boolean {
    return this.state.allocated > this.state.maxEden;
  }

  get isOutOfHeadroom(): boolean {
    const { allocated, allocatedAtStart, maxEden } = this.state;
    return allocated > CONCURRENT_HEADROOM * Math.max(allocatedAtStart, maxEden);
  }

  didAllocate(bytes: number): void {
    this.state.allocated += bytes;
  }

  willStartCollection(isFull: boolean): void {
    this.state.allocatedAtStart = this.state.allocated;
    if (isFull) this.state.shouldDoFull = false;
  }

  /** An eden collection visits only young cells, so its survivors add to those before. */
  update(isFull: boolean, bytesVisited: number): void {
    const { state } = this;
    state.survived = isFull ? bytesVisited : state.survived + bytesVisited;
    if (isFull) {
      state.maxHeap = Math.max(this.minHeap, Math.floor(state.survived * this.growthFactor(state.survived)));
    } else {
      if (state.maxHeap - state.survived < MIN_EDEN_FRACTION * state.maxHeap) state.shouldDoFull = true;
      state.maxHeap += bytesVisited;
    }
    state.maxEden = state.maxHeap - state.survived;
    state.allocated = 0;
  }

  private growthFactor(heapBytes: number): number {
    if (heapBytes < this.ramBytes * SMALL_HEAP_FRACTION) return 2;
    return heapBytes < this.ramBytes * MEDIUM_HEAP_FRACTION ? 1.5 : 1.24;
  }
}
