import { type Address, NULL, WORD_BYTES } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import { IntList } from '../heap/int-list';
import type { Machine } from '../machine/machine';
import type { Root } from '../machine/roots';
import { KEY, VALUE } from '../weak/ephemerons';

export const FROM_ROOT = -1;
export const NOT_FOUND = -1;

/**
 * A breadth-first search of a machine's heap that ends as soon as it finds what it is after. Objects are numbered in
 * the order in which it meets them. Starting afresh costs nothing, however large the last search was.
 */
export class HeapSearch {
  readonly addresses = new IntList();
  /** For each object, the number of the one that led to it and the slot there; or FROM_ROOT and the root's index. */
  readonly parents = new IntList();
  readonly slots = new IntList();
  /** For an ephemeron's value, the number of its key. */
  readonly keys = new Map<number, number>();
  roots: Root[] = [];
  /** By `address >> 3`. An entry counts only if `addresses` agrees with it. */
  private readonly numbers: Int32Array;
  private scanned = 0;

  constructor(private readonly machine: Machine) {
    this.numbers = new Int32Array(machine.memory.size / WORD_BYTES);
  }

  /** The number of the nearest strongly reachable object that is accepted, or NOT_FOUND. */
  find(accepts: (id: number) => boolean): number {
    const { addresses, machine } = this;
    const { objects, shapes, weak, identities } = machine;
    addresses.length = this.parents.length = this.slots.length = 0;
    this.keys.clear();
    this.roots = machine.roots();
    this.roots.forEach(({ object }, index) => this.meet(object, FROM_ROOT, index));
    /** By key, the ephemerons that were met before it. */
    const waiting = new Map<Address, number[]>();
    for (this.scanned = 0; this.scanned < addresses.length; this.scanned++) {
      const number = this.scanned;
      const object = addresses.items[number];
      if (accepts(identities!.idAt(object))) return number;
      const shape = objects.shapeOf(object);
      if (!shapes.isKnown(shape)) continue;
      const kind = weak.kindOf(shape);
      if (kind === undefined) this.meetTargets(number);
      if (kind === 'ephemeron') {
        const key = this.target(object, KEY);
        if (this.hasMet(key)) this.meetValue(number, this.numbers[key >> 3]);
        else if (waiting.has(key)) waiting.get(key)!.push(number);
        else waiting.set(key, [number]);
      }
      if (waiting.size > 0) for (const ephemeron of waiting.get(object) ?? []) this.meetValue(ephemeron, number);
    }
    return NOT_FOUND;
  }

  /** After `find` has failed: whether weak slots, weak handles or finalizers lead to the object. */
  findsWeakly(id: number): boolean {
    const { addresses, machine } = this;
    const { objects, weak, identities } = machine;
    for (let number = 0; number < this.scanned; number++) {
      if (weak.kindOf(objects.shapeOf(addresses.items[number])) !== undefined) this.meetTargets(number);
    }
    for (const table of [weak.finalizers, ...Object.values(weak.tables)]) {
      for (const { object } of table.entries()) this.meet(object, FROM_ROOT, 0);
    }
    for (; this.scanned < addresses.length; this.scanned++) {
      if (identities!.idAt(addresses.items[this.scanned]) === id) return true;
      this.meetTargets(this.scanned);
    }
    return false;
  }

  /** Where the object is now that the slot leads to. */
  target(object: Address, slot: number): Address {
    const { memory, objects, identities } = this.machine;
    return identities!.current(memory.loadReference(objects.referenceSlot(object, slot)));
  }

  private meetTargets(number: number): void {
    const { objects, shapes } = this.machine;
    const object = this.addresses.items[number];
    const shape = objects.shapeOf(object);
    const count = shapes.isKnown(shape) ? shapes.references(shape) : 0;
    for (let slot = 0; slot < count; slot++) this.meet(this.target(object, slot), number, slot);
  }

  private meetValue(ephemeron: number, key: number): void {
    if (this.meet(this.target(this.addresses.items[ephemeron], VALUE), ephemeron, VALUE))
      this.keys.set(this.addresses.length - 1, key);
  }

  private hasMet(object: Address): boolean {
    const number = this.numbers[object >> 3];
    return number < this.addresses.length && this.addresses.items[number] === object;
  }

  /** True if the address is that of an object not met before. */
  private meet(address: Address, parent: number, slot: number): boolean {
    if (address === NULL) return false;
    const identities = this.machine.identities!;
    const object = identities.current(address);
    if (identities.idAt(object) === NO_IDENTITY || this.hasMet(object)) return false;
    this.numbers[object >> 3] = this.addresses.length;
    this.addresses.push(object);
    this.parents.push(parent);
    this.slots.push(slot);
    return true;
  }
}
