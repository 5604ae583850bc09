import type { Phase } from '../../../../protocol/heap';
import { type Address, hex, NULL, WORD_BYTES } from '../../../heap/address';
import type { IntList } from '../../../heap/int-list';
import type { Host } from '../../../machine/host';
import { protocol, type Steps } from '../../../machine/steps';
import type { CollectorThread, HeaderWord, Tracer } from '../../collector';
import { stackView } from '../../view';
import { BaseCollector } from '../base-collector';
import type { HeapDescription } from '../view/described-view';
import { NO_OBJECT, type Probe, type Reason } from '../view/reason';
import { decodeHeaderWord, forwardingWordIn, HEADER, SIMPLE_MODEL } from './header';
import { DEAD, ObjectTable, STALE } from './object-table';
import { Slices } from './slices';
import { VERDICTS } from './verdicts';

/** List it among the phases of a `SimpleCollector`, right after tracing. The base class does its work. */
export const WEAK_PHASE: Phase = {
  name: 'weak',
  summary:
    'All that the roots lead to has been reached. Next, ephemerons and finalizers may keep more, and weak references to the rest are cleared.',
};

const COLLECT = protocol('collect', undefined, {
  mark: ['store', 'mark an object'],
  copy: ['store', 'copy an object, and leave its new address behind'],
  destroy: ['local', "run a dead object's destructor"],
  free: ['store', 'free a dead object'],
});

/**
 * A stop-the-world collector with one thread and no barriers. A subclass says where objects go, and how to trace and
 * reclaim them. In return for doing that through `mark`, `copy`, `slide` and `free`, it gets weak references,
 * finalizers, destructors, hashes, verdicts and every panel. Any member may be overridden.
 */
export abstract class SimpleCollector extends BaseCollector implements CollectorThread, Tracer {
  readonly name: string = 'collector';
  readonly threads: readonly CollectorThread[] = [this];
  readonly tracer: Tracer = this;
  /** The heap runs from here up to `heapEnd`. */
  readonly heapStart: Address;
  readonly heapEnd: Address;
  /** For the objects that have been reached and are yet to be scanned. The panels show them as grey. */
  readonly workList: IntList;
  /** Whether objects ever move. If so, none can be pinned. */
  abstract readonly moves: boolean;
  readonly #table: ObjectTable;
  readonly #forwardingWords: readonly HeaderWord[];
  readonly #cycle: { isTraced: boolean };

  constructor(host: Host) {
    super(host);
    this.heapStart = host.heapStart;
    this.heapEnd = host.heapStart + host.heapBytes - (host.heapBytes % WORD_BYTES);
    this.workList = host.store.list();
    this.#table = new ObjectTable(host);
    this.#forwardingWords = host.objects.model === SIMPLE_MODEL ? [forwardingWordIn(host.memory)] : [];
    this.#cycle = host.store.record({ isTraced: false });
  }

  /** Takes this many bytes of the heap for a new object. NULL starts a collection, after which it is asked again. */
  abstract takeRoom(bytes: number): Address;

  /** Does the work of one of the definition's phases, by name. They come in order, with the world stopped. */
  abstract collect(phase: string): void;

  /**
   * Keeps an object alive: marks or copies it and queues it, unless that has been done. Gives its address from now on.
   * `from` is the object that refers to it, or NULL.
   */
  abstract reach(object: Address, from: Address): Address;

  /** Scans the objects that `reach` has queued, until none is left. */
  abstract trace(): void;

  /** Whether this collection has reached the object. A copying collector must answer for its old address and its new. */
  isAlive(object: Address): boolean {
    return this.isMarked(object);
  }

  /** In bytes, with the header. */
  sizeOf(object: Address): number {
    return this.#table.bytesAt(this.#expectObject(object));
  }

  /** The addresses of the slots that keep their targets alive. */
  strongSlots(object: Address): Address[] {
    return this.#slots(object, this.host.objects.tracedEnd(this.#expectObject(object)));
  }

  /** With the slots of weak references too, which must be updated if objects move after `WEAK_PHASE`. */
  allSlots(object: Address): Address[] {
    return this.#slots(object, this.host.objects.referencesEnd(this.#expectObject(object)));
  }

