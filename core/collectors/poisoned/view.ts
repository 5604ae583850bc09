import type { BitField, CellState, Fact, LivenessTest } from '../../../protocol/heap';
import { type Address, formatBytes, hex, NULL } from '../../heap/address';
import { Reason, saysLive } from '../toolkit/mark-sweep-reasons';
import {
  type BlockView,
  type Explanation,
  type HeapView,
  lengthFacts,
  type SpaceView,
  stackView,
  type WorkListView,
} from '../view';
import { decide, type Test } from './liveness';
import type { Poisoned } from './poisoned';
import { mmtk } from './upstream';

const MEANINGS: Record<
  Reason,
  Pick<Explanation, 'brief' | 'reason' | 'ifGarbage' | 'ifUnswept'> & { state: CellState }
> = {
  [Reason.NotACell]: { state: 'free', brief: 'not a cell', reason: 'No cell starts at this address.' },
  [Reason.Free]: { state: 'free', brief: 'free', reason: 'The cell is free: its header is a link in a free list.' },
  [Reason.Unmarked]: {
    state: 'dead',
    brief: 'dead: not marked',
    reason: 'The marks are final, and its mark count is not the mark state.',
    ifUnswept:
      'Sweeping is lazy: it is freed when the allocator needs its block, or else as the next collection starts.',
  },
  [Reason.Marked]: {
    state: 'marked',
    brief: 'live: marked',
    reason: 'Its mark count is the mark state.',
    ifGarbage: 'It was reachable when it was marked. Once the mark state has advanced, nothing will mark it again.',
  },
  [Reason.NotReachedYet]: {
    state: 'allocated',
    brief: 'live: not yet marked',
    reason: 'It is not marked, but the trace is not complete, so it may yet be.',
    ifGarbage: 'This collection will not mark it.',
  },
  [Reason.Allocated]: {
    state: 'allocated',
    brief: 'live: allocated',
    reason: 'It is not marked, but its block has been swept, so it was allocated after the last collection.',
    ifGarbage: 'The next collection will not mark it.',
  },
};

export class PoisonedView implements HeapView {
  readonly states: CellState[] = ['free', 'allocated', 'grey', 'marked', 'dead'];
  private readonly queued: Set<Address>;

  constructor(private readonly plan: Poisoned) {
    this.queued = new Set(plan.tracer.queue.view());
  }

  facts(): Fact[] {
    const { markState, allocState } = this.plan.space.state;
    return [
      {
        name: 'mark state',
        value: `${markState}`,
        note: 'The mark count of a marked object. It advances, modulo 16, at each collection.',
      },
      {
        name: 'alloc state',
        value: `${allocState}`,
        note: 'The mark count of a new object: the mark state before this one.',
      },
      ...lengthFacts(this.workLists()),
    ];
  }

  workLists(): WorkListView[] {
    return [stackView('queue', 'Marked objects that wait to be scanned.', this.plan.tracer.queue)];
  }

  spaces(): SpaceView[] {
    const { space } = this.plan;
    const blocks = space.pages.allRuns();
    return [
      {
        name: 'Mark-sweep space',
        upstream: mmtk('policy/MarkSweepSpace.java', 'MarkSweepSpace'),
        blocks: blocks.filter((block) => !space.isLarge(block)),
      },
      {
        name: 'Large objects',
        upstream: mmtk('policy/LargeObjectSpace.java', 'LargeObjectSpace'),
        blocks: blocks.filter((block) => space.isLarge(block)),
      },
    ];
  }

  blockContaining(address: Address): BlockView | undefined {
    const { host, space } = this.plan;
    const block = space.pages.runContaining(address);
    if (block === NULL) return undefined;
    const [bytes, cellBytes, first] = [space.pages.bytesOf(block), space.cellBytes(block), space.firstCell(block)];
    const cellAt = (index: number): Address => first + index * cellBytes;
    return {
      address: block,
      bytes,
      label: space.isLarge(block) ? `one object in ${formatBytes(bytes)}` : `${cellBytes} B cells`,
      cellCount: Math.floor(bytes / cellBytes),
      cellAddress: cellAt,
      cellBytes: () => cellBytes,
      cellState: (index) =>
        this.queued.has(cellAt(index)) ? 'grey' : MEANINGS[decide(host, space, cellAt(index))].state,
      cellFacts: () => [],
      decode: (index, offset) => (offset === 0 ? this.decodeHeader(cellAt(index)) : undefined),
      detail: () => ({
        reserved: first > block ? [{ name: 'too small for a cell', offset: 0, bytes: first - block }] : [],
        facts: [],
        flags: [
          { name: 'marked', set: space.isBlockMarked(block), note: 'The latest trace marked something in it.' },
          { name: 'unswept', set: space.isUnswept(block), note: 'It is waiting for the allocator to sweep it.' },
        ],
        bitmaps: [],
        upstream: mmtk('utility/alloc/BlockAllocator.java', 'BlockAllocator'),
      }),
    };
  }

  explain(address: Address): Explanation {
    const { host, space } = this.plan;
    const tests: LivenessTest[] = [];
    const decided = decide(host, space, address, (test, answer, value = 0) =>
      tests.push(this.describe(test, answer, value)),
    );
    const { brief, reason, ifGarbage, ifUnswept } = MEANINGS[decided];
    const upstream = mmtk('policy/MarkSweepSpace.java', 'isLive');
    return {
      live: saysLive(decided),
      brief,
      reason,
      ifGarbage,
      ifUnswept,
      tests,
      provisional: false,
      caveats: [],
      upstream,
    };
  }

  private describe(test: Test, answer: boolean, value: number): LivenessTest {
    const { host, space } = this.plan;
    const [question, values] = {
      cell: ['Is this the start of a cell?', value === NULL ? 'no block' : `in block ${hex(value)}`],
      shape: ['Does the header name a shape?', `shape id ${value}`],
      count: ['Is its mark count the mark state?', `count ${value}, mark state ${space.state.markState}`],
      traced: ['Has the trace just finished?', `phase: ${host.cycles.phase?.name ?? 'not collecting'}`],
      unswept: ['Is its block waiting to be swept?', `unswept = ${answer}`],
    }[test];
    return { question, values, answer };
  }

  private decodeHeader(cell: Address): BitField[] {
    const { host, space } = this.plan;
    const shape = host.objects.shapeOf(cell);
    const link = host.memory.i32[cell >> 2];
    if (shape === 0)
      return [{ name: 'next free cell', low: 0, width: 64, meaning: link === NULL ? 'none' : hex(link) }];
    return [
      {
        name: 'mark count',
        low: 0,
        width: 4,
        meaning: `${space.markCount(cell)}: ${space.isMarked(cell) ? 'marked' : 'not marked'}`,
      },
      { name: 'shape id', low: 32, width: 32, meaning: `${shape}` },
    ];
  }
}
