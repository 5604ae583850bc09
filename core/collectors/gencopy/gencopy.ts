import {
  type Address,
  Addresses,
  type ArrayCopy,
  copyGeometry,
  CopyingCollector,
  type HeapDescription,
  hex,
  type Host,
  NO_OBJECT,
  NULL,
  type Probe,
  type Reason,
  type Room,
  stateIsForwardedOrBeingForwarded,
  type Step,
  type Steps,
  violation,
  WORD_BYTES,
  type Worker,
} from '../../api';
import type { Barrier, SlotVisitor } from './barriers/barrier';
import { CardBarrier } from './barriers/card-barrier';
import { FieldBarrier } from './barriers/field-barrier';
import { ObjectBarrier } from './barriers/object-barrier';
import { Generations } from './generations';
import { COPY_RESERVE } from './invariants';
import { BARRIER } from './options';
import { PHASES } from './phases';
import { REASONS } from './reasons';
import { describeHeap } from './view';

const BARRIERS = { object: ObjectBarrier, field: FieldBarrier, card: CardBarrier };

/** Generational copying: most collections empty the nursery alone, and a barrier finds the old slots that lead into it. */
export class GenCopy extends CopyingCollector {
  readonly heap: Generations;
  readonly barrier: Barrier;

  constructor(host: Host) {
    super(host, PHASES);
    const addresses = new Addresses(host);
    const Chosen = BARRIERS[host.option(BARRIER)];
    const table = addresses.table(Chosen.table(copyGeometry(host.heapBytes, 1).blockBytes));
    this.heap = new Generations(host, addresses);
    this.barrier = new Chosen(host, this.heap, table);
  }

  // Allocation, and the write barrier.

  tryAllocate(bytes: number, destructible: boolean): Address {
    return this.registered(this.heap.tryAllocate(bytes), destructible);
  }

  /** If emptying the nursery cannot help, the machine asks for a full collection. */
  override *allocate(bytes: number, destructible: boolean): Steps<Address> {
    const { nursery, geometry } = this.heap;
    const object = this.heap.allocate(bytes, nursery);
    if (object === NULL && bytes <= geometry.maxSmallBytes && nursery.blockCount > 0)
      this.host.cycles.request({ scope: 'any', cause: 'heuristic', concurrent: false });
    return this.registered(object, destructible);
  }

  override *beforeWrite(owner: Address, slot: Address): Steps {
    yield* this.barrier.before(owner, slot, slot + WORD_BYTES);
  }

  override afterWrite(owner: Address, slot: Address): void {
    this.barrier.after(owner, slot, slot + WORD_BYTES);
  }

  *copyReferences(copy: ArrayCopy): Steps {
    yield* this.barrier.before(copy.owner, copy.start, copy.end);
    yield* copy.moveSlots();
    this.barrier.after(copy.owner, copy.start, copy.end);
  }

  /** The remembered set, cut down to the slots that tracing follows. */
  forEachRemembered(visit: SlotVisitor): void {
    const { objects } = this.host;
    this.barrier.forEachRemembered((owner, start, end) =>
      visit(owner, Math.max(start, objects.referenceSlot(owner, 0)), Math.min(end, objects.tracedEnd(owner))),
    );
  }

  // A collection, phase by phase.

  override chooseScope(): 'eden' | 'full' {
    const { requestedScope } = this.host.cycles;
    if (requestedScope !== 'any') return requestedScope;
    return this.heap.isFullDue ? 'full' : 'eden';
  }

  prepare(): void {
    const { meter } = this.host;
    if (!this.isFull) {
      if (meter) this.barrier.report(meter);
      this.forEachRemembered((owner, start, end) => {
        meter?.scanned(Math.max(0, end - start) / WORD_BYTES);
        this.packets.addSlots(owner, start, end);
      });
    }
    this.barrier.forget();
    this.heap.prepare(this.isFull);
  }

  *traceObject(object: Address, from: Address, worker: Worker): Steps<Address> {
    const { heap } = this;
    if (!heap.isYoung(object) && !heap.fromSpace.contains(object)) {
      if (heap.large.contains(object) && this.isFull && (yield* heap.large.testAndMark(object, from)))
        worker.nodes.push(object);
      return object;
    }
    const { word } = this.copier;
    const gcByte = yield* word.attemptToForward(object);
    if (stateIsForwardedOrBeingForwarded(gcByte)) return yield* word.spinAndGetForwardedObject(object, gcByte);
    return yield* word.forwardObject(object, this.contexts[worker.index]);
  }

  /** Every survivor is promoted. */
  protected roomFor(worker: number): Room {
    return (object, bytes, copyBytes) => {
      const copy = this.heap.allocateCopy(worker, this.heap.mature, bytes, copyBytes);
      if (copy === NULL) throw violation(COPY_RESERVE, `the mature space has no room for ${hex(object)}`, object);
      return copy;
    };
  }

  release(step: Step): void {
    this.heap.release(this.isFull, step);
  }

  private get isFull(): boolean {
    return this.host.cycles.scope === 'full';
  }

  // What the script and the debugger ask.

  /** A copy space cannot leave an object behind, and a large object never moves. */
  *setPinned(object: Address): Steps<boolean> {
    return this.heap.large.contains(object);
  }

  /** An object counts as live until a complete trace of its generation has missed it. */
  decide(address: Address, probe?: Probe): Reason {
    const { heap, hasTraceBegun } = this;
    if (!heap.holdsObject(address, probe)) return NO_OBJECT;
    if (heap.nursery.holds(address, 'the nursery', probe))
      return hasTraceBegun ? this.copier.decideInFromSpace(address, this, probe) : REASONS.young;

    const isEden = hasTraceBegun && !this.isFull;
    probe?.(
      'Is an eden collection tracing?',
      isEden,
      hasTraceBegun ? `${this.host.cycles.scope} collection` : 'no trace',
    );
    if (isEden) return REASONS.oldInEden;
    if (heap.large.contains(address, probe)) return heap.large.decide(address, this, probe);
    if (heap.fromSpace.holds(address, 'from-space', probe)) return this.copier.decideInFromSpace(address, this, probe);
    return hasTraceBegun ? REASONS.copied : REASONS.old;
  }

  describe(): HeapDescription {
    return describeHeap(this);
  }
}
