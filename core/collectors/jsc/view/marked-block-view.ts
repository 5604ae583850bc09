import type { BitField, CellBitmap, CellState, Fact } from '../../../../protocol/heap';
import { type Address, hex, NULL } from '../../../heap/address';
import type { BlockView } from '../../view';
import { CELL_STATE_OFFSET, isZapped, POSSIBLY_GREY } from '../cell';
import { Bit, type BlockDirectory } from '../directory';
import type { FreeList } from '../free-list';
import {
  atomOf,
  BIASED_MARK_COUNT,
  BLOCK_BYTES,
  MARK_COUNT_BIAS,
  MARKS,
  NEWLY_ALLOCATED,
  PAYLOAD_BYTES,
} from '../geometry';
import type { Heap } from '../heap';
import { Reason, saysLive } from '../liveness';
import { webkit } from '../upstream';
import { decodeCell, formatSecret } from './cell-bits';
import type { Examiner } from './examiner';
import { formatVersion } from './wording';

const BITS: [bit: Bit, name: string, note: string][] = [
  [Bit.Live, 'live', 'The directory has a block at this index.'],
  [Bit.Empty, 'empty', 'No cell in it is live.'],
  [Bit.Allocated, 'allocated', 'The allocator has filled it since the last collection.'],
  [Bit.CanAllocateButNotEmpty, 'canAllocateButNotEmpty', 'It has survivors, and room worth sweeping for.'],
  [Bit.Destructible, 'destructible', 'It may have destructors to run.'],
  [Bit.Eden, 'eden', 'It has been allocated from since the last collection.'],
  [Bit.Unswept, 'unswept', 'It is still to be swept.'],
  [Bit.MarkingNotEmpty, 'markingNotEmpty', 'Something in it has been marked since the last full collection began.'],
  [Bit.MarkingRetired, 'markingRetired', 'Its biased mark count has reached 0, so it is not worth allocating from.'],
];

/** How a live cell is drawn. A mark outranks whichever bit made it live. */
export function liveState(heap: Heap, cell: Address, reason: Reason): CellState {
  if (heap.marker.isMarked(cell))
    return heap.host.memory.u8[cell + CELL_STATE_OFFSET] === POSSIBLY_GREY ? 'grey' : 'marked';
  return reason === Reason.NewlyAllocated || reason === Reason.PreciseNewlyAllocated ? 'newly-allocated' : 'allocated';
}

export class MarkedBlockView implements BlockView {
  readonly bytes = BLOCK_BYTES;
  readonly label: string;
  readonly cellCount: number;
  private readonly directory: BlockDirectory;
  /** Set if the block is being allocated from. */
  private readonly freeList: FreeList | undefined;
  private decide: ((cell: Address) => Reason) | undefined = undefined;

  constructor(
    private readonly heap: Heap,
    private readonly examiner: Examiner,
    readonly address: Address,
  ) {
    const directory = (this.directory = heap.space.directoryOf(address));
    const allocator = heap.allocators[directory.id];
    this.freeList = allocator.state.currentBlock === address ? allocator.freeList : undefined;
    this.label = `${directory.cellBytes} B cells${directory.needsDestruction ? ' with destructors' : ''}`;
    this.cellCount = directory.cellCount;
  }

  cellAddress(index: number): Address {
    return this.address + index * this.directory.cellBytes;
  }

  cellBytes(): number {
    return this.directory.cellBytes;
  }

  cellState(index: number): CellState {
    const { host } = this.heap;
    const cell = this.cellAddress(index);
    const reason = (this.decide ??= this.examiner.deciderFor(this.address))(cell);
    if (saysLive(reason)) return liveState(this.heap, cell, reason);
    if (!host.holdsObject(cell)) return 'free';
    return isZapped(host.memory, cell) ? 'zapped' : 'dead';
  }

