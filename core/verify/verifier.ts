import { type Address, hex, INT_BYTES, NULL, WORD_BYTES } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import { isPoisoned } from '../heap/poison';
import type { Store } from '../heap/store';
import { violation } from '../machine/failure';
import type { Machine } from '../machine/machine';
import { describeRoot } from '../machine/roots';
import { NO_SHADOW, type Shadow, ShadowGraph, Strength } from './shadow-graph';
import { WeakChecks } from './weak-checks';

const NOT_FREED = 'no reachable object is freed';
const NOT_OVERWRITTEN = 'no reachable object is overwritten';

/** A reference load that may take several steps, and every value that its slot has held meanwhile. */
export interface Load {
  readonly object: Address;
  readonly slot: Address;
  readonly isWeak: boolean;
  readonly candidates: Address[];
}

/**
 * Checks what the collector claims, and the bytes, against the script's own stores. It knows no collector.
 * Garbage stays garbage, so an object without a shadow is safe to free, and one prune clears a whole sweep.
 */
export class Verifier {
  readonly weak: WeakChecks;
  private readonly graph: ShadowGraph;
  /** 1 where an object has been destroyed, and nothing has been allocated since. */
  private readonly destroyed: Uint16Array;
  /** Empty whenever a checkpoint can be taken. */
  private readonly loads = new Set<Load>();

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.graph = new ShadowGraph(machine, store);
    this.weak = new WeakChecks(machine, this, this.graph);
    this.destroyed = machine.memory.sideTable(Uint16Array);
    store.afterLoad(() => this.loads.clear());
  }

  allocating(object: Address, shape: number, id: number): void {
    if (this.graph.isDueForPruning) this.prune();
    const end = object + this.machine.shapes.bytes(shape);
    this.forbidReachable(object, end, NOT_OVERWRITTEN, `#${id} is allocated at ${hex(object)}, over`);
    this.graph.add(object, shape, id);
    this.destroyed[object >> 3] = 0;
  }

  copying(start: Address, end: Address): void {
    this.forbidReachable(start, end, NOT_OVERWRITTEN, `an object is copied to ${hex(start)}, over`);
  }

  moving(from: Address, to: Address): void {
    const identities = this.machine.identities!;
    if (identities.isStale(from) || identities.idAt(from) === NO_IDENTITY) {
      const what = identities.isStale(from)
        ? `was forwarded to ${hex(identities.current(from))} already`
        : 'holds no object';
      throw violation('an object has one surviving copy', `${hex(from)} is forwarded to ${hex(to)}, but ${what}`, from);
    }
    this.destroyed[to >> 3] = 0;
    const shadow = this.graph.at(from);
    const obstacle = shadow === NO_SHADOW ? NO_SHADOW : this.graph.move(shadow, to);
    if (obstacle !== NO_SHADOW)
      throw violation(NOT_OVERWRITTEN, `${this.name(shadow)} moves over ${this.name(obstacle)}`, to);
  }

  freeing(start: Address, end: Address): void {
    this.forbidReachable(start, end, NOT_FREED, 'the collector frees');
  }

  destroying(object: Address): void {
    this.forbidReachable(object, object + WORD_BYTES, 'no reachable object is destroyed', 'the collector destroys');
    const { objects, shapes } = this.machine;
    const shape = objects.shapeOf(object);
    if (this.destroyed[object >> 3] !== 0 || !shapes.isKnown(shape) || !shapes.isDestructible(shape)) {
      const detail = `${hex(object)} holds no object that is waiting for one`;
      throw violation('a destructor runs once, and only on a constructed object', detail, object);
    }
    this.destroyed[object >> 3] = 1;
  }

  calledDead(address: Address): void {
    if (!this.isReachable(address, Strength.Strong)) return;
    const detail = `isLive is false for ${this.name(this.graph.at(address))}`;
    throw violation('no reachable object is called dead', detail, address);
  }

  /** The script is about to go through this reference. */
  using(object: Address): Shadow {
    const shadow = this.graph.at(object);
    if (shadow === NO_SHADOW)
      throw violation(NOT_FREED, `the script holds ${hex(object)}, where no object starts`, object);
    if (this.graph.addressOf(shadow) !== object) {
      throw violation(
        'the script never uses a stale copy',
        `it holds ${hex(object)}, the old address of ${this.name(shadow)}`,
        object,
      );
    }
    const [actual, expected] = [this.machine.objects.shapeOf(object), this.graph.shapeOf(shadow)];
    if (actual !== expected) this.mismatch(shadow, 'shape id', actual, expected);
    return shadow;
  }

  stored(object: Address, slot: Address, value: number): void {
    const shadow = this.using(object);
    if (value !== NULL && this.graph.isReferenceSlot(shadow, slot)) this.using(value);
    this.graph.store(shadow, slot, value);
    for (const load of this.loads) if (load.slot === slot) load.candidates.push(value);
  }

  swapped(object: Address, slot: Address, expected: Address, target: Address): void {
    this.compare(this.using(object), slot, expected);
    this.stored(object, slot, target);
  }

  loadedInt(object: Address, slot: Address, value: number): void {
    this.compare(this.using(object), slot, value);
  }

  beginLoad(object: Address, slot: Address): Load {
    const shadow = this.using(object);
    const isWeak = this.machine.weak.kindOf(this.graph.shapeOf(shadow)) !== undefined;
    const load = { object, slot, isWeak, candidates: [this.graph.expected(shadow, slot)] };
    this.loads.add(load);
    return load;
  }

  endLoad(load: Load, target: Address): void {
    this.loads.delete(load);
    if (load.isWeak) this.graph.forgetWeakness();
    const identities = this.machine.identities!;
    if (load.candidates.some((candidate) => identities.current(candidate) === target)) return;
    this.compare(this.using(load.object), load.slot, target);
  }

  hashed(object: Address, hash: number): void {
    const shadow = this.using(object);
    const first = this.graph.rememberHash(shadow, hash);
    if (first !== hash)
      throw violation('a hash never changes', `${this.name(shadow)} had ${first}, and now has ${hash}`, object);
  }

  /** Compares every slot of every reachable object with its shadow. No mutator may be in the middle of a store, nor any slot stale. */
  checkWholeHeap(): void {
    const { memory, objects, shapes } = this.machine;
    this.prune();
    for (const { object } of this.machine.roots()) if (object !== NULL) this.using(object);
    this.weak.checkEntries();
    this.graph.forEach((shadow) => {
      const object = this.graph.addressOf(shadow);
      const shape = this.graph.shapeOf(this.using(object));
      let slot = objects.referenceSlot(object, 0);
      for (let left = shapes.references(shape); left > 0; left--, slot += WORD_BYTES) {
        this.compare(shadow, slot, memory.loadReference(slot));
        if (this.machine.raw === undefined && isPoisoned(memory.i32[slot >> 2]) !== memory.poisons) {
          throw violation(
            'every reference in the heap is poisoned, or none is',
            `the slot at ${hex(slot)} in ${this.name(shadow)}`,
            object,
          );
        }
        const high = memory.i32[(slot >> 2) + 1];
        if (high !== 0) this.mismatch(shadow, `upper half of the slot at ${hex(slot)}`, high, 0);
      }
      for (let left = shapes.ints(shape); left > 0; left--, slot += INT_BYTES)
        this.compare(shadow, slot, memory.i32[slot >> 2]);
    });
  }

  isReachable(object: Address, strength: Strength): boolean {
    const mayBe = (): boolean => {
      const shadow = this.graph.at(object);
      return shadow !== NO_SHADOW && !this.graph.wasWeakerThan(shadow, strength);
    };
    if (!mayBe()) return false;
    this.prune();
    return mayBe();
  }

  name(shadow: Shadow): string {
    return `#${this.graph.idOf(shadow)} at ${hex(this.graph.addressOf(shadow))}`;
  }

  private compare(shadow: Shadow, slot: Address, actual: number): void {
    const expected = this.graph.expected(shadow, slot);
    if (actual !== expected) this.mismatch(shadow, `slot at ${hex(slot)}`, actual, expected);
  }

  private mismatch(shadow: Shadow, part: string, actual: number, expected: number): never {
    const detail = `in ${this.name(shadow)}, the ${part} reads ${hex(actual)} and should read ${hex(expected)}`;
    throw violation(NOT_OVERWRITTEN, detail, this.graph.addressOf(shadow));
  }

  private forbidReachable(start: Address, end: Address, invariant: string, deed: string): void {
    if (this.graph.overlapping(start, end) === NO_SHADOW) return;
    this.prune();
    const shadow = this.graph.overlapping(start, end);
    if (shadow !== NO_SHADOW) throw violation(invariant, `${deed} ${this.name(shadow)}`, this.graph.addressOf(shadow));
  }

  private prune(): void {
    const roots = this.machine.roots().filter(({ object }) => object !== NULL);
    const lost = roots.find(({ object }) => this.graph.at(object) === NO_SHADOW);
    if (lost !== undefined) {
      const detail = `${describeRoot(this.machine.program, lost)} holds ${hex(lost.word)}, where there is no object`;
      throw violation(NOT_FREED, detail, lost.object);
    }
    const loading = [...this.loads].flatMap(({ isWeak, candidates }) => (isWeak ? [] : candidates));
    this.graph.prune([...roots.map(({ object }) => object), ...loading].map((object) => this.graph.at(object)));
  }
}
