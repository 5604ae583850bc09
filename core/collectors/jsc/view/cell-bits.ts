import type { BitField } from '../../../../protocol/heap';
import { type Address, hex, NULL } from '../../../heap/address';
import type { Host } from '../../../machine/host';
import { CELL_STATE_OFFSET, isZapped, SCRIBBLE, ZAP_REASON_OFFSET } from '../cell';
import { type FreeList, LINK_OFFSET } from '../free-list';

const CELL_STATES = [
  'PossiblyBlack: visited, in this collection or an earlier one',
  'DefinitelyWhite: not visited',
  'PossiblyGrey: waiting to be visited',
];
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
  if (host.holdsObject(cell) && !zapped) {
    if (offset !== 0) return undefined;
    const state = memory.u8[cell + CELL_STATE_OFFSET];
    return [
      { name: 'structure ID', low: 0, width: 32, meaning: `shape ${low}` },
      { name: 'type bytes', low: 32, width: 24, meaning: 'indexing type, JSType and flags: not modelled, so 0' },
      { name: 'cell state', low: 56, width: 8, meaning: `${state}, ${CELL_STATES[state] ?? 'invalid'}` },
    ];
  }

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
