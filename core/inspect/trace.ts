import { EdgeKind } from '../graph/object-graph';
import { type Address, NULL, WORD_BYTES } from '../heap/address';
import { IntList } from '../heap/int-list';
import type { Machine } from '../machine/machine';
import { KEY, VALUE } from '../weak/ephemerons';
import { bytesInUse } from './cells';
import { type Origin, type Path, startOfPath } from './origins';
import type { Work } from '../work';

const OBJECTS_PER_YIELD = 2048;
const EDGE_INTS = 3;
/** An object's first slots may lie in the cache line after its header's. Reading this far into it fetches that too. */
const READ_AHEAD_BYTES = 32;

/**
 * A breadth-first search of the heap's own bytes, along edges no weaker than a given kind, which goes only as far as it
 * is asked to. It keeps a bit for each word and two ints for each object, and no graph.
 */
export class Trace {
  /** Whether it has left out a slot for being too weak. */
  hasSkipped = false;
  /** In pairs: an object, and the index of a slot in it that holds the address of a stale copy. */
  readonly staleSlots = new IntList();
  /** In the order met. Those from `scanned` on are the queue. */
  private readonly objects = new IntList();
  /** For each, the index of the object that led to it, or the complement of its origin's. */
  private readonly parents = new IntList();
  private readonly reached: Int32Array;
  /** By key, the ephemerons whose values are reached once it is. */
  private readonly waiting = new Map<Address, number[]>();
  /** The objects met before an ephemeron first had to wait. A later one may have a shorter way through that. */
  private inOrder = Infinity;
  /** The shapes of the objects that are being scanned. */
  private readonly batch = new Int32Array(OBJECTS_PER_YIELD);
  /** The edges out of them that are yet to be followed: a target, its holder's index, and the slot's. */
  private readonly edges = new IntList();
  private scanned = 0;
  private scannedBytes = 0;

  /** With `whole`, a finished trace of the same edges, every key's fate is known, and no ephemeron waits. */
  constructor(
    private readonly machine: Machine,
    private readonly origins: readonly Origin[],
    readonly weakest: EdgeKind,
    private readonly whole?: Trace,
  ) {
    this.reached = new Int32Array(Math.ceil(machine.memory.size / WORD_BYTES / 32));
    origins.forEach(({ target, kind }, index) => kind <= weakest && this.reach(target, ~index));
  }

  has(object: Address): boolean {
    return (this.reached[object >>> 8] & (1 << (object >> 3))) !== 0;
  }

  /** Goes on until it has met the object or, without one, to the end. */
  *until(object: Address = NULL): Work {
    const total = bytesInUse(this.machine);
    const most = Math.min(this.machine.counts.allocations, Math.ceil(total / WORD_BYTES));
    const goesOn = (): boolean => this.scanned < this.objects.length && !this.has(object);
    while (goesOn()) {
      const limit = this.scanned + OBJECTS_PER_YIELD;
      while (this.scanned < Math.min(limit, this.objects.length)) this.scan(Math.min(limit, this.objects.length));
      if (!goesOn()) return;
      yield this.scannedBytes / total;
      // Room that is never written costs nothing, and growing a long list would hold up other requests.
      for (const list of [this.objects, this.parents]) list.reserve(most);
    }
  }

  /** For an object that it has met. */
  knowsShortestPathTo(object: Address): boolean {
    return this.inOrder === Infinity || this.objects.view().subarray(0, this.inOrder).includes(object);
  }

  /** For an object that it has met. */
  pathTo(object: Address): Path {
    const [addresses, parents] = [this.objects.view(), this.parents.items];
    const last = addresses.indexOf(object);
    let [length, first] = [1, last];
    for (; parents[first] >= 0; first = parents[first]) length++;
    const objects = new Int32Array(length);
    for (let at = last; at >= 0; at = parents[at]) objects[--length] = addresses[at];
    return {
      ...startOfPath(this.machine, this.origins[~parents[first]]),
      strength: this.weakest,
      objects,
      slotInto: (index) => this.slotBetween(objects[index - 1], objects[index]),
    };
  }

