import type { BitField, CellState, Fact, LivenessTest } from '../../../../protocol/heap';
import { type Address, NULL } from '../../../heap/address';
import type { BlockView, Explanation, HeapView, SpaceView, WorkListView } from '../../view';
import type { Range } from '../spaces/side-table';
import type { Space } from '../spaces/space';
import type { Probe, Reason } from './reason';

/** A row of bits under the cells of a block. Every `SideTable` is one. */
export interface BitRow {
  readonly name: string;
  readonly note: string;
  /** It is drawn for the blocks in this range. */
  readonly covers: Range;
  /** Whether its bits are out of date just now. */
  readonly isStale?: boolean;
  isSet(address: Address): boolean;
}

/** A collector's heap at one moment, from which every panel is drawn. Only `spaces` is needed. */
export interface HeapDescription {
  readonly spaces: readonly Space[];
  readonly tables?: readonly BitRow[];
  /** For the legend. If not given: free, allocated, grey, marked and dead. */
  readonly states?: readonly CellState[];
  readonly facts?: readonly Fact[];
  readonly workLists?: readonly WorkListView[];
  /** The objects to draw grey. If not given: those in the work lists. */
  grey?(): Iterable<Address>;
  cellFacts?(cell: Address): Fact[];
  /** The fields of the collector's own word at this offset in a cell of this size; undefined for a slot of the object. */
  decode?(cell: Address, offset: number, bytes: number): BitField[] | undefined;
}

const MARKING_STATES: readonly CellState[] = ['free', 'allocated', 'grey', 'marked', 'dead'];
/** Each holds the address of every cell, which a large heap has millions of. */
const KEPT_BLOCKS = 64;

export class DescribedView implements HeapView {
  readonly states: readonly CellState[];
  private readonly blocks = new Map<Address, BlockView>();
  private grey: Set<Address> | undefined = undefined;

  constructor(
    private readonly heap: HeapDescription,
    private readonly decide: (address: Address, probe?: Probe) => Reason,
  ) {
    this.states = heap.states ?? MARKING_STATES;
  }

  facts(): Fact[] {
    return [...(this.heap.facts ?? [])];
  }

  workLists(): WorkListView[] {
    return [...(this.heap.workLists ?? [])];
  }

  spaces(): SpaceView[] {
    return this.heap.spaces.map((space) => ({ name: space.name, upstream: space.upstream, blocks: space.blocks() }));
  }

  blockContaining(address: Address): BlockView | undefined {
    for (const space of this.heap.spaces) {
      const block = space.blockContaining(address);
      if (block === NULL) continue;
      if (this.blocks.has(block)) return this.blocks.get(block);
      if (this.blocks.size === KEPT_BLOCKS) this.blocks.clear();
      this.blocks.set(block, this.blockView(space, block));
      return this.blocks.get(block);
    }
    return undefined;
  }

  explain(address: Address): Explanation {
    const tests: LivenessTest[] = [];
    const { live, brief, reason, ifGarbage, ifUnswept, caveat, upstream } = this.decide(
      address,
      (question, answer, values) => tests.push({ question, values, answer }),
    );
    const caveats = caveat === undefined ? [] : [caveat];
    return { live, brief, reason, ifGarbage, ifUnswept, upstream, tests, provisional: caveats.length > 0, caveats };
  }

  private blockView(space: Space, block: Address): BlockView {
    const { heap } = this;
    const description = space.describeBlock(block);
    const { bytes, label, objects, cuts = [], upstream } = description;
    const end = block + bytes;
    const inside = cuts.filter((cut) => cut > block && cut < end);
    const bounds = sortedOnce(objects, [block, ...inside, end]);
    const cellBytes = (index: number): number => bounds[index + 1] - bounds[index];
    const rows = (heap.tables ?? []).filter(({ covers }) => block >= covers.start && block < covers.end);
    const bitsOf = (row: BitRow): string => Array.from(bounds.slice(0, -1), (cell) => Number(row.isSet(cell))).join('');
    return {
      address: block,
      bytes,
      label,
      cellCount: bounds.length - 1,
      cellAddress: (index) => bounds[index],
      cellBytes,
      cellState: (index) => this.stateOf(bounds[index]),
      cellFacts: (index) => [
        ...rows.map((row) => ({ name: row.name, value: `${Number(row.isSet(bounds[index]))}`, note: row.note })),
        ...(heap.cellFacts?.(bounds[index]) ?? []),
      ],
      decode: (index, offset) => heap.decode?.(bounds[index], offset, cellBytes(index)),
      detail: () => ({
        reserved: [],
        facts: description.facts ?? [],
        flags: description.flags ?? [],
        bitmaps: rows.map((row) => ({ name: row.name, note: row.note, stale: !!row.isStale, bits: bitsOf(row) })),
        upstream: upstream ?? space.upstream,
      }),
    };
  }

  private stateOf(cell: Address): CellState {
    const { state } = this.decide(cell);
    this.grey ??= new Set(this.heap.grey?.() ?? objectsIn(this.heap.workLists ?? []));
    return state !== 'being-forwarded' && this.grey.size > 0 && this.grey.has(cell) ? 'grey' : state;
  }
}

/** The addresses of both lists in order, each once. The first is long, and as a rule in order already. */
function sortedOnce(many: readonly Address[], few: readonly Address[]): Address[] {
  const [left, right] = [many, few].map(inOrder);
  const all = new Array<Address>(left.length + right.length);
  let length = 0;
  for (let l = 0, r = 0; l + r < all.length;) {
    const next = r === right.length || (l < left.length && left[l] < right[r]) ? left[l++] : right[r++];
    if (length === 0 || next !== all[length - 1]) all[length++] = next;
  }
  all.length = length;
  return all;
}

function inOrder(addresses: readonly Address[]): readonly Address[] {
  for (let index = 1; index < addresses.length; index++)
    if (addresses[index] < addresses[index - 1]) return addresses.toSorted((a, b) => a - b);
  return addresses;
}

function objectsIn(lists: readonly WorkListView[]): Address[] {
  return lists
    .flatMap((list) => Array.from({ length: list.length }, (_, index) => list.at(index)))
    .flatMap((item) => ('object' in item ? [item.object] : []));
}
