import { outsideTheStore } from './bugs';

const PLAIN: readonly unknown[] = [Object, Array, Map, Set, WeakMap, WeakSet, undefined];
const MUTATORS = ['add', 'set', 'delete', 'clear'];

/**
 * The objects that a user's code makes before the run starts. They are in no checkpoint, so they must never change:
 * once they are fixed, a write throws at its own line.
 */
export class Fixtures {
  private readonly objects: object[] = [];
  /** Typed arrays cannot be frozen, so they are compared with a copy now and then. */
  private readonly arrays: { readonly bytes: Buffer; readonly complaint: Error; copy?: Buffer }[] = [];

  constructor(private readonly isOwnClass: (constructor: object) => boolean) {}

  add(object: object): void {
    if (!ArrayBuffer.isView(object)) return void this.objects.push(object);
    const bytes = Buffer.from(object.buffer, object.byteOffset, object.byteLength);
    this.arrays.push({ bytes, complaint: outsideTheStore(`the ${object.constructor.name} that is made here`) });
  }

  fix(): void {
    // A part of one's own, given to `store.add`, may save anything.
    if (this.objects.some((object) => 'save' in object && 'load' in object && this.isOwn(object))) return;
    for (const array of this.arrays) array.copy = Buffer.from(array.bytes);
    for (const object of this.objects) {
      // The store seals its records.
      if (Object.isSealed(object) || !this.isOwn(object)) continue;
      if (Symbol.toStringTag in object) forbidMutators(object);
      Object.freeze(object);
    }
  }

  check(): void {
    for (const { bytes, copy, complaint } of this.arrays) if (copy?.equals(bytes) === false) throw complaint;
  }

  private isOwn({ constructor }: object): boolean {
    return PLAIN.includes(constructor) || this.isOwnClass(constructor);
  }
}

function forbidMutators(collection: object): void {
  const value = (): never => {
    throw outsideTheStore(`a ${collection.constructor.name}`);
  };
  for (const name of MUTATORS) if (name in collection) Object.defineProperty(collection, name, { value });
}
