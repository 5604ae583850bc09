import { outsideTheStore } from './bugs';
import { addPlainForms } from './plain-forms';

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

  constructor(private readonly ownClasses: WeakSet<object>) {}

  add(object: object): void {
    if (!ArrayBuffer.isView(object)) return void this.objects.push(object);
    const bytes = Buffer.from(object.buffer, object.byteOffset, object.byteLength);
    this.arrays.push({ bytes, complaint: outsideTheStore(`the ${object.constructor.name} that is made here`) });
  }

  fix(): void {
    // The store seals its records.
    const own = [...new Set(this.objects)].filter((object) => this.isOwn(object) && !Object.isSealed(object));
    for (const object of own) if (!Array.isArray(object)) addPlainForms(object);
    // A part of one's own, given to `store.add`, may save anything.
    if (own.some((object) => 'save' in object && 'load' in object && 'digest' in object)) return;
    for (const array of this.arrays) array.copy = Buffer.from(array.bytes);
    for (const object of own) {
      if (Symbol.toStringTag in object) forbidMutators(object);
      Object.freeze(object);
    }
  }

  check(): void {
    for (const { bytes, copy, complaint } of this.arrays) if (copy?.equals(bytes) === false) throw complaint;
  }

  private isOwn({ constructor }: object): boolean {
    return PLAIN.includes(constructor) || this.ownClasses.has(constructor);
  }
}

function forbidMutators(collection: object): void {
  const value = (): never => {
    throw outsideTheStore(`a ${collection.constructor.name}`);
  };
  for (const name of MUTATORS) if (name in collection) Object.defineProperty(collection, name, { value });
}