  /**
   * In a large heap nearly every read misses the caches. So each kind of read has a short loop of its own, in which
   * many misses overlap: first the headers, then the slots, then the targets' bits, and then their identities.
   */
  private scan(limit: number): void {
    const { memory, objects, shapes, weak } = this.machine;
    const { scanned, waiting, batch, edges } = this;
    const { items } = this.objects;
    // This loop only warms the caches. It stores what it reads, or the compiler would drop the reads.
    for (let index = scanned; index < limit; index++)
      batch[index - scanned] = memory.i32[(items[index] + READ_AHEAD_BYTES) >> 2];
    for (let index = scanned; index < limit; index++) batch[index - scanned] = objects.shapeOf(items[index]);
    let bytes = 0;
    for (let index = scanned; index < limit; index++) {
      const object = items[index];
      if (waiting.size > 0) waiting.get(object)?.forEach((holder) => this.followValue(holder));
      const shape = batch[index - scanned];
      if (!shapes.isKnown(shape)) continue;
      bytes += shapes.bytes(shape);
      const count = shapes.references(shape);
      const kind = weak.kindOf(shape);
      if (kind !== undefined && this.weakest < EdgeKind.Weak) {
        this.hasSkipped = true;
        if (kind === 'ephemeron') this.scanEphemeron(index);
        continue;
      }
      const first = objects.referenceSlot(object, 0);
      edges.reserve(edges.length + EDGE_INTS * count);
      const pending = edges.items;
      let end = edges.length;
      for (let slot = 0; slot < count; slot++) {
        const target = (pending[end] = memory.loadReference(first + slot * WORD_BYTES));
        pending[end + 1] = index;
        pending[end + 2] = slot;
        end += EDGE_INTS * Number(target !== NULL);
      }
      edges.length = end;
    }
    this.followEdges();
    this.scanned = limit;
    this.scannedBytes += bytes;
  }

  private followEdges(): void {
    const identities = this.machine.identities!;
    const { edges, staleSlots } = this;
    const { items, length } = edges;
    let end = 0;
    for (let at = 0; at < length; at += EDGE_INTS) {
      const target = (items[end] = items[at]);
      items[end + 1] = items[at + 1];
      items[end + 2] = items[at + 2];
      end += EDGE_INTS * Number(!this.has(target));
    }
    let areCurrent = true;
    for (let at = 0; at < end; at += EDGE_INTS) if (!identities.holdsCurrent(items[at])) areCurrent = false;
    for (let at = 0; at < end; at += EDGE_INTS) {
      if (areCurrent) this.add(items[at], items[at + 1]);
      else if (this.reach(items[at], items[at + 1])) {
        staleSlots.push(this.objects.items[items[at + 1]]);
        staleSlots.push(items[at + 2]);
      }
    }
    edges.length = 0;
  }

  /** True if the address is that of a stale copy. */
  private reach(address: Address, parent: number): boolean {
    const identities = this.machine.identities!;
    const object = identities.current(address);
    if (!identities.holdsCurrent(object)) return false;
    this.add(object, parent);
    return object !== address;
  }

  private add(object: Address, parent: number): void {
    if (this.has(object)) return;
    this.reached[object >>> 8] |= 1 << (object >> 3);
    this.objects.push(object);
    this.parents.push(parent);
  }

  private scanEphemeron(index: number): void {
    this.followEdges();
    const key = this.targetOf(this.objects.items[index], KEY);
    if ((this.whole ?? this).has(key)) return this.followValue(index);
    if (this.whole !== undefined || key === NULL) return;
    this.inOrder = Math.min(this.inOrder, this.objects.length);
    if (!this.waiting.has(key)) this.waiting.set(key, []);
    this.waiting.get(key)!.push(index);
  }

  private followValue(index: number): void {
    this.reach(this.targetOf(this.objects.items[index], VALUE), index);
  }

  private slotBetween(holder: Address, object: Address): number {
    const { objects, weak } = this.machine;
    if (this.weakest < EdgeKind.Weak && weak.kindOf(objects.shapeOf(holder)) === 'ephemeron') return VALUE;
    let slot = 0;
    while (this.targetOf(holder, slot) !== object) slot++;
    return slot;
  }

  private targetOf(holder: Address, slot: number): Address {
    const { identities, memory, objects } = this.machine;
    return identities!.current(memory.loadReference(objects.referenceSlot(holder, slot)));
  }
}
