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
import { NEXT_OFFSET } from './free-list-space';
import { decide, type Test } from './liveness';
import type { MarkSweep } from './marksweep';

const NEXT_COLLECTION = 'The next collection will not mark it, and will free it.';

const TEXTS: Record<Reason, Pick<Explanation, 'brief' | 'reason' | 'ifGarbage' | 'ifUnswept'>> = {
  [Reason.NotACell]: { brief: 'not a cell', reason: 'No cell starts at this address.' },
  [Reason.Free]: { brief: 'free', reason: 'The cell is free: its shape id is 0.' },
  [Reason.Unmarked]: {
    brief: 'dead: not marked',
    reason: 'Marking is complete and never reached this object: its mark bit is clear.',
    ifUnswept: 'It is freed when the sweep reaches its block, later in this pause.',
  },
  [Reason.Marked]: { brief: 'live: marked', reason: 'This collection has reached the object: its mark bit is set.' },
  [Reason.NotReachedYet]: {
    brief: 'live: not yet marked',
    reason: 'The mark bit is clear, but marking is not complete, so it may yet be reached.',
    ifGarbage: 'This collection will not mark it, and will free it.',
  },
  [Reason.Allocated]: {
    brief: 'live: allocated',
    reason: 'The cell holds an object, and no collection has found it unreachable.',
    ifGarbage: NEXT_COLLECTION,
  },
};

const STATES: Record<Reason, CellState> = {
  [Reason.NotACell]: 'free',
  [Reason.Free]: 'free',
  [Reason.Unmarked]: 'dead',
  [Reason.Marked]: 'marked',
  [Reason.NotReachedYet]: 'allocated',
  [Reason.Allocated]: 'allocated',
};

export class MarkSweepView implements HeapView {
  readonly states: CellState[] = ['free', 'allocated', 'grey', 'marked', 'dead'];
  private readonly grey: Set<Address>;

  constructor(private readonly collector: MarkSweep) {
    this.grey = new Set(collector.workList.view()).add(collector.marker.scanning);
  }

  facts(): Fact[] {
    const { space } = this.collector;
    return [
      ...lengthFacts(this.workLists()),
      { name: 'page size', value: formatBytes(space.pages.pageBytes), note: 'A block is a run of whole pages.' },
    ];
  }

  workLists(): WorkListView[] {
    return [stackView('work list', 'Marked objects that wait to be scanned.', this.collector.workList)];
  }

  spaces(): SpaceView[] {
    return [{ name: 'Blocks', blocks: this.collector.space.pages.allRuns() }];
  }

  blockContaining(address: Address): BlockView | undefined {
    const { space } = this.collector;
    const block = space.pages.runContaining(address);
    if (block === NULL) return undefined;
    const [bytes, cellBytes, cellCount] = [space.pages.bytesOf(block), space.cellBytes(block), space.cellCount(block)];
    const large = cellBytes > space.largestClass;
    const cellAddress = (index: number): Address => block + index * cellBytes;
    const used = cellCount * cellBytes;
    const firstFree = space.firstFree(cellBytes);
    return {
      address: block,
      bytes,
      label: large ? `large object, ${formatBytes(bytes)}` : `${cellBytes} B cells`,
      cellCount,
      cellAddress,
      cellBytes: () => cellBytes,
      cellState: (index) => this.stateOf(cellAddress(index)),
      cellFacts: () => [],
      decode: (index, offset) => this.decode(cellAddress(index), offset),
      detail: () => ({
        reserved: used < bytes ? [{ name: 'too small for a cell', offset: used, bytes: bytes - used }] : [],
        facts: large
          ? []
          : [
              {
                name: 'free list',
                value: firstFree === NULL ? 'empty' : hex(firstFree),
                note: 'The next cell of this size to be allocated, in whichever block.',
              },
            ],
        flags: [],
        bitmaps: [],
      }),
    };
  }

  explain(address: Address): Explanation {
    const tests: LivenessTest[] = [];
    const reason = decide(this.collector, address, (test, answer, value) => {
      tests.push({ ...this.describe(test, value), answer });
    });
    return { ...TEXTS[reason], live: saysLive(reason), tests, provisional: false, caveats: [] };
  }

  private describe(test: Test, value: number): Omit<LivenessTest, 'answer'> {
    switch (test) {
      case 'cell':
        return { question: 'Does a cell start here?', values: value === NULL ? 'in no block' : `block ${hex(value)}` };
      case 'shape':
        return { question: 'Does it hold an object?', values: `shape id ${value}` };
      case 'mark':
        return { question: 'Is its mark bit set?', values: `mark bit ${value}` };
      case 'phase':
        return {
          question: 'Is marking complete, and its block still to be swept?',
          values: `phase: ${this.collector.host.cycles.phase?.name ?? 'not collecting'}`,
        };
    }
  }

  private stateOf(cell: Address): CellState {
    return this.grey.has(cell) ? 'grey' : STATES[decide(this.collector, cell)];
  }

  private decode(cell: Address, offset: number): BitField[] | undefined {
    const { memory, objects } = this.collector.host;
    const shape = objects.shapeOf(cell);
    if (offset === 0) {
      return [
        { name: 'shape id', low: 0, width: 32, meaning: shape === 0 ? '0: free' : `${shape}` },
        { name: 'mark', low: 32, width: 1, meaning: this.collector.isMarked(cell) ? '1: marked' : '0: unmarked' },
      ];
    }
    if (shape !== 0 || offset !== NEXT_OFFSET) return undefined;
    const next = memory.i32[(cell + offset) >> 2];
    return [{ name: 'next free cell', low: 0, width: 64, meaning: next === NULL ? 'none' : hex(next) }];
  }
}
