import type { HeaderWord } from '../collectors/collector';
import { type Address, NULL } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';
import type { Machine } from './machine';

/** The log keeps this many of the latest entries: a power of two. */
export const MOVE_LOG_ENTRIES = 2 ** 17;

/** A lazy log holds this many, so that a short run needs no replay. */
const EAGER_ENTRIES = 2 ** 14;

const MOVE_KINDS = ['forwarded', 'slid', 'lost', 'spun'] as const;
type MoveKind = (typeof MOVE_KINDS)[number];

export interface MoveEntry {
  readonly kind: MoveKind;
  readonly cycle: number;
  readonly thread: number;
  readonly from: Address;
  /** For a thread that lost, the copy that it threw away, if it had made one. */
  readonly to: Address;
  /** Each header word: of the original as it was copied, of the original once forwarded, and of the copy. */
  readonly words: readonly { readonly before: bigint; readonly after: bigint; readonly copy: bigint }[];
}

const FORWARDED = MOVE_KINDS.indexOf('forwarded');
const FIXED_INTS = 6;
const INTS_PER_WORD = 6;

/** The latest moves, and who raced for them. Kept only for the debugger. */
export class MoveLog {
  /** Logging is much of the cost of a move, so a lazy log only counts those of a long run. A replay can fill it. */
  isLazy = false;
  private readonly ring: IntList;
  /** The ring holds no entry from before `from`. */
  private readonly state: { entries: number; from: number };
  /** By thread, the header words of the object that it is copying. A copy is published within the same protocol. */
  private readonly copying = new Map<number, Int32Array>();
  /** The entry of the thread that copied last. */
  private copier: number | undefined = undefined;
  private before: Int32Array = new Int32Array();
  /** The collector is made after the log. */
  private headerWords: readonly HeaderWord[] | undefined = undefined;

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.ring = store.list();
    this.state = store.record({ entries: 0, from: 0 });
  }

  get hasDroppedEntries(): boolean {
    return this.state.entries > MOVE_LOG_ENTRIES;
  }

  /** The number of the first entry since the last that was only counted. */
  get loggedFrom(): number {
    return this.state.from;
  }

  get firstWanted(): number {
    return Math.max(0, this.state.entries - MOVE_LOG_ENTRIES);
  }

  get hasGap(): boolean {
    return this.loggedFrom > this.firstWanted;
  }

  private get onlyCounts(): boolean {
    return this.isLazy && this.state.entries >= EAGER_ENTRIES;
  }

  private get words(): readonly HeaderWord[] {
    return (this.headerWords ??= this.machine.collector.headerWords ?? []);
  }

  private get entryInts(): number {
    return FIXED_INTS + INTS_PER_WORD * this.words.length;
  }

  aboutToCopy(object: Address): void {
    if (!this.onlyCounts) this.readBefore(object);
  }

  addForwarded(id: number, from: Address, to: Address): void {
    if (this.onlyCounts) this.count();
    else this.writeForwarded(id, from, to);
  }

  add(kind: Exclude<MoveKind, 'forwarded'>, id: number, from: Address, to: Address = NULL): void {
    if (this.onlyCounts) this.count();
    else this.addEntry(MOVE_KINDS.indexOf(kind), id, from, to);
  }

  /** Takes over the log of a machine that stands at the same moment and will not go on, and is lazy no more. */
  adopt(other: MoveLog): void {
    this.ring.load(other.ring.view());
    this.state.from = other.state.from;
    for (const [thread, before] of other.copying) this.copying.set(thread, before);
    this.copier = undefined;
    this.isLazy = false;
  }

  /** Oldest first. */
  entriesFor(id: number): MoveEntry[] {
    const entries: MoveEntry[] = [];
    const { entryInts } = this;
    for (let entry = Math.max(this.firstWanted, this.loggedFrom); entry < this.state.entries; entry++) {
      const at = (entry % MOVE_LOG_ENTRIES) * entryInts;
      if (this.ring.items[at] >>> 0 !== id) continue;
      const [, kind, cycle, thread, from, to] = this.ring.items.subarray(at, at + FIXED_INTS);
      const values = new BigUint64Array(this.ring.items.slice(at + FIXED_INTS, at + entryInts).buffer);
      const words = this.words.map((_, n) => ({
        before: values[3 * n],
        after: values[3 * n + 1],
        copy: values[3 * n + 2],
      }));
      entries.push({
        kind: MOVE_KINDS[kind],
        cycle,
        thread,
        from,
        to,
        words: MOVE_KINDS[kind] === 'forwarded' ? words : [],
      });
    }
    return entries;
  }

  private count(): void {
    this.state.from = ++this.state.entries;
    this.ring.length = 0;
  }

  private readBefore(object: Address): void {
    const { words } = this;
    const before = this.beforeOf(this.machine.host.runningThread);
    for (let index = 0; index < words.length; index++) {
      before[2 * index] = words[index].read(object, 0);
      before[2 * index + 1] = words[index].read(object, 1);
    }
  }

  private writeForwarded(id: number, from: Address, to: Address): void {
    const { words } = this;
    const before = this.beforeOf(this.machine.host.runningThread);
    let at = this.addEntry(FORWARDED, id, from, to) + FIXED_INTS;
    const { items } = this.ring;
    for (let index = 0; index < words.length; index++, at += INTS_PER_WORD) {
      const word = words[index];
      items[at] = before[2 * index];
      items[at + 1] = before[2 * index + 1];
      items[at + 2] = word.read(from, 0);
      items[at + 3] = word.read(from, 1);
      items[at + 4] = word.read(to, 0);
      items[at + 5] = word.read(to, 1);
    }
  }

  /** Gives its place in the ring. */
  private addEntry(kind: number, id: number, from: Address, to: Address): number {
    const { ring, entryInts } = this;
    const at = (this.state.entries++ & (MOVE_LOG_ENTRIES - 1)) * entryInts;
    if (at >= ring.length) ring.reserve((ring.length = at + entryInts));
    const { items } = ring;
    items[at] = id;
    items[at + 1] = kind;
    items[at + 2] = this.machine.cycles.number;
    items[at + 3] = this.machine.host.runningThread;
    items[at + 4] = from;
    items[at + 5] = to;
    return at;
  }

  private beforeOf(thread: number): Int32Array {
    if (thread !== this.copier) this.changeCopier(thread);
    return this.before;
  }

  private changeCopier(thread: number): void {
    this.copier = thread;
    this.before = this.copying.get(thread) ?? new Int32Array(2 * this.words.length);
    this.copying.set(thread, this.before);
  }
}
