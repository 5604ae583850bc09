import { type Address, alignUp, KB } from '../../heap/address';

export const ATOM_BYTES = 16;
export const BLOCK_BYTES = 16 * KB;
export const ATOMS_PER_BLOCK = BLOCK_BYTES / ATOM_BYTES;
const PAYLOAD_ATOMS = 1005;
export const PAYLOAD_BYTES = PAYLOAD_ATOMS * ATOM_BYTES;
/** Anything larger is a precise allocation. */
export const LARGEST_CELL = 8032;

// The footer's fields, as offsets from the start of the block.
export const HANDLE = PAYLOAD_BYTES;
export const VM = PAYLOAD_BYTES + 8;
export const SUBSPACE = PAYLOAD_BYTES + 16;
export const LOCK = PAYLOAD_BYTES + 24;
export const BIASED_MARK_COUNT = PAYLOAD_BYTES + 28;
export const MARK_COUNT_BIAS = PAYLOAD_BYTES + 30;
export const MARKING_VERSION = PAYLOAD_BYTES + 32;
export const NEWLY_ALLOCATED_VERSION = PAYLOAD_BYTES + 36;
export const MARKS = PAYLOAD_BYTES + 40;
export const NEWLY_ALLOCATED = PAYLOAD_BYTES + 168;

/** A block that is at least this full of marked cells is not worth sweeping for room. */
const MIN_UTILIZATION = 0.9;

export function blockOf(address: Address): Address {
  return address & -BLOCK_BYTES;
}

export function blockNumber(block: Address): number {
  return block >> 14;
}

export function atomOf(address: Address): number {
  return (address & (BLOCK_BYTES - 1)) >> 4;
}

/** Cells in blocks start on atoms, and precise allocations half-way between. */
export function isPrecise(cell: Address): boolean {
  return (cell & (ATOM_BYTES / 2)) !== 0;
}

export function cellsPerBlock(cellBytes: number): number {
  return Math.floor(PAYLOAD_BYTES / cellBytes);
}

/** No cell starts at this atom or later. */
export function endAtom(cellBytes: number): number {
  return PAYLOAD_ATOMS - cellBytes / ATOM_BYTES + 1;
}

export function markCountBias(cellBytes: number): number {
  return Math.trunc(-MIN_UTILIZATION * cellsPerBlock(cellBytes));
}

/** Every size up to 80, then steps of 1.4, each widened to use up the block where that wastes less than it saves. */
export function sizeClasses(): number[] {
  const sizes = new Set([16, 32, 48, 64, 256]);
  for (let power = 0, wanted = 80; wanted <= LARGEST_CELL; wanted = Math.trunc(80 * 1.4 ** ++power)) {
    const size = alignUp(wanted, ATOM_BYTES);
    const cells = cellsPerBlock(size);
    const widened = Math.floor(PAYLOAD_BYTES / cells) & -ATOM_BYTES;
    sizes.add((widened - size) * cells > PAYLOAD_BYTES - cells * size ? size : widened);
  }
  return [...sizes].sort((a, b) => a - b);
}
