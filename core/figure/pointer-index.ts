import type { HeapView } from '../collectors/view';
import { type Address, NULL, WORD_BYTES } from '../heap/address';
import { type Identities, NO_IDENTITY } from '../heap/identities';
import { IntList } from '../heap/int-list';
import type { Machine } from '../machine/machine';

const END = 0;

/** Every object that has not been freed, garbage included, and the pointers between them. Good for one stop. */
export class PointerIndex {
  /** At their current addresses. */
  readonly objects = new IntList();
  private readonly identities: Identities;
  /** By `address >> 3` of an object: its stale copy, and the first link in the chain of those that point to it. */
  private readonly staleCopies: Int32Array;
  private readonly firstLink: Int32Array;
  /** Pairs of a holder and the next link. */
  private readonly links = new IntList();

  constructor(
    private readonly machine: Machine,
    view: HeapView,
  ) {
    const identities = (this.identities = machine.identities!);
    this.staleCopies = new Int32Array(machine.memory.size / WORD_BYTES);
    this.firstLink = new Int32Array(machine.memory.size / WORD_BYTES);
    this.links.extend(2);
    for (const start of view.spaces().flatMap(({ blocks }) => blocks)) {
      const end = start + view.blockContaining(start)!.bytes;
      for (let at = identities.firstIn(start, end); at !== NULL; at = identities.firstIn(at + WORD_BYTES, end)) {
        if (identities.isStale(at)) this.staleCopies[identities.current(at) >> 3] = at;
        else this.add(at);
      }
    }
  }

  /** NULL if it has none. */
  staleCopyOf(object: Address): Address {
    return this.staleCopies[object >> 3];
  }

  /** The current address of the object that a pointer leads to, or NULL. */
  resolve(pointer: Address): Address {
    const object = this.identities.current(pointer);
    return this.identities.idAt(object) === NO_IDENTITY ? NULL : object;
  }

  /** An object comes once for each slot, here and in `holders`. */
  *targets(object: Address): Generator<Address> {
    for (let slot = 0, count = this.slotCount(object); slot < count; slot++) {
      const target = this.resolve(this.load(object, slot));
      if (target !== NULL) yield target;
    }
  }

  *holders(object: Address): Generator<Address> {
    const { items } = this.links;
    for (let link = this.firstLink[object >> 3]; link !== END; link = items[link + 1]) yield items[link];
  }

  slotCount(object: Address): number {
    const { objects, shapes } = this.machine;
    const shape = objects.shapeOf(object);
    return shapes.isKnown(shape) ? shapes.references(shape) : 0;
  }

  load(object: Address, slot: number): Address {
    return this.machine.memory.loadReference(this.machine.objects.referenceSlot(object, slot));
  }

  private add(object: Address): void {
    const { links, firstLink } = this;
    this.objects.push(object);
    for (let slot = 0, count = this.slotCount(object); slot < count; slot++) {
      const target = this.resolve(this.load(object, slot));
      if (target === NULL) continue;
      links.push(object);
      links.push(firstLink[target >> 3]);
      firstLink[target >> 3] = links.length - 2;
    }
  }
}
