import { type Address, NULL, WORD_BYTES } from '../../heap/address';
import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { regionBytesFor } from './geometry';
import { COMPACT_HEADERS, REGION_SIZE } from './options';

/** An index into the tables of `Regions`. */
export type Region = number;

/** The values are upstream's ordinals. */
export enum State {
  EmptyUncommitted,
  EmptyCommitted,
  Regular,
  HumongousStart,
  HumongousContinuation,
  Cset,
  Pinned,
  Trash,
  PinnedCset,
  PinnedHumongousStart,
}

const FIRST_USES = [State.Regular, State.HumongousStart, State.HumongousContinuation];
/** Only a full collection takes a region out of the collection set other than through trash. */
const SUCCESSORS: Record<State, readonly State[]> = {
  [State.EmptyUncommitted]: FIRST_USES,
  [State.EmptyCommitted]: FIRST_USES,
  [State.Regular]: [State.Cset, State.Pinned, State.Trash],
  [State.HumongousStart]: [State.PinnedHumongousStart, State.Trash],
  [State.HumongousContinuation]: [State.Trash],
  [State.Cset]: [State.PinnedCset, State.Trash, State.Regular],
  [State.Pinned]: [State.Regular],
  [State.Trash]: [State.EmptyCommitted],
  [State.PinnedCset]: [State.Cset, State.Pinned],
  [State.PinnedHumongousStart]: [State.HumongousStart],
};

/** The heap as equal regions, each filled from its bottom up to its top. */
export class Regions {
  readonly start: Address;
  readonly end: Address;
  readonly regionBytes: number;
  readonly count: number;
  readonly tops: Int32Array;
  /** Above its update watermark, a region holds no reference into the collection set. */
  readonly watermarks: Int32Array;
  /** As the last marking counted them. A humongous object counts wholly in its first region. */
  readonly liveBytes: Int32Array;
  private readonly states: Int32Array;
  private readonly shift: number;
  /** Under compact headers, any object may come to need a word for its hash. */
  private readonly growthBytes: number;

  constructor(private readonly host: Host) {
    this.regionBytes = regionBytesFor(host.heapBytes, host.option(REGION_SIZE));
    this.shift = 31 - Math.clz32(this.regionBytes);
    this.count = host.heapBytes >> this.shift;
    this.start = host.heapStart;
    this.end = this.bottom(this.count);
    this.growthBytes = host.option(COMPACT_HEADERS) ? WORD_BYTES : 0;
    this.states = host.store.table(this.count);
    this.tops = host.store.table(this.count);
    this.watermarks = host.store.table(this.count);
    this.liveBytes = host.store.table(this.count);
    for (let region = 0; region < this.count; region++) this.clear(region);
  }

  get capacity(): number {
    return this.end - this.start;
  }

  /** The bytes below the tops of the active regions. */
  get usedBytes(): number {
    return this.active().reduce((sum, region) => sum + this.used(region), 0);
  }

  contains(address: Address): boolean {
    return address >= this.start && address < this.end;
  }

  of(address: Address): Region {
    return (address - this.start) >> this.shift;
  }

  bottom(region: Region): Address {
    return this.start + (region << this.shift);
  }

  used(region: Region): number {
    return this.tops[region] - this.bottom(region);
  }

  /** More than one makes an object of this size humongous. */
  neededFor(bytes: number): number {
    return Math.ceil((bytes + this.growthBytes) / this.regionBytes);
  }

  state(region: Region): State {
    return this.states[region];
  }

  isEmpty(region: Region): boolean {
    return this.states[region] <= State.EmptyCommitted;
  }

  isHumongousStart(region: Region): boolean {
    return this.states[region] === State.HumongousStart || this.states[region] === State.PinnedHumongousStart;
  }

  isCset(region: Region): boolean {
    const state = this.states[region];
    return state === State.Cset || state === State.PinnedCset;
  }

  inCollectionSet(object: Address): boolean {
    return object !== NULL && this.isCset(this.of(object));
  }

  /** How many regions belong with this one: all those of its humongous object, or else just itself. */
  span(first: Region): number {
    let end = first + 1;
    while (end < this.count && this.states[end] === State.HumongousContinuation) end++;
    return end - first;
  }

  where(test: (region: Region) => boolean): Region[] {
    const found: Region[] = [];
    for (let region = 0; region < this.count; region++) if (test(region)) found.push(region);
    return found;
  }

  inState(...states: State[]): Region[] {
    return this.where((region) => states.includes(this.states[region]));
  }

  active(): Region[] {
    return this.where((region) => !this.isEmpty(region) && this.states[region] !== State.Trash);
  }

  become(region: Region, state: State): void {
    const old = this.state(region);
    if (!SUCCESSORS[old].includes(state))
      throw violation('a region changes state only as allowed', `region ${region}: ${State[old]} to ${State[state]}`);
    if (old === State.EmptyUncommitted) this.host.memory.commit(this.bottom(region), this.bottom(region + 1));
    if (this.isEmpty(region)) this.host.budget.freeBytes -= this.regionBytes;
    this.states[region] = state;
    if (state !== State.EmptyCommitted) return;
    this.host.budget.freeBytes += this.regionBytes;
    this.clear(region);
  }

  makeHumongous(first: Region, count: number, bytes: number): void {
    const end = this.bottom(first) + bytes;
    for (let region = first; region < first + count; region++) {
      this.become(region, region === first ? State.HumongousStart : State.HumongousContinuation);
      this.tops[region] = Math.min(end, this.bottom(region + 1));
    }
  }

  raiseWatermarks(): void {
    this.watermarks.set(this.tops);
  }

  private clear(region: Region): void {
    this.tops[region] = this.watermarks[region] = this.bottom(region);
    this.liveBytes[region] = 0;
  }
}
