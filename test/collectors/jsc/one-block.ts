import type { Heap } from '../../../core/collectors/jsc/heap';
import { runToEnd } from '../../../core/machine/steps';
import { boot } from '../../run';

/** A heap with one new block at 0x4000, to be driven by hand. */
export function oneBlock(cellBytes: number, { destructible = false, ...options }: Record<string, unknown> = {}) {
  const { machine } = boot('void main() {}', { collector: 'jsc', heap: '1M', ...options }, { identities: true });
  const heap = machine.collector as Heap;
  const allocator = heap.allocatorFor(cellBytes, destructible as boolean);
  const block = heap.space.tryCreateBlock();
  heap.space.addToDirectory(block, allocator.directory);
  const sweepToFreeList = () => {
    runToEnd(heap.sweeper.sweep(block, allocator.freeList));
    allocator.state.currentBlock = block;
  };
  return { machine, heap, space: heap.space, memory: machine.memory, allocator, block, sweepToFreeList };
}

// The footer as upstream lays it out, written here so that the tests do not take it from the code under test.
export const FOOTER = {
  lock: 16104,
  count: 16108,
  markingVersion: 16112,
  newVersion: 16116,
  marks: 16120,
  fresh: 16248,
};

export function setBits(memory, bitmap: number, ...atoms: number[]) {
  for (const atom of atoms) memory.u8[bitmap + (atom >> 3)] |= 1 << (atom & 7);
}

export function bitsOf(memory, bitmap: number): number[] {
  return [...Array(1024).keys()].filter((atom) => memory.u8[bitmap + (atom >> 3)] & (1 << (atom & 7)));
}
