import type { BitField, CellState, Fact } from '../../../../protocol/heap';
import { type Address, formatBytes, hex, KB } from '../../../heap/address';
import type { BlockView } from '../../view';
import { Partition } from '../free-set';
import type { Heap } from '../heap';
import { KLASS_OFFSET } from '../mark-word';
import type { Region } from '../regions';
import { shenandoah } from '../upstream';
import { STATE_NAMES } from './wording';

const PART_BYTES = 64 * KB;

/** A region as a block, or a part of one. The room above its top is one free cell. */
export class RegionSlice implements BlockView {
  private walked: Address[] | undefined = undefined;

  /** Parts start at the first object in each 64 KB, found with no walk. A humongous object's regions are one. */
  static cut(heap: Heap, region: Region, stateOf: (cell: Address) => CellState): RegionSlice[] {
    const { regions, walker, host } = heap;
    const span = regions.span(region);
    const bottom = regions.bottom(region);
    const starts = [bottom];
    const isHumongous = regions.isHumongousStart(region) && regions.tops[region] > bottom;
    const top = isHumongous ? walker.after(bottom) : regions.tops[region];
    for (let from = bottom + PART_BYTES; from < top && !isHumongous; from += PART_BYTES)
      starts.push(...host.objectsIn(from, Math.min(from + PART_BYTES, top), 1));
    const name = span > 1 ? `regions ${region} to ${region + span - 1}` : `region ${region}`;
    return starts.map((start, part) => {
      const bytes = (starts[part + 1] ?? regions.bottom(region + span)) - start;
      return new RegionSlice(heap, region, part === 0 ? name : `${name}, part ${part + 1}`, start, bytes, top, stateOf);
    });
  }

  private constructor(
    private readonly heap: Heap,
    private readonly region: Region,
    readonly label: string,
    readonly address: Address,
    readonly bytes: number,
    private readonly top: Address,
    private readonly stateOf: (cell: Address) => CellState,
  ) {}

  get cellCount(): number {
    return this.bounds.length - 1;
  }

  /** Where each cell starts, and where the last ends. */
  private get bounds(): readonly Address[] {
    if (this.walked !== undefined) return this.walked;
    const { address, top, heap } = this;
    const end = address + this.bytes;
    const bounds: Address[] = [];
    for (let cell = address; cell < Math.min(top, end); cell = heap.walker.after(cell)) bounds.push(cell);
    bounds.push(...(top < end ? [top, end] : [end]));
    return (this.walked = bounds);
  }

  cellAddress(index: number): Address {
    return this.bounds[index];
  }

  cellBytes(index: number): number {
    return this.bounds[index + 1] - this.bounds[index];
  }

  cellState(index: number): CellState {
    return this.bounds[index] < this.top ? this.stateOf(this.bounds[index]) : 'free';
  }

  cellFacts(index: number): Fact[] {
    const { context, forwarding, hashes, walker } = this.heap;
    const cell = this.bounds[index];
    if (cell >= this.top || walker.isFiller(cell)) return [];
    const bit = context.isAboveTams(cell) ? 'none: above TAMS' : `${Number(context.hasBit(cell))}`;
    const facts: Fact[] = [{ name: 'mark bit', value: bit }];
    if (forwarding.isForwarded(cell)) {
      const note = forwarding.compact ? 'Read through the forwardee, which has overwritten it here.' : undefined;
      facts.push({ name: 'klass', value: `${forwarding.klass(cell)}`, note });
    } else if (hashes.stored(cell) !== 0) {
      const note = forwarding.compact ? 'In a hidden field, after the last of its own.' : 'In the mark word.';
      facts.push({ name: 'hash', value: `${hashes.stored(cell)}`, note });
    }
    return facts;
  }

  decode(index: number, offset: number): BitField[] | undefined {
    const { host, walker, forwarding, markLayout } = this.heap;
    const cell = this.bounds[index];
    if (cell >= this.top) return [];
    if (walker.isFiller(cell)) return offset === 0 ? fillerFields(this.cellBytes(index)) : [];
    if (offset === 0) {
      const target = hex(forwarding.getForwardeeRawUnchecked(cell));
      const fields = markLayout.decode(host.memory.word(cell));
      return fields.map((field) => (field.name === 'forwardee' ? { ...field, target } : field));
    }
    const low = { low: 0, width: 32, meaning: `${host.memory.i32[(cell + offset) >> 2]}` };
    if (!forwarding.compact) return offset === KLASS_OFFSET ? [{ name: 'klass', ...low }] : undefined;
    return offset === forwarding.hashOffset(forwarding.klass(cell)) ? [{ name: 'hidden hash', ...low }] : undefined;
  }

  detail(): ReturnType<BlockView['detail']> {
    const { regions, context, marker, pins, freeSet } = this.heap;
    const { region } = this;
    const cells = this.bounds.slice(0, -1);
    const live = regions.isHumongousStart(region) && marker.isComplete ? this.cellBytes(0) : regions.liveBytes[region];
    return {
      reserved: [],
      facts: [
        { name: 'state', value: STATE_NAMES[regions.state(region)] },
        { name: 'top', value: hex(this.top), note: 'Where the allocated part ends.' },
        {
          name: 'TAMS',
          value: hex(context.tams[region]),
          note: 'Top at mark start. Objects from here up count as marked.',
        },
        {
          name: 'update watermark',
          value: hex(regions.watermarks[region]),
          note: 'References are updated only below it: what the script allocates later holds none that is stale.',
        },
        { name: 'live data', value: formatBytes(live), note: 'As counted by the latest marking.' },
        { name: 'pins', value: `${pins.countIn(region)}`, note: 'The state follows this count at the next pause.' },
      ],
      flags: [
        { name: 'collection set', set: regions.isCset(region), note: 'Its marked objects are being moved out.' },
        {
          name: 'to-space',
          set: freeSet.partitionOf(region) === Partition.Collector,
          note: 'Its room is reserved for copies.',
        },
      ],
      bitmaps: [
        {
          name: 'marks',
          bits: cells.map((cell) => Number(cell < context.tams[region] && context.hasBit(cell))).join(''),
          stale: false,
          note: marker.isComplete ? 'From the last complete marking.' : 'Marking is still setting them.',
        },
      ],
      upstream: shenandoah('shenandoahHeapRegion.hpp', 'ShenandoahHeapRegion'),
    };
  }
}

function fillerFields(bytes: number): BitField[] {
  return [
    { name: 'filler', low: 0, width: 32, meaning: '0: no object' },
    { name: 'size', low: 32, width: 32, meaning: formatBytes(bytes) },
  ];
}