  cellFacts(index: number): Fact[] {
    const atom = atomOf(this.cellAddress(index));
    return [
      {
        name: 'atom',
        value: `${atom}`,
        note: "The cell's first 16 bytes in the block, and its place in both bitmaps.",
      },
      ...this.bitmaps().map(({ name, bits, stale, note }) => ({
        name: `${name} bit`,
        value: `${bits[index]}${stale ? ' (stale)' : ''}`,
        note,
      })),
    ];
  }

  decode(index: number, offset: number): BitField[] | undefined {
    return decodeCell(this.heap.host, this.cellAddress(index), offset, this.directory.needsDestruction, this.freeList);
  }

  detail(): ReturnType<BlockView['detail']> {
    const { payloadBytes } = this.directory;
    const slack = { name: 'too small for a cell', offset: payloadBytes, bytes: PAYLOAD_BYTES - payloadBytes };
    const footer = { name: 'footer', offset: PAYLOAD_BYTES, bytes: BLOCK_BYTES - PAYLOAD_BYTES };
    return {
      reserved: slack.bytes > 0 ? [slack, footer] : [footer],
      facts: this.facts(),
      flags: BITS.map(([bit, name, note]) => ({ name, note, set: this.heap.space.has(this.address, bit) })),
      bitmaps: this.bitmaps(),
      upstream: webkit('MarkedBlock.h', 'MarkedBlock'),
    };
  }

  private facts(): Fact[] {
    const { space, host } = this.heap;
    const block = this.address;
    const dated = (version: number, current: number): string =>
      `${formatVersion(version)}, ${version === current ? 'current' : 'stale'}`;
    const [count, bias] = [BIASED_MARK_COUNT, MARK_COUNT_BIAS].map((field) => host.memory.i16[(block + field) >> 1]);
    const holder = space.locks.isHeld(block) ? `held by ${host.threadName(space.locks.holder(block))}` : 'free';
    return [
      {
        name: 'marking version',
        value: dated(space.markingVersionOf(block), space.state.markingVersion),
        note: "The marks are current if this equals the heap's marking version.",
      },
      {
        name: 'newly-allocated version',
        value: dated(space.newlyAllocatedVersionOf(block), space.state.newlyAllocatedVersion),
        note: "The newly-allocated bits are current if this equals the heap's newly-allocated version.",
      },
      {
        name: 'lock',
        value: `${space.locks.word(block)}, ${holder}`,
        note: 'Bit 0 is set while it is held, and each acquisition adds 4.',
      },
      {
        name: 'biased mark count',
        value: `${count}`,
        note: `It starts at ${bias}, and the block is retired when marks bring it to 0.`,
      },
      { name: 'free list', ...this.describeFreeList() },
    ];
  }

  private describeFreeList(): Omit<Fact, 'name'> {
    const { freeList } = this;
    if (freeList === undefined) return { value: 'none', note: 'The block is not being allocated from.' };
    const { remaining, payloadEnd } = freeList.state;
    if (remaining > 0) return { value: `bump from ${hex(payloadEnd - remaining)}`, note: `${remaining} bytes remain.` };
    if (freeList.head === NULL)
      return { value: 'used up', note: 'The next allocation of this size takes the slow path.' };
    return { value: `list from ${hex(freeList.head)}`, note: `Its links are stored XOR ${formatSecret(freeList)}.` };
  }

  private bitmaps(): CellBitmap[] {
    const { space } = this.heap;
    const bitmap = (name: string, offset: number, version: number, current: number): CellBitmap => {
      const bit = (_: unknown, index: number): number =>
        Number(space.bitmaps.get(this.address + offset, atomOf(this.cellAddress(index))));
      const note = `The block's version is ${formatVersion(version)}, and the heap's is ${formatVersion(current)}.`;
      return { name, bits: Array.from({ length: this.cellCount }, bit).join(''), stale: version !== current, note };
    };
    return [
      bitmap('mark', MARKS, space.markingVersionOf(this.address), space.state.markingVersion),
      bitmap(
        'newly-allocated',
        NEWLY_ALLOCATED,
        space.newlyAllocatedVersionOf(this.address),
        space.state.newlyAllocatedVersion,
      ),
    ];
  }
}
