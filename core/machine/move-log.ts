import type { HeaderWord } from '../collectors/collector';
import { type Address, NULL } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';
import type { Machine } from './machine';

/** The log keeps this many of the latest entries. */
export const MOVE_LOG_ENTRIES = 2 ** 17;

export const MOVE_KINDS = ['forwarded', 'slid', 'lost', 'spun'] as const;
export type MoveKind = (typeof MOVE_KINDS)[number];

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

const FIXED_INTS = 6;
const INTS_PER_WORD = 6;

/** The latest moves, and who raced for them. Kept only for the debugger. */
export class MoveLog {
  private readonly ring: IntList;
  private readonly state: { entries: number };
  /** By thread, the header words of the object that it is copying. A copy is published within the same protocol. */
  private readonly copying = new Map<number, number[]>();

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.ring = store.list();
    this.state = store.record({ entries: 0 });
  }

  get hasDroppedEntries(): boolean {
    return this.state.entries > MOVE_LOG_ENTRIES;
  }

  private get words(): readonly HeaderWord[] {
    return this.machine.collector.headerWords ?? [];
  }

  private get entryInts(): number {
    return FIXED_INTS + INTS_PER_WORD * this.words.length;
  }

  aboutToCopy(object: Address): void {
    const thread = this.machine.host.runningThread;
    if (!this.copying.has(thread)) this.copying.set(thread, []);
    const halves = this.copying.get(thread)!;
    for (let index = 0; index < 2 * this.words.length; index++)
      halves[index] = this.words[index >> 1].read(object, index & 1);
  }

  add(kind: MoveKind, id: number, from: Address, to: Address = NULL): void {
    const { ring, words, entryInts } = this;
    const { cycles, host } = this.machine;
    let at = (this.state.entries++ % MOVE_LOG_ENTRIES) * entryInts;
    if (at === ring.length) ring.extend(entryInts);
    const { items } = ring;
    items[at++] = id;
    items[at++] = MOVE_KINDS.indexOf(kind);
    items[at++] = cycles.number;
    items[at++] = host.runningThread;
    items[at++] = from;
    items[at++] = to;
    if (kind !== 'forwarded') return;
    const before = this.copying.get(host.runningThread) ?? [];
    for (let index = 0; index < words.length; index++) {
      for (let half = 0; half < 2; half++) items[at++] = before[2 * index + half];
      for (let half = 0; half < 2; half++) items[at++] = words[index].read(from, half);
      for (let half = 0; half < 2; half++) items[at++] = words[index].read(to, half);
    }
  }

  /** Oldest first. */
  entriesFor(id: number): MoveEntry[] {
    const entries: MoveEntry[] = [];
    const { entryInts } = this;
    for (let entry = Math.max(0, this.state.entries - MOVE_LOG_ENTRIES); entry < this.state.entries; entry++) {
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
}
