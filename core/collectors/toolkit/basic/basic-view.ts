import type { CellState, Fact, LivenessTest } from '../../../../protocol/heap';
import { type Address, alignUp, formatBytes, KB, WORD_BYTES } from '../../../heap/address';
import type { IntList } from '../../../heap/int-list';
import type { Host } from '../../../machine/host';
import {
  type BlockView,
  type Explanation,
  type HeapView,
  type SpaceView,
  stackView,
  type WorkListView,
} from '../../view';
import { BASIC_MODEL, decodeHeaderWord } from './header';
import type { ObjectTable } from './object-table';
import type { Probe, Verdict } from './verdicts';

const BLOCK_BYTES = 4 * KB;

export interface Viewed {
  readonly host: Host;
  readonly table: ObjectTable;
  readonly workList: IntList;
  readonly moves: boolean;
  decide(address: Address, probe?: Probe): Verdict;
}

/** The heap has no blocks of its own, so it is shown in slices: each ends with the object that crosses its last byte. */
export class BasicView implements HeapView {
  readonly states: CellState[] = ['free', 'allocated', 'grey', 'marked', 'dead'];
  private grey: Set<Address> | undefined = undefined;
  private sliced: { readonly starts: Address[]; readonly ends: Address[] } | undefined = undefined;
  private readonly blocks = new Map<Address, BlockView>();

  constructor(private readonly viewed: Viewed) {
    if (viewed.moves) this.states.push('forwarded');
  }

  facts(): Fact[] {
    const { length } = this.viewed.workList;
    return [{ name: 'work list', value: `${length}`, note: 'Grey objects: reached, but not yet scanned.' }];
  }

  workLists(): WorkListView[] {
    return [stackView('work list', 'Objects that wait to be scanned.', this.viewed.workList)];
  }

  spaces(): SpaceView[] {
    return [{ name: 'Heap', blocks: this.slices.starts }];
  }

  blockContaining(address: Address): BlockView | undefined {
    const { starts, ends } = this.slices;
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= address) low = middle;
      else high = middle - 1;
    }
    if (!(address >= starts[low] && address < ends[low])) return undefined;
    if (!this.blocks.has(starts[low])) this.blocks.set(starts[low], this.describe(starts[low], ends[low]));
    return this.blocks.get(starts[low]);
  }

  explain(address: Address): Explanation {
    const tests: LivenessTest[] = [];
    const { live, brief, reason, ifGarbage, ifUnswept } = this.viewed.decide(address, (test) => tests.push(test));
    return { live, brief, reason, ifGarbage, ifUnswept, tests, provisional: false, caveats: [] };
  }

  /** Those that hold anything. */
  private get slices(): NonNullable<BasicView['sliced']> {
    if (this.sliced !== undefined) return this.sliced;
    const { table, host } = this.viewed;
    const [starts, ends]: Address[][] = [[], []];
    for (const object of table.all()) {
      const base = object - (object % BLOCK_BYTES);
      if (ends.length === 0 || object >= alignUp(starts.at(-1)! + 1, BLOCK_BYTES)) {
        const start = Math.min(object, Math.max(base, ends.at(-1) ?? base));
        starts.push(start);
        ends.push(Math.min(base + BLOCK_BYTES, host.heapStart + host.heapBytes));
      }
      ends.push(Math.max(ends.pop()!, object + table.bytesAt(object)));
    }
    return (this.sliced = { starts, ends });
  }

  private describe(start: Address, end: Address): BlockView {
    const { table, host } = this.viewed;
    // Each gap between objects is one free cell.
    const cells: Address[] = [];
    for (let at = start; at < end; at = table.bytesAt(at) ? at + table.bytesAt(at) : table.first(at, end) || end)
      cells.push(at);
    const hasHeader = (cell: Address): boolean => host.objects.model === BASIC_MODEL && table.bytesAt(cell) > 0;
    return {
      address: start,
      bytes: end - start,
      label: `${formatBytes(BLOCK_BYTES)} slice`,
      cellCount: cells.length,
      cellAddress: (index) => cells[index],
      cellBytes: (index) => alignUp((cells[index + 1] ?? end) - cells[index], WORD_BYTES),
      cellState: (index) => this.stateOf(cells[index]),
      cellFacts: () => [],
      decode: (index, offset) =>
        hasHeader(cells[index]) ? decodeHeaderWord(offset, host.memory.word(cells[index] + offset)) : undefined,
      detail: () => ({ reserved: [], facts: [], flags: [], bitmaps: [] }),
    };
  }

  private stateOf(cell: Address): CellState {
    this.grey ??= new Set(this.viewed.workList.view());
    const { state, live } = this.viewed.decide(cell);
    return live && this.grey.has(cell) ? 'grey' : state;
  }
}
