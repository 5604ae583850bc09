import type { Phase } from '../../protocol/heap';
import type { Collector } from '../collectors/collector';
import { type Fault, FAULT_OPTION } from '../collectors/fault';
import { type Address, NULL, WORD_BYTES } from '../heap/address';
import { type Identities, NO_IDENTITY } from '../heap/identities';
import type { Memory } from '../heap/memory';
import type { Objects } from '../heap/objects';
import type { Budget } from '../heap/page-space';
import type { Store } from '../heap/store';
import { HEAP, SEED } from '../options/common';
import { type Option, valueOf } from '../options/option';
import type { WeakProcessing } from '../weak/weak-processing';
import type { Clock } from './clock';
import type { Cycles } from './cycles';
import type { Events } from './events';
import type { Machine } from './machine';
import type { Meter } from './meter';
import { Moves } from './moves';
import { JavaRandom } from './random';
import { type Root, updateRoot } from './roots';
import type { Step } from './steps';

const COLLECTOR_STREAM = -2;
const MAX_PACKET_OBJECTS = 512;

/** All that a collector sees of the machine. */
export class Host {
  readonly memory: Memory;
  readonly objects: Objects;
  readonly weak: WeakProcessing;
  readonly moves: Moves;
  readonly cycles: Cycles;
  readonly clock: Clock;
  readonly events: Events;
  readonly meter: Meter | undefined;
  readonly random: JavaRandom;
  /** The collector's addresses run from here to the end of memory: more than `heapBytes`, against fragmentation. */
  readonly heapStart: Address;
  readonly heapBytes: number;
  readonly budget: Budget;
  /** How many objects a packet should scan. */
  readonly packetObjects: number;
  private readonly identities: Identities | undefined;

  constructor(
    private readonly machine: Machine,
    readonly store: Store,
  ) {
    this.memory = machine.memory;
    this.objects = machine.objects;
    this.weak = machine.weak;
    this.moves = new Moves(machine);
    this.cycles = machine.cycles;
    this.clock = machine.clock;
    this.events = machine.events;
    this.meter = machine.meter;
    this.identities = machine.identities;
    this.random = new JavaRandom(store);
    this.random.setStream(this.option(SEED), COLLECTOR_STREAM);
    this.heapStart = machine.heapStart;
    this.heapBytes = this.option(HEAP);
    this.budget = store.record({ freeBytes: this.heapBytes });
    this.packetObjects = Math.min(MAX_PACKET_OBJECTS, machine.scheduler.quantum);
  }

  option<Value>(option: Option<Value>): Value {
    return valueOf(option, this.machine.settings);
  }

  /** Whether the run has switched off the safeguard against this fault. */
  hasFault({ name }: Fault): boolean {
    return this.machine.settings.get(FAULT_OPTION) === name;
  }

  /** Those of the collector's definition. */
  get phases(): readonly Phase[] {
    return this.machine.definition.phases;
  }

  get runningThread(): number {
    return this.machine.scheduler.running?.id ?? 0;
  }

  threadName(id: number): string {
    return this.machine.threadName(id);
  }

  /** Whether the thread is another one that has yet to finish a protocol, and so worth waiting for. */
  isMidProtocol(id: number): boolean {
    return id !== this.runningThread && this.machine.thread(id)?.suspended !== undefined;
  }

  /** False if some mutator has yet to reach a safepoint: end the packet, and ask again in the next. */
  stopTheWorld(): boolean {
    return this.machine.scheduler.stopTheWorld();
  }

  resumeTheWorld(): void {
    this.machine.scheduler.resumeTheWorld();
  }

  /** Complete only while the world is stopped. */
  roots(): Root[] {
    if (this.machine.verifier) this.machine.verifier.deeds.rootScans++;
    const roots = this.machine.roots();
    this.meter?.scanned(roots.length);
    return roots;
  }

  /** Points a true root at its object's new address. The world must have been stopped since `roots` gave it. */
  updateRoot(root: Root, object: Address): void {
    const { verifier, identities } = this.machine;
    if (verifier && identities!.current(root.object) !== object) verifier.compacting();
    if (root.isQueued) this.weak.queue.updateRoot(root, object);
    else updateRoot(this.memory, root, object);
  }

  /** Reports a mark that the collector has just made. `from` is NULL for a root. */
  marked(cell: Address, from: Address, step: Step): void {
    this.machine.verifier?.claims.marked(cell, from);
    if (this.events.watched.mark) this.events.emit({ kind: 'mark', cell, from, step });
  }

  /** Runs the object's destructor. */
  destroy(object: Address, step: Step): void {
    this.machine.verifier?.claims.destroying(object);
    this.machine.counts.destructors++;
    if (this.events.watched.destroy) this.events.emit({ kind: 'destroy', cell: object, step });
  }

  /** Gives up every object and stale copy that starts in the range. Call it before reusing or overwriting their bytes. */
  free(start: Address, end: Address, step: Step): void {
    this.machine.verifier?.claims.freeing(start, end);
    if (this.identities === undefined) return;
    if (this.events.watched.free) this.announceFreeing(this.identities, start, end, step);
    else this.identities.forget(start, end);
  }

  /** For views and invariants only: whether an object was allocated at this address and has not been freed. */
  holdsObject(address: Address): boolean {
    return this.identities !== undefined && this.identities.idAt(address) !== NO_IDENTITY;
  }

  /** For views only: the objects and stale copies that start in the range, in order, up to `most` of them. */
  objectsIn(start: Address, end: Address, most = Infinity): Address[] {
    const identities = this.identities!;
    const objects: Address[] = [];
    for (let at = identities.firstIn(start, end); at !== NULL; at = identities.firstIn(at + WORD_BYTES, end))
      if (objects.push(at) === most) break;
    return objects;
  }

  /** For views only: a copy of the collector that may be changed freely, until the next call. Of its heap, only the given ranges are true. */
  scratchCopy(ranges: readonly (readonly [start: Address, end: Address])[]): Collector {
    return this.machine.scratchCopy(ranges).collector;
  }

  private announceFreeing(identities: Identities, start: Address, end: Address, step: Step): void {
    for (let cell = identities.firstIn(start, end); cell !== NULL; cell = identities.firstIn(cell + WORD_BYTES, end)) {
      if (!identities.isStale(cell)) this.events.emit({ kind: 'free', cell, step });
      identities.forget(cell);
    }
  }
}
