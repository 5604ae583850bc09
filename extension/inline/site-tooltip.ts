import { formatCount } from '../../protocol/format';
import type { Site, Tally } from '../../protocol/sites';

export function siteTooltip({ type, live, dead, unswept, moved }: Site, isLit: boolean): string {
  return [
    `The ${type} allocations made here, as of this stop.`,
    `Live: ${exactly(live)}. The collector's own verdict, so garbage counts until the collector finds it out.`,
    `Dead: ${exactly(dead)}. All the rest since the run began: ${formatCount(dead.count - unswept)} freed, ${formatCount(unswept)} still in the heap.`,
    moved && `Moved: ${exactly(moved)}. An object counts once for each move, even if it has died since.`,
    "Bytes are header and slots, without a cell's padding or a word added for a hash.",
    isLit ? 'Its cells are lit in the block map. Click to clear.' : 'Click to light its cells in the block map.',
  ]
    .filter(Boolean)
    .join('\n');
}

function exactly({ count, bytes }: Tally): string {
  return `${formatCount(count)} (${formatCount(bytes)} bytes)`;
}
