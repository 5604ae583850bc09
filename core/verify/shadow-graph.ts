import { type Address, INT_BYTES, NULL, WORD_BYTES } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import { KEY, VALUE } from '../weak/ephemerons';
import { OutsideSlots } from './outside-slots';

/** Where a shadow object starts in the arena. */
export type Shadow = number;
export const NO_SHADOW: Shadow = 0;

// A shadow object: these ints, a Shadow for each reference slot, then the int slots.
const ADDRESS = 0;
const FORMER_ADDRESS = 1;
const SHAPE = 2;
const HASHED = 3;
const HASH = 4;
const SLOTS = 5;

const FIRST_PRUNE_INTS = 2 ** 20;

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
  private readonly arena: IntList;
  /** For each word of the heap, the shadow of the object that covers it. */
  private readonly covering: Int32Array;
  /** The last prune left the shadows in order of strength, and those from `newFrom` on are newer. */
  private readonly state: { finalFrom: number; weakFrom: number; newFrom: number; pruneAt: number };

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.handles = new OutsideSlots(store);
    this.finalizable = new OutsideSlots(store);
    this.arena = store.list();
    this.arena.push(0);
    this.covering = machine.memory.sideTable(Int32Array);
    this.state = store.record({ finalFrom: 1, weakFrom: 1, newFrom: 1, pruneAt: FIRST_PRUNE_INTS });
  }

  get isDueForPruning(): boolean {
    return this.arena.length > this.state.pruneAt;
  }

  add(object: Address, shape: number): void {
    const shadow = this.arena.extend(this.intsFor(shape));
    const { items } = this.arena;
    items[shadow + ADDRESS] = object;
    items[shadow + SHAPE] = shape;
    this.cover(object, shape, shadow);
  }

  /** The shadow of the object that starts at the address, or did before it was forwarded. */
  at(address: Address): Shadow {
    const object = this.machine.identities!.current(address);
    const shadow = this.covering[object >> 3] ?? NO_SHADOW;
    return shadow !== NO_SHADOW && this.addressOf(shadow) === object ? shadow : NO_SHADOW;
  }

  /** Gives the shadow of another object that is in the way, and then does not move it. */
  move(shadow: Shadow, to: Address): Shadow {
    const shape = this.shapeOf(shadow);
    this.cover(this.addressOf(shadow), shape, NO_SHADOW);
    const obstacle = this.overlapping(to, to + this.machine.shapes.bytes(shape));
    if (obstacle === NO_SHADOW) {
      this.arena.items[shadow + FORMER_ADDRESS] = this.addressOf(shadow);
      this.arena.items[shadow + ADDRESS] = to;
    }
    this.cover(this.addressOf(shadow), shape, shadow);
    return obstacle;
  }

  /** A shadow whose object has a byte in the range. It looks through the range or the shadows, whichever is less. */
  overlapping(start: Address, end: Address): Shadow {
    if ((end - start) >> 3 > this.arena.length) {
      return this.find((shadow) => {
        const object = this.addressOf(shadow);
        const isPlaced = this.covering[object >> 3] === shadow;
        return isPlaced && object < end && object + this.machine.shapes.bytes(this.shapeOf(shadow)) > start;
      });
    }
    for (let word = start >> 3; word < end >> 3; word++)
      if (this.covering[word] !== NO_SHADOW) return this.covering[word];
    return NO_SHADOW;
  }

  addressOf(shadow: Shadow): Address {
    return shadow === NO_SHADOW ? NULL : this.arena.items[shadow + ADDRESS];
  }

  /** Where it was before its last move, or NULL. */
  formerAddressOf(shadow: Shadow): Address {
    return shadow === NO_SHADOW ? NULL : this.arena.items[shadow + FORMER_ADDRESS];
  }

  targetOf(shadow: Shadow, index: number): Address {
    return this.addressOf(this.arena.items[shadow + SLOTS + index]);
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

  isReferenceSlot(shadow: Shadow, slot: Address): boolean {
    return this.offsetInBody(shadow, slot) < this.machine.shapes.references(this.shapeOf(shadow)) * WORD_BYTES;
  }

  /** What the slot should hold: an int, or the address of a reference's target. */
  expected(shadow: Shadow, slot: Address): number {
    const value = this.arena.items[this.indexOf(shadow, slot)];
    return this.isReferenceSlot(shadow, slot) ? this.addressOf(value) : value;
  }

  store(shadow: Shadow, slot: Address, value: number): void {
    this.arena.items[this.indexOf(shadow, slot)] = this.isReferenceSlot(shadow, slot) ? this.at(value) : value;
  }

  /** As of the last prune. */
  wasWeakerThan(shadow: Shadow, strength: Strength): boolean {
    const { finalFrom, weakFrom, newFrom } = this.state;
    return shadow >= (strength === Strength.Strong ? finalFrom : weakFrom) && shadow < newFrom;
  }

  /** The script has loaded a weak slot, so what the last prune found to be only weakly reachable may no longer be. */
  forgetWeakness(): void {
    this.state.finalFrom = this.state.weakFrom = this.state.newFrom;
  }

  forEach(visit: (shadow: Shadow) => void): void {
    for (let shadow = 1; shadow < this.arena.length; shadow += this.intsFor(this.shapeOf(shadow))) visit(shadow);
  }

  find(test: (shadow: Shadow) => boolean): Shadow {
    for (let shadow = 1; shadow < this.arena.length; shadow += this.intsFor(this.shapeOf(shadow)))
      if (test(shadow)) return shadow;
    return NO_SHADOW;
  }

  /** Keeps only what can be got hold of, by copying: from the roots, from finalizers, and last through weak entries. */
  prune(roots: readonly Shadow[]): void {
    const { shapes, weak } = this.machine;
    this.forEach((shadow) => this.cover(this.addressOf(shadow), this.shapeOf(shadow), NO_SHADOW));
    const old = this.arena.save();
    const { items } = this.arena;
    let end = 1;
    // The values of ephemerons whose keys have yet to be copied, and those keys once they have been. All are old places.
    const valuesOf = new Map<Shadow, Shadow[]>();
    const reachedKeys: Shadow[] = [];

    // A copied shadow's old SHAPE holds its new place, negated.
    const copy = (shadow: Shadow): Shadow => {
      if (shadow === NO_SHADOW) return NO_SHADOW;
      const shape = old[shadow + SHAPE];
      if (shape < 0) return -shape;
      const place = end;
      for (let index = shadow, stop = shadow + this.intsFor(shape); index < stop;) items[end++] = old[index++];
      old[shadow + SHAPE] = -place;
      this.cover(items[place + ADDRESS], shape, place);
      if (valuesOf.has(shadow)) reachedKeys.push(shadow);
      return place;
    };
    const weakSlots: number[] = [];
    let scanned = 1;
    const scan = (): void => {
      for (; scanned < end; scanned += this.intsFor(items[scanned + SHAPE])) {
        const shape = items[scanned + SHAPE];
        const kind = weak.kindOf(shape);
        const first = scanned + SLOTS;
        for (let index = first; index < first + shapes.references(shape); index++) {
          if (kind === undefined) items[index] = copy(items[index]);
          else weakSlots.push(index);
        }
        if (kind !== 'ephemeron') continue;
        const [key, value] = [items[first + KEY], items[first + VALUE]];
        if (key === NO_SHADOW) continue;
        if (old[key + SHAPE] < 0) copy(value);
        else if (valuesOf.has(key)) valuesOf.get(key)!.push(value);
        else valuesOf.set(key, [value]);
      }
    };
    const close = (): void => {
      for (scan(); reachedKeys.length > 0; scan()) for (const value of valuesOf.get(reachedKeys.pop()!)!) copy(value);
    };
    const copyAll = (shadows: Int32Array): void => shadows.forEach((shadow, index) => (shadows[index] = copy(shadow)));

    roots.forEach(copy);
    close();
    this.state.finalFrom = end;
    copyAll(this.finalizable.shadows.view());
    close();
    this.state.weakFrom = end;
    copyAll(this.handles.shadows.view());
    scan();
    for (const index of weakSlots) {
      items[index] = copy(items[index]);
      scan();
    }
    this.arena.length = this.state.newFrom = end;
    this.state.pruneAt = Math.max(FIRST_PRUNE_INTS, 2 * end);
  }

  private cover(object: Address, shape: number, shadow: Shadow): void {
    const end = (object + this.machine.shapes.bytes(shape)) >> 3;
    for (let word = object >> 3; word < end; word++) this.covering[word] = shadow;
  }

  private intsFor(shape: number): number {
    return SLOTS + this.machine.shapes.references(shape) + this.machine.shapes.ints(shape);
  }

  private offsetInBody(shadow: Shadow, slot: Address): number {
    return slot - this.machine.objects.referenceSlot(this.addressOf(shadow), 0);
  }

  private indexOf(shadow: Shadow, slot: Address): number {
    const offset = this.offsetInBody(shadow, slot);
    const references = this.machine.shapes.references(this.shapeOf(shadow));
    const index = this.isReferenceSlot(shadow, slot) ? offset / WORD_BYTES : offset / INT_BYTES - references;
    return shadow + SLOTS + index;
  }
}
