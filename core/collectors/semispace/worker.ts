import { type Address, hex, NULL, WORD_BYTES } from '../../heap/address';
import type { IntList } from '../../heap/int-list';
import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { globalSlot } from '../../machine/roots';
import { protocol, type Steps } from '../../machine/steps';
import type { CollectorThread } from '../collector';
import type { BumpAllocator } from './bump-allocator';
import { EDGE_INTS } from './edge-packets';
import { stateIsForwardedOrBeingForwarded } from '../toolkit/forwarding/forwarding-state';
import { FORWARD } from '../toolkit/forwarding/forwarding-steps';
import type { CopyContext } from '../toolkit/forwarding/forwarding-word';
import { changeOfBits, FORWARDED_HAS_POINTER } from './invariants';
import type { SemiSpace } from './semispace';
import { mmtk } from '../toolkit/forwarding/upstream';

const EDGES = protocol('process edges', mmtk('scheduler/gc_work.rs', 'ProcessEdgesWork::process_edges'), {
  load: ['load', 'for each slot of the packet: load it, and trace the object'],
  store: ['store', "    store the object's new address in the slot"],
  scan: ['store', 'scan the objects that this packet copied or marked, and queue their slots as new packets'],
});

// State outside the heap, as the location of a step.
const OTHER_ROOTS = -2;
const PACKETS = -3;
const TO_SPACE = -4;

/** A collector thread. The first also does the work that is not shared out. */
export class Worker implements CollectorThread, CopyContext {
  readonly name: string;
  /** The packet in hand; empty between packets. */
  readonly edges: IntList;
  /** The objects that it has copied or marked, and has yet to scan. */
  readonly nodes: IntList;
  private readonly host: Host;
  private readonly allocator: BumpAllocator;

  constructor(
    private readonly plan: SemiSpace,
    private readonly index: number,
  ) {
    const { copyAllocators } = plan.spaces;
    this.name = `worker ${index}`;
    this.host = plan.host;
    this.edges = plan.host.store.list();
    this.nodes = plan.host.store.list();
    this.allocator = copyAllocators[index % copyAllocators.length];
  }

  get isBusy(): boolean {
    return this.edges.length > 0;
  }

  hasWork(): boolean {
    return this.plan.packets.count > 0 || (this.index === 0 && this.plan.cycle.canAdvance);
  }

  *packet(): Steps {
    if (this.plan.packets.count > 0) yield* this.processEdges();
    else yield* this.plan.cycle.advance();
  }

  private *processEdges(): Steps {
    const { edges } = this;
    const { memory } = this.host;
    this.plan.packets.takeInto(edges);
    for (let index = 0; index < edges.length; index += EDGE_INTS) {
      const owner = edges.items[index];
      const slot = edges.items[index + 1];
      if (owner === NULL) {
        yield* this.processRoot(slot);
        continue;
      }
      yield EDGES.load.at(slot);
      const object = memory.loadReference(slot);
      const traced = yield* this.traceObject(object, owner);
      if (traced === object) continue;
      yield EDGES.store.at(slot);
      memory.storeReference(slot, traced);
    }
    yield EDGES.scan.at(PACKETS);
    edges.length = 0;
    this.scanNodes();
  }

  private *processRoot(index: number): Steps {
    const root = this.plan.cycle.roots[index];
    const location = root.frame === undefined && !root.isQueued ? globalSlot(root.slot) : OTHER_ROOTS;
    yield EDGES.load.at(location);
    const traced = yield* this.traceObject(root.object, NULL);
    if (traced === root.object) return;
    yield EDGES.store.at(location);
    this.host.updateRoot(root, traced);
  }

  /** The object's address from now on. Null and the objects of to-space trace to themselves. */
  *traceObject(object: Address, from: Address): Steps<Address> {
    const { spaces, forwarding } = this.plan;
    if (!spaces.fromSpace.contains(object)) {
      if (spaces.isLarge(object) && (yield* spaces.large.testAndMark(object, from))) this.nodes.push(object);
      return object;
    }
    const gcByte = yield* forwarding.attemptToForward(object);
    if (!stateIsForwardedOrBeingForwarded(gcByte)) return yield* forwarding.forwardObject(object, this);
    const forwardee = yield* forwarding.spinAndGetForwardedObject(object, gcByte);
    if (spaces.toSpace.contains(forwardee) || forwardee === object) return forwardee;
    const detail = `${hex(object)} has the bits 11, and its forwarding word holds ${hex(forwardee)}, outside to-space`;
    const clues = [changeOfBits(this.plan.gcByte, object)];
    throw violation(FORWARDED_HAS_POINTER, detail, { objects: [object], clues });
  }

  *copy(object: Address): Steps<Address> {
    const { spaces, hashes, forwarding } = this.plan;
    yield FORWARD.allocate.at(TO_SPACE);
    const bytes = this.host.objects.bytesOf(object);
    const copy = spaces.allocateCopy(this.allocator, object, bytes, hashes.bytesWhenCopied(object, bytes));
    if (copy === NULL) return NULL;
    yield FORWARD.copy.at(copy);
    hashes.copy(object, copy, bytes);
    // The copy has inherited the claim, or with a side table whatever bits its address last had.
    yield* forwarding.clearForwardingBits(copy);
    this.nodes.push(copy);
    return copy;
  }

  scanNodes(): void {
    const { nodes } = this;
    const { objects, clock } = this.host;
    const { packets } = this.plan;
    for (let index = 0; index < nodes.length; index++) {
      const object = nodes.items[index];
      const end = objects.tracedEnd(object);
      for (let slot = objects.referenceSlot(object, 0); slot < end; slot += WORD_BYTES) packets.add(object, slot);
    }
    packets.flush();
    clock.tick(nodes.length);
    nodes.length = 0;
  }
}
