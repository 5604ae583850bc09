import type { Boundary, Clue, CollectorInvariant } from '../collectors/invariant';
import { type Address, hex, INT_BYTES, NULL, WORD_BYTES } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import { isPoisoned } from '../heap/poison';
import type { Store } from '../heap/store';
import { violation } from '../machine/failure';
import type { Machine } from '../machine/machine';
import { ClaimChecks } from './claim-checks';
import {
  cluesToMissed,
  invariantsOf,
  NOT_FREED,
  NOT_OVERWRITTEN,
  POISON_BIT,
  STABLE_HASH,
  TO_SPACE,
  WEAK_CURRENT,
} from './invariants';
import { ShadowGraph } from './shadow-graph';
import { ShadowHeap } from './shadow-heap';
import { FIRST_SHADOW, NO_SHADOW, type Shadow } from './shadow-layout';
import { WeakChecks } from './weak-checks';

/** A reference load that may take several steps, and every value that its slot has held meanwhile. */
interface Load {
  object: Address;
  slot: Address;
  isWeak: boolean;
  readonly candidates: Address[];
}

/**
 * Checks the bytes against the script's own stores, and runs the stated invariants. It knows no collector and no fault.
 * Garbage stays garbage, so an object without a shadow is safe to free, and one prune clears a whole sweep.
 */
