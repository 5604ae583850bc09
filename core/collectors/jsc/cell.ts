// The header of a JSCell: a 32-bit structure id (our shape id), three bytes of type information that scripts have no
// use for, and the cell state.
import type { Address } from '../../heap/address';
import type { Memory } from '../../heap/memory';
import type { ObjectModel } from '../../heap/object-model';

export const CELL_STATE_OFFSET = 7;
export const POSSIBLY_BLACK = 0;
export const DEFINITELY_WHITE = 1;
export const POSSIBLY_GREY = 2;

export const ZAP_REASON_OFFSET = 8;
export const ZAPPED_BY_DESTRUCTION = 1;
export const ZAPPED_BY_STOP_ALLOCATING = 2;

export const SCRIBBLE = 0xbadbeef0 | 0;

export const MODEL: ObjectModel = {
  headerBytes: 8,
  minimumBytes: 16,
  alignment: 8,
  shapeOffset: 0,
  initializeHeader: (memory, cell, shape) => memory.storeWord(cell, shape, DEFINITELY_WHITE << 24),
};

/** Records that the cell holds nothing to destroy. */
export function zap(memory: Memory, cell: Address, reason: number): void {
  memory.i32[cell >> 2] = 0;
  memory.i32[(cell + ZAP_REASON_OFFSET) >> 2] = reason;
}

export function isZapped(memory: Memory, cell: Address): boolean {
  return memory.i32[cell >> 2] === 0;
}

export function scribble(memory: Memory, start: Address, end: Address): void {
  for (let word = start; word < end; word += 8) memory.storeWord(word, SCRIBBLE, 0);
}
