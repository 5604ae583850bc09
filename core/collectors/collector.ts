import type { Phase, Upstream } from '../../protocol/heap';
import type { Address } from '../heap/address';
import type { ObjectModel } from '../heap/object-model';
import type { EventKind } from '../machine/events';
import type { Host } from '../machine/host';
import type { Steps } from '../machine/steps';
import type { Option, Settings } from '../options/option';
import type { HeapView } from './view';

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
  /** Whether ambiguous words keep objects alive. */
  readonly conservative: boolean;
  /** Whether script threads take turns at its code, as if under one lock, even at atomic grain. */
  readonly oneMutatorAtATime: boolean;
  /** No smaller heap can hold an object. */
  readonly minimumHeap?: number;
  objectModel(settings: Settings): ObjectModel;
  /** A heap size that holds objects of this many bytes in all, whatever their sizes. */
  heapFor(objectBytes: number): number;
  /** Whatever the collector changes during a run must live in `host.memory` or come from `host.store`. */
  create(host: Host): Collector;
}

/** The generator methods are protocols, run by the script thread that needs them. */
export interface Collector {
  readonly threads: readonly CollectorThread[];

  /** The fast path: one indivisible step, with no event. NULL sends the caller to `allocate`. */
  tryAllocate(bytes: number, destructible: boolean): Address;
  /** NULL if the heap is full, or after parking the caller through `host.cycles`. The machine writes the header. */
  allocate(bytes: number, destructible: boolean): Steps<Address>;

  readReference(owner: Address, slot: Address): Steps<Address>;
  writeReference(owner: Address, slot: Address, target: Address): Steps;
  /** The same number for as long as the object lives. */
  hash(object: Address): Steps<number>;

  /** The collector's own verdict on any address. */
  isLive(address: Address): Steps<boolean>;
  /** Does any sweeping that is still owed to the object's block, or with NULL to every block. */
  sweep(object: Address): Steps;
  /** Counts cells by the collector's own verdicts. */
  census(): Steps<Census>;

  /** Describes the heap as it is now. The view is dropped before the run goes on, and must change nothing. */
  view(): HeapView;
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