export class Verifier {
  readonly claims: ClaimChecks;
  readonly weak: WeakChecks;
  /** Steps that leave no other trace, counted so that a replay can find them. */
  readonly deeds: { rootScans: number; weakLoads: number; weaklyLoadedId: number };
  readonly graph: ShadowGraph;
  private readonly compacted: { cycle: number };
  private readonly heap: ShadowHeap;
  private readonly checksAt = new Map<Boundary, CollectorInvariant[]>();
  /** Empty whenever a checkpoint can be taken. */
  private readonly loads = new Set<Load>();
  /** At packet grain nothing comes between the start of a load and its end, so this one serves for all. */
  private readonly wholeLoad: Load = { object: NULL, slot: NULL, isWeak: false, candidates: [] };

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.graph = new ShadowGraph(machine, store);
    this.heap = new ShadowHeap(machine, this.graph, () =>
      this.loads.size === 0 ? [] : [...this.loads].flatMap(({ isWeak, candidates }) => (isWeak ? [] : candidates)),
    );
    this.claims = new ClaimChecks(machine, this.graph, this.heap, store);
    this.weak = new WeakChecks(machine, this, this.graph, this.heap);
    this.deeds = store.record({ rootScans: 0, weakLoads: 0, weaklyLoadedId: NO_IDENTITY });
    this.compacted = store.record({ cycle: -1 });
    store.afterLoad(() => this.loads.clear());
    for (const invariant of invariantsOf(machine.definition)) {
      for (const boundary of invariant.at ?? [])
        this.checksAt.set(boundary, [...(this.checksAt.get(boundary) ?? []), invariant]);
    }
  }

  reached(boundary: Boundary): void {
    for (const invariant of this.checksAt.get(boundary) ?? []) {
      const breach = invariant.check?.(this.machine.collector, this.heap);
      if (breach !== undefined) throw violation(invariant, breach.detail, breach);
    }
    if (boundary === 'collection-end' || boundary === 'exit') this.checkWholeHeap();
  }

  /**
   * A root or an object is about to go ahead of the other. They then disagree until the compaction is over, so this is the
   * last chance to tell the garbage from the rest.
   */
  compacting(): void {
    if (this.hasCompacted) return;
    this.compacted.cycle = this.machine.cycles.number;
    this.heap.prune();
  }

  /** Whether the latest collection has begun to slide objects. */
  get hasCompacted(): boolean {
    return this.compacted.cycle === this.machine.cycles.number;
  }

  /** The script is about to go through this reference. */
  using(object: Address): Shadow {
    const { graph } = this;
    const shadow = graph.placedAt(object);
    if (shadow === NO_SHADOW || graph.shapeOf(shadow) !== this.machine.objects.shapeOf(object)) this.misused(object);
    return shadow;
  }

  stored(object: Address, slot: Address, value: number): void {
    const { graph } = this;
    const shadow = this.using(object);
    const index = graph.indexOf(shadow, slot);
    if (index >= graph.referenceCount(shadow)) graph.setInt(shadow, index, value);
    else graph.setTarget(shadow, index, value === NULL ? NO_SHADOW : this.using(value));
    if (this.loads.size > 0) for (const load of this.loads) if (load.slot === slot) load.candidates.push(value);
  }

  swapped(object: Address, slot: Address, expected: Address, target: Address): void {
    this.compare(this.using(object), slot, expected);
    this.stored(object, slot, target);
  }

  /** For a load that is one step. */
  loaded(object: Address, slot: Address, value: number): void {
    this.compare(this.using(object), slot, value);
  }

  /** Before a reference load's barrier. */
  beginLoad(object: Address, slot: Address): Load {
    const shadow = this.using(object);
    this.checkPoison(object, slot);
    const isWeak = this.machine.weak.kindOf(this.graph.shapeOf(shadow)) !== undefined;
    if (this.machine.scheduler.atomic)
      return this.beginSteppedLoad({ object, slot, isWeak, candidates: [this.graph.expected(shadow, slot)] });
    const load = this.wholeLoad;
    load.object = object;
    load.slot = slot;
    load.isWeak = isWeak;
    return load;
  }

  endLoad(load: Load, target: Address): void {
    if (load.isWeak) this.weak.loaded(target);
    if (load !== this.wholeLoad && this.endSteppedLoad(load, target)) return;
    this.compare(this.using(load.object), load.slot, target);
  }

  hashed(object: Address, hash: number): void {
    const first = this.graph.rememberHash(this.using(object), hash);
    if (first === hash) return;
    const detail = `${this.heap.name(object)} had ${first}, and now has ${hash}`;
    throw violation(STABLE_HASH, detail, { objects: [object], clues: [{ kind: 'forward', object }] });
  }

  private beginSteppedLoad(load: Load): Load {
    this.loads.add(load);
    return load;
  }

  /** Whether the slot has held the target at some time during the load. */
  private endSteppedLoad(load: Load, target: Address): boolean {
    this.loads.delete(load);
    return load.candidates.some((candidate) => this.machine.identities!.current(candidate) === target);
  }

  /** Compares every slot of every reachable object with its shadow. No mutator may be in the middle of a store, nor any slot stale. */
  private checkWholeHeap(): void {
    const { graph } = this;
    for (const { object } of this.heap.prune()) this.using(object);
    this.weak.checkEntries();
    for (let shadow = FIRST_SHADOW; shadow < graph.end; shadow = graph.after(shadow)) this.checkObject(shadow);
  }

  private checkObject(shadow: Shadow): void {
    const { graph } = this;
    const { memory, objects, shapes } = this.machine;
    const object = graph.addressOf(shadow);
    const shape = graph.shapeOf(shadow);
    if (objects.shapeOf(object) !== shape) this.misused(object);
    const references = shapes.references(shape);
    let slot = objects.referenceSlot(object, 0);
    for (let index = 0; index < references; index++, slot += WORD_BYTES) {
      const target = memory.loadReference(slot);
      if (target !== graph.targetOf(shadow, index)) this.differs(shadow, slot, target);
      this.checkPoison(object, slot);
      const high = memory.i32[(slot >> 2) + 1];
      if (high !== 0) this.overwritten(object, `upper half of the slot at ${hex(slot)}`, slot + INT_BYTES, high, 0);
    }
    for (let index = references, end = references + shapes.ints(shape); index < end; index++, slot += INT_BYTES)
      if (memory.i32[slot >> 2] !== graph.intOf(shadow, index)) this.differs(shadow, slot, memory.i32[slot >> 2]);
  }

  private misused(object: Address): never {
    const { graph, machine } = this;
    const shadow = graph.at(object);
    if (shadow === NO_SHADOW) {
      const detail = `the script holds ${hex(object)}, where no object starts`;
      throw violation(NOT_FREED, detail, { objects: [object], clues: [{ kind: 'free', object }] });
    }
    if (graph.addressOf(shadow) !== object) {
      const detail = `it holds ${hex(object)}, the old address of ${this.heap.name(graph.addressOf(shadow))}`;
      throw violation(TO_SPACE, detail, { objects: [object], clues: [{ kind: 'forward', object }] });
    }
    const [actual, expected] = [machine.objects.shapeOf(object), graph.shapeOf(shadow)];
    this.overwritten(object, 'shape id', object + machine.objects.model.shapeOffset, actual, expected);
  }

  /** A script with raw accesses breaks this on purpose, and is stopped when it matters. */
  private checkPoison(object: Address, slot: Address): void {
    const { memory, raw } = this.machine;
    const word = memory.i32[slot >> 2];
    if (isPoisoned(word) !== memory.poisons && raw === undefined) this.mispoisoned(object, slot, word);
  }

  private mispoisoned(object: Address, slot: Address, word: number): never {
    throw violation(POISON_BIT, `the slot at ${hex(slot)} in ${this.heap.name(object)} holds ${hex(word)}`, {
      objects: [object],
      clues: [
        { kind: 'allocate', object },
        { kind: 'word', address: slot },
      ],
    });
  }

  private compare(shadow: Shadow, slot: Address, actual: number): void {
    if (actual !== this.graph.expected(shadow, slot)) this.differs(shadow, slot, actual);
  }

  private differs(shadow: Shadow, slot: Address, actual: number): never {
    const { graph, machine } = this;
    const expected = graph.expected(shadow, slot);
    const owner = graph.addressOf(shadow);
    const part = `slot at ${hex(slot)}`;
    const isReference = graph.indexOf(shadow, slot) < graph.referenceCount(shadow);
    const isStale = isReference && actual !== NULL && graph.formerAddressOf(graph.at(expected)) === actual;
    if (!isStale) this.overwritten(owner, part, slot, actual, expected);
    const detail = `in ${this.heap.name(owner)}, the ${part} holds ${hex(actual)}, the old address of ${this.heap.name(expected)}`;
    const isWeak = machine.weak.kindOf(graph.shapeOf(shadow)) !== undefined;
    throw violation(isWeak ? WEAK_CURRENT : TO_SPACE, detail, {
      objects: [owner, expected],
      clues: [...cluesToMissed({ owner, slot }), { kind: 'slide', address: actual }],
    });
  }

  private overwritten(object: Address, part: string, address: Address, actual: number, expected: number): never {
    const detail = `in ${this.heap.name(object)}, the ${part} reads ${hex(actual)} and should read ${hex(expected)}`;
    // A store that never reached the word is to blame if it is the later.
    const clues: Clue[] = [
      { kind: 'word', address },
      { kind: 'store', object, slot: address },
    ];
    throw violation(NOT_OVERWRITTEN, detail, { objects: [object], clues });
  }
}
