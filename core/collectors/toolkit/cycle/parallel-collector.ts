import { type Address, NULL } from '../../../heap/address';
import type { Host } from '../../../machine/host';
import type { Root } from '../../../machine/roots';
import type { Step, Steps } from '../../../machine/steps';
import { GC_THREADS } from '../../../options/common';
import type { Tracer } from '../../collector';
import { Destructibles } from '../../destructibles';
import type { HeapView } from '../../view';
import { BaseCollector } from '../base-collector';
import { DescribedView } from '../view/described-view';
import type { Probe, Reason } from '../view/reason';
import { type Buckets, COLLECT } from './buckets';
import { EDGE_INTS, EdgePackets, MAX_PACKET_EDGES } from './edge-packets';
import { workListsOf } from './work-lists';
import { Worker } from './worker';

/** How far the collection in progress has got, for a space to judge its objects by. */
export interface TraceProgress {
  /** From the end of Prepare to the end of Release. */
  readonly hasTraceBegun: boolean;
  /** Whether whatever has not been reached by now is dead. */
  isTraceComplete(probe?: Probe): boolean;
}

const COPY_IN_PROGRESS = {
  state: 'being-forwarded',
  brief: 'copy in progress',
  caveat: 'A worker is making a copy here, and has yet to publish it.',
} as const;

/**
 * A stop-the-world cycle in which `gc-threads` workers share packets of slots, as in MMTk. It also sees to weak
 * processing and destructors, and shows its work lists. A collector adds `prepare`, `traceObject` and `release`.
 */
export abstract class ParallelCollector extends BaseCollector implements Tracer, TraceProgress {
  readonly tracer = this;
  readonly workers: readonly Worker[];
  readonly packets: EdgePackets;
  private readonly destructibles: Destructibles;
  /**
   * Derived from the stopped threads, so that a packet can name a root by its index. An ordinary field could not change,
   * since a subclass of the user's is frozen.
   */
  #gathered: Root[] | undefined = undefined;

  constructor(
    host: Host,
    private readonly phases: Buckets,
  ) {
    super(host);
    this.destructibles = new Destructibles(host);
    // A short quantum gives small packets, so that even a few objects are shared out among the workers.
    this.packets = new EdgePackets(host.store, Math.min(MAX_PACKET_EDGES, host.packetObjects ** 2));
    this.workers = Array.from({ length: host.option(GC_THREADS) }, (_, index) => new Worker(this, index));
    host.store.afterLoad(() => (this.#gathered = undefined));
  }

  /** Which kind of collection is to begin. */
  chooseScope(): 'eden' | 'full' {
    return 'full';
  }

  /** Gets the spaces ready. It may add to `packets` slots that are to be traced besides the roots. */
  abstract prepare(): void;

  /**
   * The object's address from now on. The one worker that marks or copies it pushes that address on its `nodes`.
   * `from` is the object whose slot led here, or NULL.
   */
  abstract traceObject(object: Address, from: Address, worker: Worker): Steps<Address>;

  /** The object's slots have been queued. */
  scanned(_object: Address): void {}

  /** Where a survivor is once tracing is complete. */
  addressAfterTrace(object: Address): Address {
    return object;
  }

  /** Gives back the memory of the dead, whose destructors have run. */
  abstract release(step: Step): void;

  /** Call it on whatever an allocation gives, so that the object's destructor will run. */
  protected registered(object: Address, destructible: boolean): Address {
    if (destructible && object !== NULL) this.destructibles.add(object);
    return object;
  }

  get threads(): readonly Worker[] {
    return this.workers;
  }

  get roots(): Root[] {
    return (this.#gathered ??= this.host.roots().filter(({ object }) => object !== NULL));
  }

  get canAdvance(): boolean {
    const { cycles } = this.host;
    return (cycles.isRequested || cycles.isRunning) && !this.workers.some(({ isBusy }) => isBusy);
  }

  /** Does the work of the current phase and enters the next, whenever the workers have run out of packets. */
  *advance(): Steps {
    const { host, phases } = this;
    const { cycles } = host;
    switch (cycles.phase) {
      case undefined:
        if (!host.stopTheWorld()) return;
        cycles.begin(this.chooseScope());
        return cycles.enter(phases.prepare);
      case phases.prepare:
        this.prepare();
        this.#gathered = undefined;
        this.roots.forEach((_, index) => this.packets.add(NULL, index));
        this.packets.flush();
        return cycles.enter(phases.closure);
      case phases.closure:
        return cycles.enter(phases.refClosure);
      case phases.refClosure: {
        const done = yield* host.weak.advance();
        this.workers[0].scanNodes();
        if (done) cycles.enter(phases.refForwarding);
        return;
      }
      case phases.refForwarding:
        this.destructibles.destroyDead((object) => this.isAlive(object), COLLECT.destroy);
        this.destructibles.updateAddresses((object) => this.addressAfterTrace(object));
        return cycles.enter(phases.release);
      case phases.release:
        this.release(COLLECT.release);
        return cycles.enter(phases.final);
      case phases.final:
        cycles.end();
        return host.resumeTheWorld();
    }
  }

  isAlive(object: Address): boolean {
    return this.decide(object).reached === true;
  }

  /** Weak processing revives objects only from `advance`, which the first worker runs. Other threads just look up. */
  *keepAlive(object: Address): Steps<Address> {
    return yield* this.traceObject(object, NULL, this.workers[0]);
  }

  get hasTraceBegun(): boolean {
    const { phase } = this.host.cycles;
    return phase !== undefined && phase !== this.phases.prepare && phase !== this.phases.final;
  }

  isTraceComplete(probe?: Probe): boolean {
    const { isComplete } = this;
    probe?.('Is tracing complete?', isComplete, `phase: ${this.host.cycles.phase?.name ?? 'not collecting'}`);
    return isComplete;
  }

  /** Ephemerons and finalizers can prolong tracing into weak processing. */
  protected get isComplete(): boolean {
    const { cycles, weak } = this.host;
    if (cycles.phase === this.phases.refClosure) return !weak.mayKeepMoreAlive;
    return cycles.phase === this.phases.refForwarding || cycles.phase === this.phases.release;
  }

  override view(): HeapView {
    const { packets } = this;
    const { facts = [], workLists = [], ...heap } = this.describe();
    const waiting = {
      name: 'work packets',
      value: `${packets.count}`,
      note: `Waiting for a worker, with ${packets.edges.length / EDGE_INTS} slots in all. One holds up to ${packets.capacity}.`,
    };
    return new DescribedView(
      { grey: () => this.grey(), ...heap, facts: [...facts, waiting], workLists: [...workListsOf(this), ...workLists] },
      (address, probe) => this.shownReason(address, probe),
    );
  }

  private shownReason(address: Address, probe?: Probe): Reason {
    const reason = this.decide(address, probe);
    return reason.reached && !this.host.holdsObject(address) ? { ...reason, ...COPY_IN_PROGRESS } : reason;
  }

  /** Copied or marked, with slots that are still to be processed. */
  private grey(): Set<Address> {
    const grey = new Set<Address>();
    for (const { nodes } of this.workers) for (const object of nodes.view()) grey.add(object);
    for (const { edges } of [this.packets, ...this.workers])
      for (let index = 0; index < edges.length; index += EDGE_INTS) grey.add(edges.items[index]);
    return grey;
  }
}
