import { type Address, NULL } from '../../heap/address';
import { NO_SHAPE } from '../../heap/shapes';
import type { Host } from '../../machine/host';
import { Reason } from '../toolkit/mark-sweep-reasons';
import type { MarkSweepSpace } from './mark-sweep-space';
import { PHASES } from './phases';

export type Test = 'cell' | 'shape' | 'count' | 'traced' | 'unswept';
type Probe = (test: Test, answer: boolean, value?: number) => void;

/** Upstream asks only for the mark, and only when it is final. Until then an object must be taken for live. */
export function decide(host: Host, space: MarkSweepSpace, address: Address, probe?: Probe): Reason {
  const block = space.pages.runContaining(address);
  const offset = block === NULL ? -1 : address - space.firstCell(block);
  const isCell = offset >= 0 && offset % space.cellBytes(block) === 0;
  probe?.('cell', isCell, block);
  if (!isCell) return Reason.NotACell;

  const shape = host.objects.shapeOf(address);
  probe?.('shape', shape !== NO_SHAPE, shape);
  if (shape === NO_SHAPE) return Reason.Free;

  const marked = space.isMarked(address);
  probe?.('count', marked, space.markCount(address));
  if (marked) return Reason.Marked;

  const { phase } = host.cycles;
  const isTraced = phase === PHASES.release || (phase === PHASES.references && !host.weak.mayKeepMoreAlive);
  probe?.('traced', isTraced);
  if (isTraced) return Reason.Unmarked;
  probe?.('unswept', space.isUnswept(block));
  if (space.isUnswept(block)) return Reason.Unmarked;
  return phase === undefined ? Reason.Allocated : Reason.NotReachedYet;
}
