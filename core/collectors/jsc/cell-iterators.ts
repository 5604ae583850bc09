import type { Address } from '../../heap/address';
import { protocol, type Steps } from '../../machine/steps';
import { atomOf, MARKING_VERSION, MARKS } from './geometry';
import { type Liveness, saysLive } from './liveness';
import type { MarkedSpace } from './marked-space';
import { webkit } from './upstream';

const MARKED = protocol('forEachMarkedCell', webkit('MarkedBlockInlines.h', 'MarkedBlock::Handle::forEachMarkedCell'), {
  version: ['load', "load the block's marking version; stale marks count for nothing here"],
  fence: ['fence', 'load-load fence'],
  bits: ['load', 'visit each cell whose mark bit is set'],
});

export enum IterationStatus {
  Continue,
  Done,
}

type Visit = (cell: Address) => IterationStatus;

/** Walks the cells of a block, which for the first two must not be free-listed. */
export class CellIterators {
  constructor(
    private readonly space: MarkedSpace,
    private readonly liveness: Liveness,
  ) {}

  *forEachLiveCell(block: Address, visit: Visit): Steps<IterationStatus> {
    return yield* this.forEachCellThatIs(true, block, visit);
  }

  *forEachDeadCell(block: Address, visit: Visit): Steps<IterationStatus> {
    return yield* this.forEachCellThatIs(false, block, visit);
  }

  *forEachMarkedCell(block: Address, visit: Visit): Steps<IterationStatus> {
    const { space } = this;
    yield MARKED.version.at(block + MARKING_VERSION);
    const stale = space.areMarksStale(block);
    yield MARKED.fence.at(block + MARKS);
    if (stale) return IterationStatus.Continue;
    const { cellBytes, payloadBytes } = space.directoryOf(block);
    for (let cell = block; cell < block + payloadBytes; cell += cellBytes) {
      yield MARKED.bits.at(space.bitmaps.wordOf(block + MARKS, atomOf(cell)));
      if (space.bitmaps.get(block + MARKS, atomOf(cell)) && visit(cell) === IterationStatus.Done)
        return IterationStatus.Done;
    }
    return IterationStatus.Continue;
  }

  private *forEachCellThatIs(live: boolean, block: Address, visit: Visit): Steps<IterationStatus> {
    const { cellBytes, payloadBytes } = this.space.directoryOf(block);
    for (let cell = block; cell < block + payloadBytes; cell += cellBytes) {
      const wanted = saysLive(yield* this.liveness.isLive(cell)) === live;
      if (wanted && visit(cell) === IterationStatus.Done) return IterationStatus.Done;
    }
    return IterationStatus.Continue;
  }
}
