import { type Address, formatBytes, hex, NULL } from '../../heap/address';
import { RunFailure, violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import type { Step, Steps } from '../../machine/steps';
import { CopyingCollector } from '../toolkit/copying/copying-collector';
import type { Worker } from '../toolkit/cycle/worker';
import { Copier, type Room } from '../toolkit/forwarding/copier';
import { stateIsForwardedOrBeingForwarded } from '../toolkit/forwarding/forwarding-state';
import type { ForwardingWord } from '../toolkit/forwarding/forwarding-word';
import { type GcByte, HeaderGcByte, SideGcByte } from '../toolkit/forwarding/gc-byte';
import { type Layout, layoutFor } from '../toolkit/forwarding/layout';
import { mmtk } from '../toolkit/forwarding/upstream';
import { Addresses } from '../toolkit/spaces/addresses';
import type { HeapDescription } from '../toolkit/view/described-view';
import { NO_OBJECT, type Probe, type Reason } from '../toolkit/view/reason';
import { FORWARDED_HAS_POINTER } from './invariants';
import { GC_BYTE, gcByteOffset } from './options';
import { PHASES } from './phases';
import { Spaces } from './spaces';
import { describeHeap } from './view';

const IN_TO_SPACE: Reason = {
  live: true,
  reached: true,
  state: 'allocated',
  brief: 'live: in to-space',
  reason: 'Every object in to-space counts as live.',
  ifGarbage: 'The next trace will leave it behind in from-space.',
  upstream: mmtk('policy/copyspace.rs', 'CopySpace::is_live'),
};
const COPIED: Reason = { ...IN_TO_SPACE, state: 'marked' };

/** Allocates in one half of the heap, then stops the world and copies whatever the roots reach to the other. */
export class SemiSpace extends CopyingCollector {
  readonly layout: Layout;
  readonly gcByte: GcByte;
  readonly forwarding: ForwardingWord;
  readonly spaces: Spaces;

  constructor(host: Host) {
    const { memory } = host;
    const addresses = new Addresses(host);
    const layout = layoutFor(gcByteOffset(host.option(GC_BYTE)));
    const gcByte =
      layout.gcByte === undefined ? new SideGcByte(memory, addresses) : new HeaderGcByte(memory, layout.gcByte);
    super(host, PHASES, new Copier(host, layout, gcByte));
    this.layout = layout;
    this.gcByte = gcByte;
    this.forwarding = this.copier.word;
    this.spaces = new Spaces(host, addresses, this.gcByte);
  }

  tryAllocate(bytes: number, destructible: boolean): Address {
    this.forwarding.checkAllocSize(bytes);
    return this.registered(this.spaces.tryAllocate(bytes), destructible);
  }

  override *allocate(bytes: number, destructible: boolean): Steps<Address> {
    return this.registered(this.spaces.allocate(bytes, this.spaces.toSpace), destructible);
  }

  prepare(): void {
    this.spaces.flip();
  }

  /** The objects of to-space trace to themselves. */
  *traceObject(object: Address, from: Address, worker: Worker): Steps<Address> {
    const { spaces, forwarding } = this;
    if (!spaces.fromSpace.contains(object)) {
      if (spaces.large.contains(object) && (yield* spaces.large.testAndMark(object, from))) worker.nodes.push(object);
      return object;
    }
    const gcByte = yield* forwarding.attemptToForward(object);
    if (!stateIsForwardedOrBeingForwarded(gcByte))
      return yield* forwarding.forwardObject(object, this.contexts[worker.index]);
    const forwardee = yield* forwarding.spinAndGetForwardedObject(object, gcByte);
    if (spaces.toSpace.contains(forwardee) || forwardee === object) return forwardee;
    const detail = `${hex(object)} has the bits 11, and its forwarding word holds ${hex(forwardee)}, outside to-space`;
    throw violation(FORWARDED_HAS_POINTER, detail, { objects: [object], clues: [forwarding.changeOfBits(object)] });
  }

  protected roomFor(worker: number): Room {
    return (object, bytes, copyBytes) => this.spaces.roomForCopy(worker, object, bytes, copyBytes);
  }

  release(step: Step): void {
    this.spaces.release(step);
  }

  override *advance(): Steps {
    this.failIfOutOfRoom();
    yield* super.advance();
  }

  override *keepAlive(object: Address): Steps<Address> {
    const current = yield* super.keepAlive(object);
    this.failIfOutOfRoom();
    return current;
  }

  protected override get isComplete(): boolean {
    return this.spaces.unmoved === NULL && super.isComplete;
  }

  /** Ends the run before anything is judged dead or freed: each object is whole, in from-space or as its copy. */
  private failIfOutOfRoom(): void {
    const { unmoved } = this.spaces;
    if (unmoved === NULL) return;
    const object = `the object of ${formatBytes(this.host.objects.bytesOf(unmoved))} at ${hex(unmoved)}`;
    const message = `out of memory: collection ${this.host.cycles.number} found no room in to-space for ${object}`;
    throw new RunFailure('out-of-memory', `${message}; semispace cannot finish without copying it`, unmoved);
  }

  /** A copy space cannot leave an object behind, and a large object never moves. */
  *setPinned(object: Address): Steps<boolean> {
    return this.spaces.large.contains(object);
  }

  /** An object counts as live until a complete trace has missed it. */
  decide(address: Address, probe?: Probe): Reason {
    const { spaces } = this;
    if (!spaces.holdsObject(address, probe)) return NO_OBJECT;
    if (spaces.large.contains(address, probe)) return spaces.large.decide(address, this, probe);
    if (spaces.fromSpace.holds(address, 'from-space', probe))
      return this.copier.decideInFromSpace(address, this, probe);
    return spaces.fromSpace.isFromSpace ? COPIED : IN_TO_SPACE;
  }

  describe(): HeapDescription {
    return describeHeap(this);
  }
}
