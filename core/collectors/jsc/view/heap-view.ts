import type { CellState, Fact, Flag } from '../../../../protocol/heap';
import { type Address, formatBytes, NULL } from '../../../heap/address';
import {
  type BlockView,
  type Explanation,
  type HeapView,
  lengthFacts,
  type SpaceView,
  stackView,
  type WorkListView,
} from '../../view';
import { blockOf } from '../geometry';
import type { Heap } from '../heap';
import { saysLive } from '../liveness';
import { PRECISE_HEADER_BYTES } from '../precise-space';
import { webkit } from '../upstream';
import { decodeCell } from './cell-bits';
import { Examiner } from './examiner';
import { liveState, MarkedBlockView } from './marked-block-view';
import { formatVersion } from './wording';

export class JscView implements HeapView {
  readonly states: CellState[] = ['free', 'allocated', 'newly-allocated', 'grey', 'marked', 'dead', 'zapped'];
  private readonly examiner: Examiner;

  constructor(private readonly heap: Heap) {
    this.examiner = new Examiner(heap);
  }

  facts(): Fact[] {
    const { space, barrier, limits } = this.heap;
    return [
      {
        name: 'marking version',
        value: formatVersion(space.state.markingVersion),
        note: 'Advances when a full collection begins, which makes the marks of every block stale.',
      },
      {
        name: 'newly-allocated version',
        value: formatVersion(space.state.newlyAllocatedVersion),
        note: 'Advances when any marking ends, which makes the newly-allocated bits of every block stale.',
      },
      ...lengthFacts(this.workLists()),
      {
        name: 'barrier threshold',
        value: `${barrier.state.threshold}`,
        note: "A store takes the barrier's slow path if its owner's cell state is at most this.",
      },
      {
        name: 'eden',
        value: `${formatBytes(limits.state.allocated)} of ${formatBytes(limits.state.maxEden)}`,
        note: 'Allocated since the last collection, counted as free lists run out. Past the limit, a collection starts.',
      },
    ];
  }

  workLists(): WorkListView[] {
    const { stack, mutatorStack } = this.heap.marker;
    return [
      stackView('mark stack', 'Marked cells that wait to be visited.', stack),
      stackView(
        'mutator mark stack',
        'Cells that the write barrier wants visited again. Between collections, this is the remembered set.',
        mutatorStack,
      ),
    ];
  }

  spaces(): SpaceView[] {
    const { space, precise } = this.heap;
    return [
      { name: 'Marked blocks', upstream: webkit('MarkedBlock.h', 'MarkedBlock'), blocks: space.pages.allRuns() },
      {
        name: 'Precise allocations',
        upstream: webkit('PreciseAllocation.h', 'PreciseAllocation'),
        blocks: precise.pages.allRuns(),
      },
    ];
  }

  blockContaining(address: Address): BlockView | undefined {
    const { space, precise } = this.heap;
    if (space.isBlock(blockOf(address))) return new MarkedBlockView(this.heap, this.examiner, blockOf(address));
    const start = precise.pages.runContaining(address);
    return start === NULL ? undefined : this.preciseAllocation(start);
  }

  explain(address: Address): Explanation {
    return this.examiner.explain(address);
  }

  verdict(address: Address): Pick<Explanation, 'live' | 'provisional'> {
    return this.examiner.verdict(address);
  }

  private preciseAllocation(start: Address): BlockView {
    const { heap } = this;
    const { precise } = heap;
    const cell = start + PRECISE_HEADER_BYTES;
    const flags: Flag[] = [
      {
        name: 'isMarked',
        set: precise.isMarked(cell),
        note: 'It has been marked since the last full collection began.',
      },
      {
        name: 'isNewlyAllocated',
        set: precise.isNewlyAllocated(cell),
        note: 'It counts as live until marking next ends.',
      },
    ];
    return {
      address: start,
      bytes: precise.pages.bytesOf(start),
      label: `one cell of ${formatBytes(precise.cellBytes(cell))}`,
      cellCount: 1,
      cellAddress: () => cell,
      cellBytes: () => precise.cellBytes(cell),
      cellState: () => {
        const reason = this.examiner.deciderFor(blockOf(cell))(cell);
        return saysLive(reason) ? liveState(heap, cell, reason) : 'dead';
      },
      cellFacts: () => flags.map(({ name, set, note }) => ({ name, value: `${set}`, note })),
      decode: (_, offset) => decodeCell(heap.host, cell, offset, false, undefined),
      detail: () => ({
        reserved: [{ name: 'header', offset: 0, bytes: PRECISE_HEADER_BYTES }],
        facts: [],
        flags,
        bitmaps: [],
        upstream: webkit('PreciseAllocation.h', 'PreciseAllocation'),
      }),
    };
  }
}
