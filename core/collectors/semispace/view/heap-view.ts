import type { CellState, Fact } from '../../../../protocol/heap';
import { type Address, formatBytes, hex, NULL } from '../../../heap/address';
import type { BlockView, Explanation, HeapView, SpaceView, WorkListView } from '../../view';
import type { CopySpace } from '../copy-space';
import { EDGE_INTS } from '../edge-packets';
import type { Layout } from '../../toolkit/forwarding/layout';
import { Reason } from '../liveness';
import type { SemiSpace } from '../semispace';
import { mmtk } from '../../toolkit/forwarding/upstream';
import { decodeCellWord, sideBitFacts } from './cell-words';
import { explain, isUnpublishedCopy } from './verdicts';
import { workListsOf } from './work-lists';

const COPY_SPACE = mmtk('policy/copyspace.rs', 'CopySpace');
const LARGE_OBJECT_SPACE = mmtk('policy/largeobjectspace.rs', 'LargeObjectSpace');

const STATES: Record<Reason, CellState> = {
  [Reason.NoObject]: 'free',
  [Reason.NotForwarded]: 'dead',
  [Reason.NotMarked]: 'dead',
  [Reason.NotForwardedYet]: 'allocated',
  [Reason.NotMarkedYet]: 'allocated',
  [Reason.LargeAllocated]: 'allocated',
  [Reason.InToSpace]: 'allocated',
  [Reason.BeingForwarded]: 'being-forwarded',
  [Reason.Forwarded]: 'forwarded',
  [Reason.Marked]: 'marked',
};

export class SemiSpaceView implements HeapView {
  readonly states: CellState[] = ['free', 'allocated', 'being-forwarded', 'forwarded', 'grey', 'marked', 'dead'];
  /** Copied or marked, with slots that are still to be processed. */
  private readonly grey = new Set<Address>();
  private readonly blocks = new Map<Address, BlockView>();

  constructor(private readonly plan: SemiSpace) {
    for (const { nodes } of plan.workers) for (const object of nodes.view()) this.grey.add(object);
    for (const { edges } of [plan.packets, ...plan.workers])
      for (let index = 0; index < edges.length; index += EDGE_INTS) this.grey.add(edges.items[index]);
  }

  facts(): Fact[] {
    const { spaces, packets, layout } = this.plan;
    const { blockBytes, maxSmallBytes } = spaces.geometry;
    return [
      {
        name: 'copy reserve',
        value: formatBytes(spaces.reserve.blocks * blockBytes),
        note: 'Kept free, so that all of to-space could be copied even if every object gained a hash word.',
      },
      {
        name: 'work packets',
        value: `${packets.count}`,
        note: `Waiting for a worker, with ${packets.edges.length / EDGE_INTS} slots in all. One holds up to ${packets.capacity}.`,
      },
      describeLayout(layout),
      {
        name: 'block size',
        value: formatBytes(blockBytes),
        note: `An object of more than ${formatBytes(maxSmallBytes)} goes to the large-object space.`,
      },
    ];
  }

  workLists(): WorkListView[] {
    return workListsOf(this.plan);
  }

  spaces(): SpaceView[] {
    const { copySpaces, toSpace, large } = this.plan.spaces;
    return [
      ...copySpaces.map((space) => ({
        name: `${space === toSpace ? 'To-space' : 'From-space'} (copyspace${space.index})`,
        upstream: COPY_SPACE,
        blocks: space.blocks(),
      })),
      { name: 'Large objects', upstream: LARGE_OBJECT_SPACE, blocks: large.pages.allRuns() },
    ];
  }

  blockContaining(address: Address): BlockView | undefined {
    const { copySpaces, large, geometry } = this.plan.spaces;
    const space = copySpaces.find((candidate) => candidate.contains(address));
    const block = space
      ? address - ((address - space.start) % geometry.blockBytes)
      : large.pages.runContaining(address);
    if (block === NULL) return undefined;
    if (!this.blocks.has(block)) this.blocks.set(block, space ? this.bumpBlock(space, block) : this.largeBlock(block));
    return this.blocks.get(block);
  }

  explain(address: Address): Explanation {
    return explain(this.plan, address);
  }

  /** Its cells are its objects, and the room before and after them. */
  private bumpBlock(space: CopySpace, block: Address): BlockView {
    const { spaces } = this.plan;
    const end = block + spaces.geometry.blockBytes;
    const allocator = spaces.allocatorOf(block);
    const fill = allocator?.cursor ?? space.fillOf(block);
    const bounds = [...new Set([block, ...spaces.starts.within(block, fill), fill, end])];
    const facts: Fact[] = [{ name: 'used', value: formatBytes(fill - block) }];
    if (allocator !== undefined)
      facts.push({ name: 'cursor', value: hex(fill), note: `Where the allocator of ${allocator.name} goes on.` });
    const upstream = mmtk('util/alloc/bumpallocator.rs', 'BumpAllocator');
    return {
      ...this.cellsBetween(bounds),
      label: `${formatBytes(end - block)} block`,
      detail: () => ({ reserved: [], facts, flags: [], bitmaps: [], upstream }),
    };
  }

  private largeBlock(object: Address): BlockView {
    const bytes = this.plan.spaces.large.pages.bytesOf(object);
    return {
      ...this.cellsBetween([object, object + bytes]),
      label: `large object, ${formatBytes(bytes)}`,
      detail: () => ({ reserved: [], facts: [], flags: [], bitmaps: [], upstream: LARGE_OBJECT_SPACE }),
    };
  }

  private cellsBetween(bounds: readonly Address[]): Omit<BlockView, 'label' | 'detail'> {
    const cellBytes = (index: number): number => bounds[index + 1] - bounds[index];
    return {
      address: bounds[0],
      bytes: bounds.at(-1)! - bounds[0],
      cellCount: bounds.length - 1,
      cellAddress: (index) => bounds[index],
      cellBytes,
      cellState: (index) => this.stateOf(bounds[index]),
      cellFacts: (index) => sideBitFacts(this.plan, bounds[index]),
      decode: (index, offset) => decodeCellWord(this.plan, bounds[index], cellBytes(index), offset),
    };
  }

  /** During a collection a copy is drawn as marked once it has been scanned. */
  private stateOf(cell: Address): CellState {
    const reason = this.plan.liveness.decide(cell);
    if (isUnpublishedCopy(this.plan, cell, reason)) return 'being-forwarded';
    if (this.grey.has(cell)) return 'grey';
    return reason === Reason.InToSpace && this.plan.spaces.fromSpace.isFromSpace ? 'marked' : STATES[reason];
  }
}

function describeLayout({ gcByte, forwardingWord, unifiedShift, minimumBytes }: Layout): Fact {
  const stores = unifiedShift === undefined ? 'two stores, the pointer first' : 'one store';
  return {
    name: 'GC byte',
    value: gcByte === undefined ? 'side table' : `at +${gcByte}`,
    note: `The forwarding word is at +${forwardingWord}, and publishing takes ${stores}. No object is under ${minimumBytes} bytes.`,
  };
}
