// Reads objects and their fields straight from memory: no barrier runs.
import { type Address, hex, INT_BYTES, NULL, WORD_BYTES } from '../heap/address';
import { cellContaining } from '../inspect/cells';
import { ObjectInfo } from '../inspect/object-info';
import type { UserType } from '../language/bytecode';
import { didYouMean } from '../language/checker/spelling';
import type { Machine } from '../machine/machine';
import { slotNames } from '../weak/reference-kinds';
import { QueryError } from './query-error';
import { isNull, type Pointer, type QueryValue, reference } from './values';

export function addressOf(machine: Machine, pointer: Pointer): Address {
  if (pointer.kind !== 'identity') return pointer.address;
  const { id } = pointer;
  if (id === 0 || id > machine.counts.allocations) throw new QueryError(`No object #${id} has been allocated.`);
  const address = machine.identities!.addressOf(id);
  if (address === NULL) throw new QueryError(`#${id} has been freed.`);
  return address;
}

/** Undefined if the pointer leads to no object, or to a cell that its own object has left. */
export function objectOf(machine: Machine, pointer: Pointer): ObjectInfo | undefined {
  const address = addressOf(machine, pointer);
  const object = ObjectInfo.at(machine, pointer.kind === 'interior' ? address - pointer.offset : address);
  if (pointer.kind === 'tracker') return object?.id === pointer.id ? object : undefined;
  if (object !== undefined || pointer.kind !== 'word') return object;
  const cell = cellContaining(machine.collector.view(), address);
  return cell && ObjectInfo.at(machine, cell.address);
}

/** Each name that a field can have in this run, with the types that have it. */
export function knownFields({ program }: Machine): Map<string, string[]> {
  const fields = new Map<string, string[]>();
  const add = (owner: string, names: readonly string[]): void =>
    names.forEach((name) => fields.set(name, [...(fields.get(name) ?? []), owner]));
  for (const { name, references, ints } of program.types) add(name, [...references, ...ints]);
  for (const kind of ['weakref', 'softref', 'phantomref', 'ephemeron'] as const) add(kind, slotNames(kind));
  return fields;
}

export function checkFieldName(machine: Machine, name: string): void {
  const known = [...knownFields(machine).keys()];
  if (!known.includes(name)) throw new QueryError(`No type has a field '${name}'.${didYouMean(name, known)}`);
}

/** For an address in the object or, if it was found at a stale copy, in that. */
export function slotContaining(
  object: ObjectInfo,
  address: Address,
): { kind: 'object' | 'int'; index: number; name: string } | undefined {
  const inCurrent = address - object.address + object.current;
  const reference = Math.floor((inCurrent - object.reference(0).address) / WORD_BYTES);
  if (reference < 0) return undefined;
  if (reference < object.referenceCount)
    return { kind: 'object', index: reference, name: object.reference(reference).name };
  const index = Math.floor((inCurrent - object.int(0).address) / INT_BYTES);
  return index < object.intCount ? { kind: 'int', index, name: object.int(index).name } : undefined;
}

/** As `readField`, but a member of a user's type is found once for each site. */
export function memberReader(machine: Machine, name: string): (owner: QueryValue) => QueryValue {
  const { identities, memory, objects, program, allocation } = machine;
  const types = program.sites.map(({ type }): UserType | undefined => program.types[type]);
  const references = types.map((type) => type?.references.indexOf(name) ?? -1);
  const ints = types.map((type) => type?.ints.indexOf(name) ?? -1);
  return (owner) => {
    if (typeof owner === 'object' && owner.kind === 'object' && identities!.holdsCurrent(owner.address)) {
      const { address } = owner;
      const site = identities!.siteAt(address);
      if (objects.shapeOf(address) === allocation.siteShapes[site]) {
        if (ints[site] >= 0) return memory.i32[objects.intSlot(address, ints[site]) >> 2];
        if (references[site] >= 0)
          return reference(memory.loadReference(objects.referenceSlot(address, references[site])));
      }
    }
    return readField(machine, owner, name);
  };
}

export function readField(machine: Machine, owner: QueryValue, name: string, index?: number): QueryValue {
  const object = ownerOf(machine, owner, name);
  if (index !== undefined) {
    const count = name === 'int' ? object.intCount : object.referenceCount;
    if (index < 0 || index >= count)
      throw new QueryError(`${object.label} has no ${name}[${index}]: its number of ${name} slots is ${count}.`);
    return name === 'int' ? object.int(index).value : reference(object.reference(index).value);
  }
  const references = object.referenceNames;
  const ints = object.type?.ints ?? [];
  if (references.includes(name)) return reference(object.reference(references.indexOf(name)).value);
  if (ints.includes(name)) return object.int(ints.indexOf(name)).value;
  const fields = [...references, ...ints].join(', ') || 'object[N] and int[N]';
  throw new QueryError(`${object.label} has no field '${name}'. It has ${fields}.`);
}

function ownerOf(machine: Machine, owner: QueryValue, field: string): ObjectInfo {
  const refuse = (what: string): QueryError => new QueryError(`Cannot read '${field}' of ${what}.`);
  if (typeof owner !== 'object') throw refuse(`${JSON.stringify(owner)}, which is not a reference`);
  if (isNull(owner)) throw refuse('null');
  const object = objectOf(machine, owner);
  if (object === undefined && owner.kind === 'tracker') throw refuse(`#${owner.id}, which has been freed`);
  if (object === undefined) throw refuse(`${hex(addressOf(machine, owner))}, where there is no object`);
  if (object.isDestroyed) throw refuse(`${object.label}, which has been destroyed`);
  return object;
}
