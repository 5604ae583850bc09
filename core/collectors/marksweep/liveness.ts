import { type Address, NULL } from '../../heap/address';
import { NO_SHAPE } from '../../heap/shapes';
import { Reason } from '../toolkit/mark-sweep-reasons';
import type { MarkSweep } from './marksweep';
import { PHASES } from './phases';

export type Test = 'cell' | 'shape' | 'mark' | 'phase';

/** Hears of each test that `decide` makes, with the value that it read. */
type Probe = (test: Test, answer: boolean, value: number) => void;

/** An object counts as live until a complete marking has missed it. */
export function decide(collector: MarkSweep, address: Address, probe?: Probe): Reason {
  const { space, host } = collector;
  const block = space.pages.runContaining(address);
  const index = (address - block) / space.cellBytes(block);
  const isCell = block !== NULL && Number.isInteger(index) && index < space.cellCount(block);
  probe?.('cell', isCell, block);
  if (!isCell) return Reason.NotACell;

  const shape = host.objects.shapeOf(address);
  probe?.('shape', shape !== NO_SHAPE, shape);
  if (shape === NO_SHAPE) return Reason.Free;

  const marked = collector.isMarked(address);
  probe?.('mark', marked, Number(marked));
  if (marked) return Reason.Marked;

  const { phase } = host.cycles;
  // Ephemerons and finalizers can prolong marking into the weak phase.
  const isMarking =
    phase === PHASES.weak ? host.weak.mayKeepMoreAlive : phase === PHASES.roots || phase === PHASES.mark;
  const marksDecide = phase !== undefined && !isMarking && block > collector.sweeper.sweptTo;
  probe?.('phase', marksDecide, block);
  if (marksDecide) return Reason.Unmarked;
  return isMarking ? Reason.NotReachedYet : Reason.Allocated;
}
