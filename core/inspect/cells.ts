import type { BlockView, HeapView } from '../collectors/view';
import type { Address } from '../heap/address';
import { bisect } from '../heap/bisect';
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
  const next = bisect(1, block.cellCount, (index) => block.cellAddress(index) > address);
  const cell = cellOf(block, next - 1);
  return address >= cell.address && address < cell.address + cell.bytes ? cell : undefined;
}
