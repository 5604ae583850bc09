import type { BitField } from '../../../../protocol/heap';
import { type Address, hex, NULL } from '../../../heap/address';
import type { Host } from '../../../machine/host';
import { isZapped, SCRIBBLE, ZAP_REASON_OFFSET } from '../cell';
import { type FreeList, LINK_OFFSET } from '../free-list';
import { CELL_HEADER } from '../layouts';

const ZAP_REASONS = [
  undefined,
  'Destruction: its destructor has run',
  'StopAllocating: it was free when allocation stopped',
];

/** `freeList` is that of the cell's block, if the block is being allocated from. */
export function decodeCell(
  host: Host,
  cell: Address,
  offset: number,
  needsDestruction: boolean,
  freeList: FreeList | undefined,
): BitField[] | undefined {
  const { memory } = host;
  const low = memory.i32[(cell + offset) >> 2];
  const zapped = needsDestruction && isZapped(memory, cell);
  if (host.holdsObject(cell) && !zapped) return offset === 0 ? CELL_HEADER.decode(memory.word(cell)) : undefined;

  if (offset === LINK_OFFSET && freeList !== undefined && freeList.head !== NULL && freeList.contains(cell)) {
    const next = freeList.next(cell);
    const meaning = `XOR the secret ${formatSecret(freeList)} gives ${next === NULL ? 'null, the end of the list' : hex(next)}`;
    return [{ name: 'scrambled next', low: 0, width: 64, meaning, target: next === NULL ? undefined : hex(next) }];
  }
  if (offset === 0 && zapped)
    return [{ name: 'structure ID', low: 0, width: 32, meaning: '0: zapped, nothing to destroy' }];
  if (offset === ZAP_REASON_OFFSET && zapped && ZAP_REASONS[low] !== undefined) {
    return [{ name: 'zap reason', low: 0, width: 32, meaning: `${low}, ${ZAP_REASONS[low]}` }];
  }
  return low === SCRIBBLE ? [{ name: 'scribble', low: 0, width: 64, meaning: 'the fill pattern of free cells' }] : [];
}

export function formatSecret({ state }: FreeList): string {
  return `${hex(state.secretHigh)}${(state.secretLow >>> 0).toString(16).padStart(8, '0')}`;
}
