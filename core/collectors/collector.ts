import type { Phase, Upstream } from '../../protocol/heap';
import type { Address } from '../heap/address';
import type { ObjectModel } from '../heap/object-model';
import type { ArrayCopy } from '../machine/array-copy';
import type { EventKind } from '../machine/events';
import type { Host } from '../machine/host';
import type { Trait } from '../machine/meter';
import type { Steps } from '../machine/steps';
import type { Option, Settings } from '../options/option';
import type { Fault } from './fault';
import type { CollectorInvariant } from './invariant';
import type { HeapView } from './view';
import type { WordLayout } from './word-layout';

/** What the machine and the editor know of a collector before it runs. */
export interface CollectorDefinition {
  readonly name: string;
  readonly description: string;
  readonly upstream?: Upstream;
  /** The options that it reads, beyond the machine's own. */
  readonly options: readonly Option[];
  readonly phases: readonly Phase[];
  /** Its own events, beyond those that every collector reports. */
  readonly events: readonly EventKind[];
  /** The safeguards that can be switched off in it. */
  readonly faults?: readonly Fault[];
  /** What it states of itself, beyond what the verifier checks of every collector. */
  readonly invariants?: readonly CollectorInvariant[];
  /** Whether it has eden collections, so that the others are worth calling full. */
  readonly generational?: boolean;
  /** Whether ambiguous words keep objects alive. */
  readonly conservative: boolean;
  /** Whether script threads take turns at its code, as if under one lock, even at atomic grain. */
  readonly oneMutatorAtATime: boolean;
  /** The header words of the system that it models, for `tricolor decode`. */
  readonly wordLayouts?: readonly WordLayout[];
  /** Whether references are poisoned even without the poison option. */
  readonly poisons?: boolean;
  /** How many times the heap's size its range of addresses should be, within 2 GB. 2 if not given. */
  readonly addressSpace?: number;
  /** No smaller heap can hold an object. */
  readonly minimumHeap?: number;
  /** For `tricolor compare`. Without it, the collector is judged by what it is seen to do. */
  traits?(settings: Settings): readonly Trait[];
  objectModel(settings: Settings): ObjectModel;
  /** A heap size that holds objects of this many bytes in all, whatever their sizes. */
  heapFor(objectBytes: number): number;
  /** Whatever the collector changes during a run must live in `host.memory` or come from `host.store`. */
  create(host: Host): Collector;
}

/** The generator methods are protocols, run by the script thread that needs them. */
export interface Collector {
  readonly threads: readonly CollectorThread[];
  readonly tracer: Tracer;
  /** The words that forwarding changes, which the debugger records at each move. */
  readonly headerWords?: readonly HeaderWord[];

  /** The fast path: one indivisible step, with no event. NULL sends the caller to `allocate`. */
  tryAllocate(bytes: number, destructible: boolean): Address;
  /** NULL if the heap is full, or after parking the caller through `host.cycles`. The machine writes the header. */
  allocate(bytes: number, destructible: boolean): Steps<Address>;

  readReference(owner: Address, slot: Address): Steps<Address>;
  /** Unless `oneMutatorAtATime` is set, no step may follow the store, here or in a CAS that succeeds. */
  writeReference(owner: Address, slot: Address, target: Address): Steps;
  compareAndSwapReference(owner: Address, slot: Address, expected: Address, target: Address): Steps<boolean>;
  /** The barrier on `arrayCopy`, around `copy.moveSlots()`. Without it, each element is read and written as usual. */
  copyReferences?(copy: ArrayCopy): Steps;
  /** The barrier on a non-null address that the script has got from a weak slot, in the heap or outside it. */
  resolveWeak?(target: Address): Steps<Address>;
  /** The same number for as long as the object lives. */
  hash(object: Address): Steps<number>;

  /** The collector's own verdict on any address. */
  isLive(address: Address): Steps<boolean>;
  /** Does any sweeping that is still owed to the object's block, or with NULL to every block. */
  sweep(object: Address): Steps;
  /** Counts cells by the collector's own verdicts. */
  census(): Steps<Census>;

  /** Keeps the object from moving, or undoes one such call; false if it cannot. Absent if nothing ever moves. */
  setPinned?(object: Address, pinned: boolean): Steps<boolean>;
  /** Makes the next attempt to copy an object find no room. Only for a collector that recovers from that. */
  failEvacuation?(): void;

  /** Describes the heap as it is now. The view is dropped before the run goes on, and must change nothing. */
  view(): HeapView;
}

/** The two closures through which weak processing works, once the roots have been traced. */
export interface Tracer {
  /** For an address from before this cycle's moves, or after. */
  isAlive(object: Address): boolean;
  /** Gives the object's current address, first marking or copying it, and queueing it to be scanned, if it is not alive. */
  keepAlive(object: Address): Steps<Address>;
}

export interface HeaderWord {
  readonly name: string;
  readonly layout: Partial<WordLayout> & Pick<WordLayout, 'decode'>;
  /** Half 0 is the low 32 bits. */
  read(object: Address, half: number): number;
}

export interface Census {
  readonly live: number;
  readonly marked: number;
  /** Dead or free. */
  readonly notLive: number;
}

export interface CollectorThread {
  readonly name: string;
  /** Set for work that upstream does on the mutator's thread: it stops when the world does. */
  readonly isMutator?: boolean;
  hasWork(): boolean;
  /** A bounded piece of work. Between packets the thread holds no lock, and has no state outside the store. */
  packet(): Steps;
}
