import { hex } from '../../../../core/heap/address';
import { cellContaining } from '../../../../core/inspect/cells';
import type { HeapOverview } from '../../../../protocol/heap';
import type { Stop } from '../stop';
import { inlineVerdicts } from './inline-verdicts';

/** What the event is about; else the block that the nearest variable leads to; else the heap's first block. */
export function focusOf(stop: Stop): HeapOverview['focus'] {
  const { view } = stop.inspector;
  const { subject } = stop;
  const cell = subject.cell === undefined ? undefined : cellContaining(view, subject.cell);
  if (cell) return { block: hex(cell.block.address), cell: hex(cell.address) };
  if (subject.block !== undefined && view.blockContaining(subject.block)) return { block: hex(subject.block) };
  const nearest = inlineVerdicts(stop, stop.scriptFrame()).find(({ freed }) => !freed);
  if (nearest) return { block: nearest.block };
  const first = view.spaces().find(({ blocks }) => blocks.length > 0)?.blocks[0];
  return first === undefined ? undefined : { block: hex(first) };
}
