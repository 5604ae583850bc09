import { type Address, INT_BYTES } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import { NO_SHAPE } from '../heap/shapes';
import { type AllocationSite, NO_TYPE, type UserType } from '../language/bytecode';
import type { Machine } from '../machine/machine';
import { type ReferenceKind, slotNames } from '../weak/reference-kinds';

export interface SlotInfo {
  /** A member's name, or such as `object[3]`. */
  readonly name: string;
  readonly address: Address;
  /** The target's address, or the int. */
  readonly value: number;
}

/** An object that has been allocated and not yet freed, read without barriers. */
export class ObjectInfo {
  readonly id: number;
  readonly site: AllocationSite;
  readonly type: UserType | undefined;
  readonly referenceKind: ReferenceKind | undefined;
  /** Its header no longer names a shape, as after a destructor. It then has no slots. */
  readonly isDestroyed: boolean;
  /** Where the object is now. It differs from `address` for a stale copy, whose slots are read from there. */
  readonly current: Address;
  readonly bytes: number;
  readonly referenceCount: number;
  readonly intCount: number;

  /** Undefined if no object starts at the address. */
  static at(machine: Machine, address: Address): ObjectInfo | undefined {
    return machine.identities!.idAt(address) === NO_IDENTITY ? undefined : new ObjectInfo(machine, address);
  }

  private constructor(
    private readonly machine: Machine,
    readonly address: Address,
  ) {
    const { identities, program, objects, shapes, weak, allocation } = machine;
    const site = identities!.siteAt(address);
    this.id = identities!.idAt(address);
    this.site = program.sites[site];
    this.type = this.site.type === NO_TYPE ? undefined : program.types[this.site.type];
    this.current = identities!.current(address);
    this.isDestroyed = !shapes.isKnown(objects.shapeOf(this.current));
    const shape = this.isDestroyed ? NO_SHAPE : objects.shapeOf(this.current);
    this.referenceKind = weak.kindOf(shape);
    this.bytes = shapes.bytes(this.isDestroyed ? allocation.siteShapes[site] : shape);
    this.referenceCount = shapes.references(shape);
    this.intCount = shapes.ints(shape);
  }

  /** A user type's name, `weakref` or the like, or `object`. */
  get typeName(): string {
    return this.type?.name ?? this.referenceKind ?? 'object';
  }

  /** Such as `#42 Node`. */
  get label(): string {
    return `#${this.id} ${this.typeName}`;
  }

  /** Empty if its slots have only numbers. */
  get referenceNames(): readonly string[] {
    return this.referenceKind ? slotNames(this.referenceKind) : (this.type?.references ?? []);
  }

  reference(index: number): SlotInfo {
    const address = this.machine.objects.referenceSlot(this.current, index);
    const name = this.referenceNames[index] ?? `object[${index}]`;
    return { name, address, value: this.machine.memory.loadReference(address) };
  }

  int(index: number): SlotInfo {
    const address = this.machine.objects.referenceSlot(this.current, this.referenceCount) + index * INT_BYTES;
    return { name: this.type?.ints[index] ?? `int[${index}]`, address, value: this.machine.memory.i32[address >> 2] };
  }
}
