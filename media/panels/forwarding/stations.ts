import type { BlockId, CellId, Forwarding } from '../../../protocol/heap';

/** One address in an object's chain. Move N leads from station N to station N + 1. */
export interface Station {
  readonly address: string;
  /** A `vacated` address has since been freed, or used again. */
  readonly role: 'now' | 'stale copy' | 'vacated';
  /** The object or its stale copy, unless the address is `vacated`. */
  readonly cell?: CellId;
  /** The block that now holds the address, if any does. */
  readonly block?: BlockId;
}

/** Oldest first; none for an object that has never moved. */
export function stationsOf({ moves }: Pick<Forwarding, 'moves'>): Station[] {
  const last = moves.at(-1);
  if (!last) return [];
  const ends = [
    ...moves.map(({ from, fromCell, fromBlock }) => ({ address: from, cell: fromCell?.cell, block: fromBlock })),
    { address: last.to, cell: last.toCell?.cell, block: last.toBlock },
  ];
  // An object can return to an old address, and what is there now belongs to its latest stay.
  const latestStay = new Map(ends.map(({ address }, index) => [address, index]));
  return ends.map((end, index) => {
    if (index === moves.length) return { ...end, role: 'now' };
    const remains = end.cell !== undefined && latestStay.get(end.address) === index;
    return remains ? { ...end, role: 'stale copy' } : { ...end, cell: undefined, role: 'vacated' };
  });
}
