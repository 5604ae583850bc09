import {
  type Address,
  Addresses,
  alignUp,
  CopyingCollector,
  type HeapDescription,
  hex,
  type Host,
  LargeObjectSpace,
  NO_OBJECT,
  NULL,
  type Probe,
  type Reason,
  type Room,
  stateIsForwardedOrBeingForwarded,
  type Steps,
  type Worker,
} from '../../api';
import { ImmixAllocator } from './allocator';
import { SPIN_REQUIRES_FORWARDED } from './faults';
import { geometryFor } from './geometry';
import { ImmixSpace } from './immix-space';
import { EVACUATE, MARK, PHASES } from './phases';
import { REASONS } from './reasons';
import { describeHeap } from './view';

/** Mark-region: bump allocation into free lines, marking in place, and evacuation of fragmented blocks in the same trace. */
export class Immix extends CopyingCollector {
  readonly space: ImmixSpace;
  readonly large: LargeObjectSpace;
  readonly mutator: ImmixAllocator;
  /** One for each worker. */
  readonly copyAllocators: readonly ImmixAllocator[];
  private readonly evacuation: { failsNext: boolean };
  private readonly objectsMayStay: boolean;

  constructor(host: Host) {
    super(host, PHASES);
    const addresses = new Addresses(host);
    const geometry = geometryFor(host.heapBytes);
    this.space = new ImmixSpace(host, addresses, geometry, this.copier);
    this.large = new LargeObjectSpace(host, addresses, geometry.pageBytes);
    this.mutator = new ImmixAllocator(host, this.space, 'the script', false);
    this.copyAllocators = this.workers.map(({ name }) => new ImmixAllocator(host, this.space, name, true));
    this.evacuation = host.store.record({ failsNext: false });
    this.objectsMayStay = !host.hasFault(SPIN_REQUIRES_FORWARDED);
  }

  // Allocation.

  tryAllocate(bytes: number, destructible: boolean): Address {
    if (bytes > this.space.geometry.maxObjectBytes) return NULL;
    return this.registered(this.mutator.tryAllocate(bytes), destructible);
  }

  override *allocate(bytes: number, destructible: boolean): Steps<Address> {
    const { geometry, headroomBytes } = this.space;
    if (bytes <= geometry.maxObjectBytes) return this.registered(this.mutator.allocate(bytes), destructible);
    if (this.host.budget.freeBytes - alignUp(bytes, geometry.pageBytes) < headroomBytes) return NULL;
    return this.registered(this.large.allocate(bytes), destructible);
  }

  // A collection, phase by phase.

  prepare(): void {
    this.mutator.reset();
    this.space.prepare();
  }

  *traceObject(object: Address, from: Address, worker: Worker): Steps<Address> {
    if (this.large.contains(object)) {
      if (yield* this.large.testAndMark(object, from)) worker.nodes.push(object);
      return object;
    }
    if (this.space.defrag.isSource(object)) return yield* this.traceWithOpportunisticCopy(object, from, worker);
    yield* this.markInPlace(object, from, worker);
    return object;
  }

  private *markInPlace(object: Address, from: Address, worker: Worker): Steps {
    if (!(yield* this.space.marks.testAndSet(object, MARK.load, MARK.set))) return;
    worker.nodes.push(object);
    this.host.marked(object, from, MARK.set);
  }

  private *traceWithOpportunisticCopy(object: Address, from: Address, worker: Worker): Steps<Address> {
    const { word } = this.copier;
    const { marks, pins } = this.space;
    const gcByte = yield* word.attemptToForward(object);
    if (stateIsForwardedOrBeingForwarded(gcByte))
      return yield* word.spinAndGetForwardedObject(object, gcByte, this.objectsMayStay);

    yield EVACUATE.marked.at(marks.addressOf(object));
    if (!marks.isSet(object)) {
      const copy = pins.isPinned(object) ? NULL : yield* this.contexts[worker.index].copy(object);
      if (copy !== NULL) {
        yield* word.setForwardingPointer(object, copy);
        return copy;
      }
      // While the claim is held, or the next winner might copy an object that others already have in place.
      yield* this.markInPlace(object, from, worker);
      this.host.events.emit({ kind: 'own', name: 'left-in-place', cell: object, step: EVACUATE.stay });
    }
    yield* word.clearForwardingBits(object);
    return object;
  }

  protected roomFor(worker: number): Room {
    return (_object, _bytes, copyBytes) => {
      const copy = this.evacuation.failsNext ? NULL : this.copyAllocators[worker].allocate(copyBytes);
      this.evacuation.failsNext = false;
      if (copy !== NULL) this.space.marks.set(copy);
      return copy;
    };
  }

  override scanned(object: Address): void {
    if (!this.large.contains(object)) this.space.markLines(object);
  }

  release(): void {
    for (const allocator of this.copyAllocators) allocator.reset();
    this.space.release();
    this.large.sweep();
  }

  // What the script and the debugger ask.

  *setPinned(object: Address, pinned: boolean): Steps<boolean> {
    return this.large.contains(object) || this.space.pins.change(object, pinned ? 1 : -1);
  }

  failEvacuation(): void {
    this.evacuation.failsNext = true;
  }

  /** An object counts as live until a complete trace has missed it. */
  decide(address: Address, probe?: Probe): Reason {
    const { space, large, hasTraceBegun } = this;
    const isObject = space.starts.has(address) || large.holdsObject(address);
    probe?.('Does an object start here?', isObject, hex(address));
    if (!isObject) return NO_OBJECT;
    if (large.contains(address, probe)) return large.decide(address, this, probe);

    probe?.('Has a trace begun?', hasTraceBegun, `phase: ${this.host.cycles.phase?.name ?? 'not collecting'}`);
    if (!hasTraceBegun) return REASONS.allocated;
    const isMarked = space.marks.isSet(address);
    probe?.('Is its mark bit set?', isMarked, `mark bit ${Number(isMarked)}`);
    if (isMarked) return REASONS.marked;
    const claimed = this.copier.decideClaimed(address, probe);
    if (claimed) return probe ? { ...claimed, upstream: REASONS.marked.upstream } : claimed;
    return this.isTraceComplete(probe) ? REASONS.notMarked : REASONS.notYetMarked;
  }

  describe(): HeapDescription {
    return describeHeap(this);
  }
}
