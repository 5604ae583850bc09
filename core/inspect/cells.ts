import type { BlockView, HeapView } from '../collectors/view';
import type { Address } from '../heap/address';
import type { Machine } from '../machine/machine';
import { HEAP } from '../options/common';
import { valueOf } from '../options/option';

export interface Cell {
  readonly block: BlockView;
  readonly index: number;
  readonly address: Address;
  readonly bytes: number;
}

/** What the collector has taken of the heap's size. */
export function bytesInUse({ settings, host }: Machine): number {
  return valueOf(HEAP, settings) - host.budget.freeBytes;
}

export function cellOf(block: BlockView, index: number): Cell {
  return { block, index, address: block.cellAddress(index), bytes: block.cellBytes(index) };
}

export function cellContaining(view: HeapView, address: Address): Cell | undefined {
  const block = view.blockContaining(address);
  if (block === undefined || block.cellCount === 0) return undefined;
  let [low, high] = [0, block.cellCount - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (block.cellAddress(middle) <= address) low = middle;
    else high = middle - 1;
  }
  const cell = cellOf(block, low);
  return address >= cell.address && address < cell.address + cell.bytes ? cell : undefined;
}