  isMarked(object: Address): boolean {
    return (this.host.memory.u8[object + HEADER.mark] & 1) !== 0;
  }

  /** Sets the mark bit, and raises the event `mark`. `from` is the object that refers to it, or NULL. */
  mark(object: Address, from: Address = NULL): void {
    const { host } = this;
    host.memory.u8[this.#expectObject(object) + HEADER.mark] |= 1;
    host.clock.tick(1);
    host.marked(object, from, COLLECT.mark);
  }

  unmark(object: Address): void {
    this.host.memory.u8[this.#expectObject(object) + HEADER.mark] &= ~1;
    // Clearing a survivor's mark is its share of a sweep.
    this.host.meter?.swept(this.sizeOf(object), 1);
  }

  /** The forwarding address in the header. It is NULL in a new object, and in one that has just been moved. */
  forwardingOf(object: Address): Address {
    return this.host.memory.i32[(object + HEADER.forwarding) >> 2];
  }

  setForwarding(object: Address, to: Address): void {
    this.host.memory.i32[(this.#expectObject(object) + HEADER.forwarding) >> 2] = to;
  }

  /** Copies the object, and raises the event `forward`. The original gets `to` as its forwarding address until freed. */
  copy(object: Address, to: Address): void {
    const { moves, clock } = this.host;
    const bytes = this.sizeOf(object);
    this.#table.add(this.#expectRoom(to, bytes, 'copy() was given'), bytes);
    moves.copy(object, to, bytes);
    if (this.#hasSimpleHeader) {
      this.setForwarding(to, NULL);
      this.setForwarding(object, to);
    }
    this.#table.set(object, STALE, true);
    clock.tick(1);
    moves.publish(object, to, COLLECT.copy);
  }

  /** Moves the object down, perhaps over itself, and leaves nothing behind. The dead must have been freed first. */
  slide(object: Address, to: Address): void {
    const { moves, clock } = this.host;
    const bytes = this.sizeOf(object);
    if (to > object && to < object + bytes) throw new RangeError(`slide() cannot move ${hex(object)} up over itself`);
    this.#expectRoom(to, bytes, 'slide() was given');
    const below = this.#table.first(to, to + bytes);
    if (below !== object && this.#table.has(below, DEAD))
      throw new RangeError(`slide() would put ${hex(object)} over ${hex(below)}, which is dead: free() it first`);
    this.#table.remove(object);
    this.#table.add(to, bytes);
    moves.slide(object, to, bytes);
    if (this.#hasSimpleHeader) this.setForwarding(to, NULL);
    clock.tick(1);
  }

  /**
   * Gives up the object or, with `end`, every object and stale copy from `start` up to there, and runs the destructors
   * of the dead. No byte changes. Call it before their memory is used again.
   */
  free(start: Address, end: Address = this.#expectObject(start) + WORD_BYTES): void {
    const { host } = this;
    for (const object of this.#table.all(start, end)) {
      const isDestructible = host.objects.shapes.isDestructible(host.objects.shapeOf(object));
      if (isDestructible && !this.#table.has(object, STALE)) host.destroy(object, COLLECT.destroy);
      if (end - start === WORD_BYTES) host.meter?.swept(this.sizeOf(object), 1);
      host.free(object, object + WORD_BYTES, COLLECT.free);
      this.#table.remove(object);
    }
  }

  // The rest is the interface that the machine calls.

  get headerWords(): readonly HeaderWord[] | undefined {
    return this.moves ? this.#forwardingWords : undefined;
  }

  tryAllocate(bytes: number): Address {
    const object = this.takeRoom(bytes);
    if (object !== NULL) this.#table.add(this.#expectRoom(object, bytes, 'takeRoom() returned'), bytes);
    return object;
  }

  override *allocate(_bytes: number): Steps<Address> {
    return NULL;
  }

  hasWork(): boolean {
    return this.host.cycles.isRequested || this.host.cycles.isRunning;
  }

  /** One phase. The weak one may take several packets, since its tables have workers of their own. */
  *packet(): Steps {
    const { host } = this;
    const { phase } = host.cycles;
    if (phase === undefined) {
      if (!host.stopTheWorld()) return;
      this.#cycle.isTraced = false;
      host.cycles.begin('full');
    } else if (phase === WEAK_PHASE) {
      this.trace();
      if (!(yield* host.weak.advance())) return;
      this.#noteTheDead();
    } else {
      this.collect(phase.name);
    }
    const next = host.phases[phase ? host.phases.indexOf(phase) + 1 : 0];
    if (next !== undefined) return host.cycles.enter(next);
    host.cycles.end();
    host.resumeTheWorld();
  }

  *keepAlive(object: Address): Steps<Address> {
    const current = this.reach(object, NULL);
    if (this.#table.bytesAt(current) > 0) return current;
    throw new TypeError(`reach() must return the object's address, and for ${hex(object)} returned ${shown(current)}`);
  }

  /** From the address at first use, and then kept in the header. */
  *hash(object: Address): Steps<number> {
    if (!this.#hasSimpleHeader) return object / WORD_BYTES;
    return (this.host.memory.i32[(object + HEADER.hash) >> 2] ||= object / WORD_BYTES);
  }

  *setPinned(_object: Address, _pinned: boolean): Steps<boolean> {
    return !this.moves;
  }

  decide(address: Address, probe?: Probe): Reason {
    const table = this.#table;
    const { cycles } = this.host;
    const bytes = table.bytesAt(address);
    probe?.('Does an object start here?', bytes > 0, bytes ? `${bytes} bytes` : 'none');
    if (bytes === 0) return NO_OBJECT;

    const isStale = table.has(address, STALE);
    if (this.moves) probe?.('Has it been copied away?', isStale, hex(address));
    if (isStale) return VERDICTS.stale;

    const isDead = table.has(address, DEAD);
    const values = `phase: ${cycles.phase?.name ?? 'not collecting'}`;
    probe?.('Has a complete trace missed it?', isDead, values);
    if (isDead) return VERDICTS.dead;
    if (!cycles.isRunning) return VERDICTS.allocated;

    const isAlive = Boolean(this.isAlive(address));
    probe?.('Does it count as reached now?', isAlive, `isAlive() is ${isAlive}`);
    if (isAlive) return VERDICTS.reached;
    return this.#cycle.isTraced ? VERDICTS.allocated : VERDICTS.notYetReached;
  }

  describe(): HeapDescription {
    const { host, workList } = this;
    const hasHeader = (cell: Address): boolean => this.#hasSimpleHeader && this.#table.bytesAt(cell) > 0;
    return {
      spaces: [new Slices(this.#table, this.heapEnd)],
      states: ['free', 'allocated', 'grey', 'marked', 'dead', ...(this.moves ? ['forwarded' as const] : [])],
      workLists: [stackView('work list', 'Objects that wait to be scanned.', workList)],
      decode: (cell, offset) =>
        hasHeader(cell) ? decodeHeaderWord(offset, host.memory.word(cell + offset)) : undefined,
    };
  }

  get #hasSimpleHeader(): boolean {
    return this.host.objects.model === SIMPLE_MODEL;
  }

  /** The marks go one by one as the heap is reclaimed, so the verdicts are taken down while they all still stand. */
  #noteTheDead(): void {
    for (const object of this.#table.all()) this.#table.set(object, DEAD, !this.isAlive(object));
    this.#cycle.isTraced = true;
  }

  #slots(object: Address, end: Address): Address[] {
    const slots: Address[] = [];
    for (let slot = this.host.objects.referenceSlot(object, 0); slot < end; slot += WORD_BYTES) slots.push(slot);
    this.host.meter?.scanned(slots.length);
    return slots;
  }

  #expectObject(address: Address): Address {
    if (this.#table.bytesAt(address) > 0) return address;
    throw new RangeError(`no object starts at ${shown(address)}`);
  }

  #expectRoom(address: Address, bytes: number, source: string): Address {
    if (address % WORD_BYTES === 0 && address >= this.heapStart && address + bytes <= this.heapEnd) return address;
    const heap = `${hex(this.heapStart)} to ${hex(this.heapEnd)}`;
    throw new RangeError(`${source} ${shown(address)}, but its ${bytes} bytes must be whole words from ${heap}`);
  }
}

function shown(address: unknown): string {
  return address === NULL ? 'NULL' : Number.isInteger(address) ? hex(address as Address) : String(address);
}
