import { type Address, NULL } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Shapes } from '../heap/shapes';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import { kindOfType } from '../weak/reference-kinds';
import { OutsideSlots } from './outside-slots';
import {
  ADDRESS,
  FIRST_SHADOW,
  FORMER_ADDRESS,
  HASH,
  HASHED,
  intsFor,
  NO_SHADOW,
  type Shadow,
  SHAPE,
  SLOTS,
} from './shadow-layout';
import { Survivors } from './survivors';

/** With no collection, a prune is due once the arena is this large, and so many times what the last prune kept. */
const FIRST_PRUNE_INTS = 2 ** 20;
const GROWTH = 3;
/** A search goes through this much garbage sooner than a prune gets rid of it. */
const FEW_INTS = 2 ** 14;

export enum Strength {
  Strong,
  /** Strongly reachable, or else from an object that has a finalizer. */
  Finalizer,
}

/**
 * What the script has stored, kept outside the heap and in no collector's layout.
 * Invariant: every object that the script can still get hold of has a shadow. Garbage keeps one until the next prune.
 */
export class ShadowGraph {
  /** By handle, and by the number of a finalizer's registration. */
  readonly handles: OutsideSlots;
  readonly finalizable: OutsideSlots;
  readonly arena: IntList;
  /** For each word of the heap, the shadow of the object that covers it. */
  readonly covering: Int32Array;
  /** The last prune left the shadows in order of strength, and those from `newFrom` on are newer. */
  private readonly state: { finalFrom: number; weakFrom: number; newFrom: number; pruneAt: number };
  private readonly seen: { weakSlots: boolean };
  private readonly shapes: Shapes;
  private readonly headerBytes: number;
  /** A prune copies into this, and back. */
  private spare = new Int32Array();
  /** The roots of the last prune, until a reference is stored. Pruning again from the same would change nothing. */
  private prunedFrom: readonly Shadow[] | undefined = undefined;

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.shapes = machine.shapes;
    this.headerBytes = machine.objects.model.headerBytes;
    this.handles = new OutsideSlots(store, () => this.changed());
    this.finalizable = new OutsideSlots(store, () => this.changed());
    this.arena = store.list();
    this.arena.push(0);
    this.covering = machine.memory.sideTable(Int32Array);
    this.state = store.record({ finalFrom: 1, weakFrom: 1, newFrom: 1, pruneAt: FIRST_PRUNE_INTS });
    this.seen = store.record({ weakSlots: false });
    store.afterLoad(() => this.changed());
  }

  get isDueForPruning(): boolean {
    return this.arena.length > this.state.pruneAt;
  }

  /** Whether so much is new since the last prune that a search of every shadow had better prune first. */
  get isMostlyNew(): boolean {
    const { length } = this.arena;
    return length > FEW_INTS && length > 2 * this.state.newFrom;
  }

  /** False until the script makes a reference object or an ephemeron. */
  get mayHaveWeakSlots(): boolean {
    return this.seen.weakSlots;
  }

  /** The shadows run from FIRST_SHADOW up to here. */
  get end(): Shadow {
    return this.arena.length;
  }

  after(shadow: Shadow): Shadow {
    return shadow + intsFor(this.shapes, this.shapeOf(shadow));
  }

  add(object: Address, shape: number): void {
    const { arena, shapes } = this;
    const shadow = arena.length;
    const end = shadow + intsFor(shapes, shape);
    arena.reserve(end);
    arena.length = end;
    const { items } = arena;
    for (let index = shadow + FORMER_ADDRESS; index < end; index++) items[index] = 0;
    items[shadow + ADDRESS] = object;
    items[shadow + SHAPE] = shape;
    this.cover(object, shape, shadow);
    if (kindOfType(shapes.type(shape)) !== undefined) this.seen.weakSlots = true;
  }

  /** The shadow of the object that starts at the address now. */
  placedAt(object: Address): Shadow {
    const shadow = this.covering[object >> 3] | 0;
    return this.arena.items[shadow + ADDRESS] === object ? shadow : NO_SHADOW;
  }

  /** The shadow of the object that starts at the address, or did before it was forwarded. */
  at(address: Address): Shadow {
    return this.placedAt(address) || this.placedAt(this.machine.identities!.current(address));
  }

  /** Gives the shadow of another object that is in the way, and then does not move it. */
  move(shadow: Shadow, to: Address): Shadow {
    const shape = this.shapeOf(shadow);
    this.cover(this.addressOf(shadow), shape, NO_SHADOW);
    const obstacle = this.overlapping(to, to + this.shapes.bytes(shape));
    if (obstacle === NO_SHADOW) {
      this.arena.items[shadow + FORMER_ADDRESS] = this.addressOf(shadow);
      this.arena.items[shadow + ADDRESS] = to;
    }
    this.cover(this.addressOf(shadow), shape, shadow);
    return obstacle;
  }

  /** A shadow whose object has a byte in the range. It looks through the range or the shadows, whichever is less. */
  overlapping(start: Address, end: Address): Shadow {
    if ((end - start) >> 3 > this.arena.length) return this.searchOverlapping(start, end);
    const { covering } = this;
    for (let word = start >> 3; word < end >> 3; word++) if (covering[word] !== NO_SHADOW) return covering[word];
    return NO_SHADOW;
  }

  addressOf(shadow: Shadow): Address {
    return this.arena.items[shadow + ADDRESS];
  }

  /** Where it was before its last move, or NULL. */
  formerAddressOf(shadow: Shadow): Address {
    return shadow === NO_SHADOW ? NULL : this.arena.items[shadow + FORMER_ADDRESS];
  }

  targetOf(shadow: Shadow, index: number): Address {
    return this.addressOf(this.arena.items[shadow + SLOTS + index]);
  }

  /** `index` counts the reference slots too. */
  intOf(shadow: Shadow, index: number): number {
    return this.arena.items[shadow + SLOTS + index];
  }

  setTarget(shadow: Shadow, index: number, target: Shadow): void {
    this.arena.items[shadow + SLOTS + index] = target;
    this.changed();
  }

  setInt(shadow: Shadow, index: number, value: number): void {
    this.arena.items[shadow + SLOTS + index] = value;
  }

  shapeOf(shadow: Shadow): number {
    return this.arena.items[shadow + SHAPE];
  }

  /** The first hash that the object was given, which becomes `hash` if it has none yet. */
  rememberHash(shadow: Shadow, hash: number): number {
    const { items } = this.arena;
    if (items[shadow + HASHED] === 0) items.set([1, hash], shadow + HASHED);
    return items[shadow + HASH];
  }

  referenceCount(shadow: Shadow): number {
    return this.shapes.references(this.shapeOf(shadow));
  }

  /** The reference slots come first, and then the int slots. */
  indexOf(shadow: Shadow, slot: Address): number {
    const offset = slot - this.addressOf(shadow) - this.headerBytes;
    const references = this.referenceCount(shadow);
    return offset >> 3 < references ? offset >> 3 : (offset >> 2) - references;
  }

  /** What the slot should hold: an int, or the address of a reference's target. */
  expected(shadow: Shadow, slot: Address): number {
    const index = this.indexOf(shadow, slot);
    return index < this.referenceCount(shadow) ? this.targetOf(shadow, index) : this.intOf(shadow, index);
  }

  /** As of the last prune. */
  wasWeakerThan(shadow: Shadow, strength: Strength): boolean {
    const { finalFrom, weakFrom, newFrom } = this.state;
    return shadow >= (strength === Strength.Strong ? finalFrom : weakFrom) && shadow < newFrom;
  }

  /** The script has loaded a weak slot, so what the last prune found to be only weakly reachable may no longer be. */
  forgetWeakness(): void {
    this.state.finalFrom = this.state.weakFrom = this.state.newFrom;
    this.changed();
  }

  /** Keeps only what can be got hold of, by copying: from the roots, from finalizers, and last through weak entries. */
  prune(roots: readonly Shadow[]): void {
    const { arena, state, prunedFrom } = this;
    const isSame = prunedFrom?.length === roots.length && roots.every((root, index) => root === prunedFrom[index]);
    if (isSame && arena.length === state.newFrom) return;
    if (this.spare.length < arena.length) this.spare = new Int32Array(2 * arena.length);
    const survivors = new Survivors(this.shapes, arena.items, this.spare);
    const kept = roots.map((root) => survivors.keep(root));
    survivors.close();
    state.finalFrom = survivors.end;
    survivors.keepAll(this.finalizable.shadows.view());
    survivors.close();
    state.weakFrom = survivors.end;
    survivors.keepAll(this.handles.shadows.view());
    survivors.closeWeakly();

    this.coverSurvivors();
    arena.items.set(this.spare.subarray(0, survivors.end));
    arena.length = state.newFrom = survivors.end;
    state.pruneAt = Math.max(FIRST_PRUNE_INTS, GROWTH * survivors.end);
    this.prunedFrom = kept;
  }

  private changed(): void {
    this.prunedFrom = undefined;
  }

  /** Once they have been copied: each survivor's words get its new place, and the garbage's get none. */
  private coverSurvivors(): void {
    const { spare, shapes } = this;
    const { items, length } = this.arena;
    for (let shadow = FIRST_SHADOW; shadow < length;) {
      const word = items[shadow + SHAPE];
      const shape = word < 0 ? spare[SHAPE - word] : word;
      this.cover(items[shadow + ADDRESS], shape, word < 0 ? -word : NO_SHADOW);
      shadow += intsFor(shapes, shape);
    }
  }

  private searchOverlapping(start: Address, end: Address): Shadow {
    for (let shadow = FIRST_SHADOW; shadow < this.end; shadow = this.after(shadow)) {
      const object = this.addressOf(shadow);
      const isPlaced = this.covering[object >> 3] === shadow;
      if (isPlaced && object < end && object + this.shapes.bytes(this.shapeOf(shadow)) > start) return shadow;
    }
    return NO_SHADOW;
  }

  private cover(object: Address, shape: number, shadow: Shadow): void {
    const { covering } = this;
    const end = (object + this.shapes.bytes(shape)) >> 3;
    for (let word = object >> 3; word < end; word++) covering[word] = shadow;
  }
}
